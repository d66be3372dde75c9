// The six store rules, called directly and through the engine. Graphs are in the notation of
// support/Sketch.hpp, and the rule is tried on the store that gives the first result.
#include "jlm/llvm/ir/operators/Access.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Verifier.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"
#include "tests/unit/support/Sketch.hpp"
#include "transforms/cleanup/Normalize.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using Store = StoreNonVolatileOperation;
using StoreRule = std::optional<std::vector<rvsdg::Output *>> (*)(
    const StoreNonVolatileOperation &, const std::vector<rvsdg::Output *> &);

template <StoreRule Rule>
class StoreRuleTest : public testing::Test {
protected:
  /// `after` lists the replacements of all the store's results.
  static void ExpectRewrite(const std::string &before, const std::string &after) {
    SCOPED_TRACE(before);
    const Sketch sketch(before);
    const std::string results = Spell(sketch);
    const Replacement replacement = Apply(sketch);
    ASSERT_TRUE(replacement);
    EXPECT_EQ(Spell(*replacement), Spell(Sketch(after)));
    EXPECT_EQ(Spell(sketch), results) << "only the engine redirects the users";
    EXPECT_NO_THROW(Verify(sketch.body()));
  }

  static void ExpectRefusal(const std::string &text) {
    SCOPED_TRACE(text);
    const Sketch sketch(text);
    const std::string before = ToText(sketch.body());
    EXPECT_FALSE(Apply(sketch));
    EXPECT_EQ(ToText(sketch.body()), before);
  }

private:
  static Replacement Apply(const Sketch &sketch) {
    const Node *store = sketch.result(0).node();
    return Rule(*As<Store>(store), store->Operands());
  }
};

using StoreMux = StoreRuleTest<Store::NormalizeStoreMux>;
using StoreStore = StoreRuleTest<Store::NormalizeStoreStore>;
using StoreAlloca = StoreRuleTest<Store::NormalizeStoreAlloca>;
using DuplicateStates = StoreRuleTest<Store::NormalizeDuplicateStates>;
using IOBarrierAllocaAddress = StoreRuleTest<Store::NormalizeIOBarrierAllocaAddress>;
using StoreAllocaSingleUser = StoreRuleTest<Store::normalizeStoreAllocaSingleUser>;

/// So many distinct states.
std::string States(size_t count) {
  return "(split:" + std::to_string(count) + " s)*";
}

TEST_F(StoreMux, MovesTheStoreAheadOfAMerge) {
  ExpectRewrite("(store p x (merge s t u))", "(merge (store p x s t u)*)");
}

TEST_F(StoreMux, TakesApartSeveralMergesAmongPlainStates) {
  const std::string store = "(store p x s t u A.1 B.1)";
  ExpectRewrite("(store p x (merge s t) u (merge A.1 B.1))", "(merge " + store + ".0 " + store +
                                                                 ".1) " + store + ".2 (merge " +
                                                                 store + ".3 " + store + ".4)");
}

TEST_F(StoreMux, GoesUpToTheLimitOfStatesAndNoFurther) {
  const std::string most = States(MaxStatesPerAccess);
  ExpectRewrite("(store p x (merge " + most + "))", "(merge (store p x " + most + ")*)");
  ExpectRefusal("(store p x (merge " + most + " t))");
  ExpectRefusal("(store p x (merge " + most + ") t)");
}

TEST_F(StoreMux, NeedsAMerge) {
  ExpectRefusal("(store p x s t)");
  ExpectRefusal("(store p x (join s t))");
}

TEST_F(StoreStore, DropsAnOverwrittenStore) {
  ExpectRewrite("(store p y (store p x s t)*)", "(store p y s t)*");
}

TEST_F(StoreStore, KeepsEachStateInItsPosition) {
  ExpectRewrite("(store p y (store p x s t).1 (store p x s t).0)", "(store p y t s)*");
}

TEST_F(StoreStore, NeedsTheSecondToWriteAtLeastAsManyBytes) {
  ExpectRewrite("(store p w (store p x s))", "(store p w s)");
  ExpectRewrite("(store p f (store p w s))", "(store p f s)");
  ExpectRefusal("(store p n (store p x s))");
}

