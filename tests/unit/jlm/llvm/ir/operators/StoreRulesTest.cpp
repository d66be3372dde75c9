// The six store rules as functions, and together. What each does by itself is in its file of
// examples; see rules/RuleExamples.hpp.
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/Verifier.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"
#include "tests/unit/jlm/llvm/rules/RuleExamples.hpp"
#include "tests/unit/support/Expressions.hpp"
#include "transforms/cleanup/Normalize.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using Store = StoreNonVolatileOperation;
using StoreRule = std::optional<std::vector<rvsdg::Output *>> (*)(
    const StoreNonVolatileOperation &, const std::vector<rvsdg::Output *> &);

constexpr auto StoreRules = std::to_array<std::pair<const char *, StoreRule>>({
    {"NormalizeStoreMux", Store::NormalizeStoreMux},
    {"NormalizeStoreStore", Store::NormalizeStoreStore},
    {"NormalizeStoreAlloca", Store::NormalizeStoreAlloca},
    {"NormalizeDuplicateStates", Store::NormalizeDuplicateStates},
    {"NormalizeIOBarrierAllocaAddress", Store::NormalizeIOBarrierAllocaAddress},
    {"normalizeStoreAllocaSingleUser", Store::normalizeStoreAllocaSingleUser},
});

std::vector<Node *> StoresIn(const Region &region) {
  std::vector<Node *> stores;
  ForEachNode(region, [&](Node &node) {
    if (Is<Store>(&node))
      stores.push_back(&node);
  });
  return stores;
}

TEST(StoreRules, GiveReplacementsButLeaveTheUsersToTheEngine) {
  for (const auto &[rule, apply] : StoreRules) {
    for (const auto &[name, before, after] : RuleExamples::Of(rule)) {
      SCOPED_TRACE(name);
      const std::string results = Spell(before);
      const Node &store = *StoresIn(before).back();
      const auto replacement = apply(*As<Store>(&store), store.Operands());
      EXPECT_EQ(replacement.value_or(Outputs()).size(), after ? store.noutputs() : 0);
      EXPECT_EQ(Spell(before), results);
      EXPECT_NO_THROW(Verify(before));
    }
  }
}

TEST(StoreRules, LeaveAStoreWithoutStatesAlone) {
  rvsdg::Graph graph;
  const Outputs operands{&graph.AddImport(PointerType::Create(), "address"),
                         &graph.AddImport(IntegerType::Create(32), "value")};
  for (const auto &[rule, apply] : StoreRules)
    EXPECT_FALSE(apply(Store(IntegerType::Create(32), 0, 4), operands)) << rule;
}

TEST(StoreRules, KeepAlignmentAndAddressSpaceInAPlainGraph) {
  rvsdg::Graph graph;
  Output *state = &graph.AddImport(MemoryStateType::Create(), "state");
  const Outputs operands{&graph.AddImport(PointerType::Create(3), "address"),
                         &graph.AddImport(IntegerType::Create(8), "value"), state, state};
  const auto replacement =
      Store::NormalizeDuplicateStates(Store(IntegerType::Create(8), 2, 16, 3), operands);
  EXPECT_TRUE(replacement.value().at(0)->node()->operation() ==
              Store(IntegerType::Create(8), 1, 16, 3));
}

TEST(StoreRules, PassLocationAndMetadataToTheNewStoreThroughTheEngine) {
  for (const auto &[rule, apply] : std::span(StoreRules).first(StoreRules.size() - 1)) {
    SCOPED_TRACE(rule);
    const RuleExamples examples = RuleExamples::Of(rule);
    Region &body = examples.begin()->before;
    Node &old = *StoresIn(body).back();
    old.annotations.location = "line 7";
    old.annotations.Set(1, "alias set", body.graph());
    const rvsdg::Annotations annotations = old.annotations;

    rvsdg::ChangeLog log;
    rvsdg::Rewriter(AllRules(), log).RunOnly(rule, body);
    EXPECT_EQ(log[rule].count(), 1U);
    EXPECT_TRUE(old.IsRemoved());
    EXPECT_EQ(StoresIn(body).back()->annotations.location, annotations.location);
    EXPECT_EQ(StoresIn(body).back()->annotations.metadata, annotations.metadata);
  }
}

TEST(StoreRules, WorkTogetherAndNeverTouchAVolatileStore) {
  for (const auto &[name, before, after] : RuleExamples("stores-together")) {
    const std::string expected = Spell(after ? *after : before);
    transforms::Normalize(before);
    EXPECT_EQ(Spell(before), expected) << name;
  }
}

} // namespace
} // namespace jlm::tests