TEST_F(StoreStore, NeedsTheSameAddress) {
  ExpectRefusal("(store q y (store p x s))");
  ExpectRefusal("(store (gep:i8 p 1:i64) y (store p x s))");
}

TEST_F(StoreStore, KeepsAStoreThatSomethingElseSees) {
  ExpectRefusal("(store p y (store p x s)) (load q (store p x s))");
  ExpectRefusal("(store p y (store p x s t)*) (store p x s t).1");
  ExpectRefusal("(store p y (store p x s)) (store p y (store p x s) t)");
}

TEST_F(StoreStore, NeedsAllStatesOfTheFirstAndNoOther) {
  ExpectRefusal("(store p y (store p x s t))");
  ExpectRefusal("(store p y (store p x s) t)");
  ExpectRefusal("(store p y (store p x s t) u)");
  ExpectRefusal("(store p y (store p x s t) (store p x s t))");
}

TEST_F(StoreStore, KeepsAVolatileStore) {
  ExpectRefusal("(store p y (store-volatile p x io s).1)");
}

TEST_F(StoreAlloca, LetsOtherStatesBypassTheStore) {
  ExpectRewrite("(store A x A.1 s t)", "(store A x A.1) s t");
  ExpectRewrite("(store A x s B.1 A.1)", "s B.1 (store A x A.1)");
}

TEST_F(StoreAlloca, NeedsTheStateStraightFromTheAddressedAlloca) {
  ExpectRefusal("(store A x s t)");
  ExpectRefusal("(store A x B.1 s)");
  ExpectRefusal("(store p x A.1 s)");
  ExpectRefusal("(store A x (store A y A.1) s)");
}

TEST_F(StoreAlloca, NeedsTheStateToItself) {
  ExpectRefusal("(store A x A.1 s) (load A A.1)");
}

TEST_F(StoreAlloca, LeavesItsOwnResultAlone) {
  ExpectRefusal("(store A x A.1)");
}

TEST_F(DuplicateStates, KeepsOneOfEach) {
  ExpectRewrite("(store p x s s s)", "(store p x s) (store p x s) (store p x s)");
  ExpectRewrite("(store p x s t s t)", "(store p x s t)* (store p x s t)*");
}

TEST_F(DuplicateStates, LeavesDistinctStatesAlone) {
  ExpectRefusal("(store p x s)");
  ExpectRefusal("(store p x s t u)");
}

TEST_F(IOBarrierAllocaAddress, BypassesTheBarrierWithinAnAlloca) {
  ExpectRewrite("(store (barrier A io) w s t)", "(store A w s t)*");
  ExpectRewrite("(store (barrier (gep:i8 A 4:i64) io) x s)", "(store (gep:i8 A 4:i64) x s)");
}

TEST_F(IOBarrierAllocaAddress, TracesTheAllocaOutOfAGamma) {
  const Sketch sketch("(if b (store (barrier A io) x s) s)");
  const Region &arm = As<rvsdg::StructuralNode>(sketch.result(0).node())->subregions()[0];
  const Node *store = arm.result(0).origin().node();
  const Replacement replacement =
      Store::NormalizeIOBarrierAllocaAddress(*As<Store>(store), store->Operands());
  ASSERT_TRUE(replacement);
  EXPECT_EQ(Spell({&Store::AddressInput(*replacement->at(0)->node()).origin()}), "(outer A)");
}

TEST_F(IOBarrierAllocaAddress, KeepsTheBarrierIfTheAccessMayLieOutside) {
  ExpectRefusal("(store (barrier (gep:i8 A 5:i64) io) x s)");
  ExpectRefusal("(store (barrier (gep:i8 A -1:i64) io) n s)");
  ExpectRefusal("(store (barrier (gep:i8 A w) io) n s)");
  ExpectRefusal("(store (barrier A io) (zext:i128 w) s)");
}

TEST_F(IOBarrierAllocaAddress, NeedsABarrierOnAnAlloca) {
  ExpectRefusal("(store (barrier p io) x s)");
  ExpectRefusal("(store A (barrier x io) s)");
}

TEST_F(StoreAllocaSingleUser, DropsTheStore) {
  ExpectRewrite("(store A x A.1)", "A.1");
  ExpectRewrite("(store A x s A.1)", "s A.1");
}

TEST_F(StoreAllocaSingleUser, KeepsTheStoreIfTheAddressHasAnotherUse) {
  ExpectRefusal("(store A x A.1) (load A s)");
  ExpectRefusal("(store A x A.1) A");
  ExpectRefusal("(store A A A.1)");
}

TEST_F(StoreAllocaSingleUser, NeedsTheAllocaAsItsAddress) {
  ExpectRefusal("(store p x s)");
  ExpectRefusal("(store p A A.1)");
}

TEST(StoreRules, LeaveAStoreWithoutStatesAlone) {
  const Sketch sketch("p x");
  const Outputs operands{&sketch.result(0), &sketch.result(1)};
  const Store store(IntegerType::Create(32), 0, 4);
  for (const StoreRule rule :
       {Store::NormalizeStoreMux, Store::NormalizeStoreStore, Store::NormalizeStoreAlloca,
        Store::NormalizeDuplicateStates, Store::NormalizeIOBarrierAllocaAddress,
        Store::normalizeStoreAllocaSingleUser})
    EXPECT_FALSE(rule(store, operands));
}

TEST(StoreRules, KeepAlignmentAndAddressSpaceInAPlainGraph) {
  rvsdg::Graph graph;
  Output *state = &graph.AddImport(MemoryStateType::Create(), "state");
  const Outputs operands{&graph.AddImport(PointerType::Create(3), "address"),
                         &graph.AddImport(IntegerType::Create(8), "value"), state, state};
  const Replacement replacement =
      Store::NormalizeDuplicateStates(Store(IntegerType::Create(8), 2, 16, 3), operands);
  ASSERT_TRUE(replacement);
  EXPECT_TRUE(replacement->at(0)->node()->operation() == Store(IntegerType::Create(8), 1, 16, 3));
}

TEST(StoreRules, PassLocationAndMetadataToTheNewStoreThroughTheEngine) {
  // The address is a result too where the store would otherwise be its only user.
  for (const auto &[rule, text] : std::initializer_list<std::pair<const char *, const char *>>{
           {"NormalizeStoreMux", "(store p x (merge s t))"},
           {"NormalizeStoreStore", "(store p y (store p x s))"},
           {"NormalizeStoreAlloca", "(store A x A.1 s)* A"},
           {"NormalizeDuplicateStates", "(store p x s s)*"},
           {"NormalizeIOBarrierAllocaAddress", "(store (barrier A io) x A.1) A"}}) {
    SCOPED_TRACE(rule);
    const Sketch sketch(text);
    Node &old = *sketch.result(0).node();
    old.annotations.location = "line 7";
    old.annotations.Set(1, "alias set", sketch.body().graph());
    const rvsdg::Annotations annotations = old.annotations;

    rvsdg::ChangeLog log;
    log["store-never-read"].Disable();
    rvsdg::Rewriter(AllRules(), log).Run(sketch.body());
    EXPECT_EQ(log[rule].count(), 1U);
    EXPECT_TRUE(old.IsRemoved());
    std::vector<const Node *> stores;
    for (Node &node : sketch.body().nodes()) {
      if (Is<Store>(&node))
        stores.push_back(&node);
    }
    ASSERT_EQ(stores.size(), 1U);
    EXPECT_EQ(stores[0]->annotations.location, annotations.location);
    EXPECT_EQ(stores[0]->annotations.metadata, annotations.metadata);
  }
}

TEST(StoreRules, WorkTogetherAcrossAMerge) {
  const Sketch sketch("(store p y (store p x (merge s t s)))");
  transforms::Normalize(sketch.body());
  EXPECT_EQ(Spell(sketch), Spell(Sketch("(merge (store p y s t)*)")));
}

TEST(StoreRules, NeverTouchAVolatileStore) {
  for (const char *text :
       {"(store-volatile p x io (merge s t))*", "(store-volatile p y (store-volatile p x io s)*)*",
        "(store-volatile p y io (store p x s))*", "(store-volatile A x io A.1 s)*",
        "(store-volatile p x io s s)*", "(store-volatile (barrier A io) x io A.1)*"}) {
    const Sketch sketch(text);
    transforms::Normalize(sketch.body());
    EXPECT_EQ(Spell(sketch), Spell(Sketch(text)));
  }
}

} // namespace
} // namespace jlm::tests
