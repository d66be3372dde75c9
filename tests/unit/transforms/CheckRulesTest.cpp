// The checker must find each kind of wrong rule. `jlm-opt --check-rules` checks the real ones.

#include "transforms/check/CheckRules.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/Pattern.hpp"
#include "tests/unit/support/Errors.hpp"

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using namespace jlm::llvm::pattern;
using transforms::RuleReport;

RuleReport CheckOnly(const rvsdg::RuleSet &rules, size_t numPrograms = 0) {
  return transforms::CheckRules(rules, {.numPrograms = numPrograms}).at(0);
}

RuleReport CheckIdentity(const Pattern &from, const Pattern &to, Condition condition = nullptr) {
  rvsdg::RuleSet rules;
  Identity(rules, "rule", from, to, condition);
  return CheckOnly(rules);
}

RuleReport CheckIdentity(const Pattern &from, const Pattern &to, const Pattern &condition) {
  rvsdg::RuleSet rules;
  Identity(rules, "rule", from, to, condition);
  return CheckOnly(rules);
}

template <class Op, class Function>
RuleReport CheckFunction(Function rewrite, size_t numPrograms = 0) {
  rvsdg::RuleSet rules;
  rules.Add<Op>("rule", "a rule under test", rewrite);
  return CheckOnly(rules, numPrograms);
}

TEST(CheckRules, ProvesAPatternAtEveryWidth) {
  const RuleReport report = CheckIdentity(Sub(x, c), Add(x, Neg(c)));
  EXPECT_TRUE(report.HasPassed()) << report.counterexample;
  EXPECT_EQ(report.method, RuleReport::Method::Pattern);
  EXPECT_TRUE(report.isProved);
  EXPECT_EQ(report.widths, (std::vector<uint32_t>{1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64}));
}

TEST(CheckRules, ProvesARuleThatIsRightOnlyAt32Bits) {
  const RuleReport report = CheckIdentity(LShr(x, 31), ZExt(Slt(x, 0)), Eq(Width(x), 32));
  EXPECT_TRUE(report.isProved) << report.counterexample;
  EXPECT_EQ(report.widths, std::vector<uint32_t>{32});
}

TEST(CheckRules, GivesTheSmallestCounterexample) {
  EXPECT_TRUE(
      Contains(CheckIdentity(And(Mul(x, y), 255), Mul(x, y)).counterexample,
               "With i16 x = 1, i16 y = 256, the original gives 0 and the replacement 256."));
}

TEST(CheckRules, FindsAFaultThatShowsOnlyAt32OrAt64Bits) {
  EXPECT_TRUE(Contains(CheckIdentity(And(x, 0xffff), x).counterexample, "i32 x = 65536"));
  EXPECT_TRUE(Contains(CheckIdentity(And(x, 0xffffffff), x).counterexample, "i64 x = 4294967296"));
}

TEST(CheckRules, FindsAFaultThatShowsOnlyForOneConstant) {
  const Pattern isRight = IsPowerOfTwo(c) || (Eq(Width(x), 32) && Eq(c, 1'234'567));
  EXPECT_TRUE(Contains(CheckIdentity(URem(x, c), And(x, Add(c, -1)), isRight).counterexample,
                       "i32 c = 1234567"));
}

TEST(CheckRules, FindsAFaultThatShowsOnlyForNaNOrMinusZero) {
  EXPECT_TRUE(Contains(CheckIdentity(Compare(Relation::FOeq, f, f), 1).counterexample, "f = nan"));
  EXPECT_TRUE(CheckIdentity(Compare(Relation::FOeq, f, f), 1, IsNeverNaN(f)).isProved);
  EXPECT_TRUE(Contains(CheckIdentity(FAdd(f, 0.0), f).counterexample, "f = -0,"));
}

TEST(CheckRules, AssumesOnlyWhatAConditionAsks) {
  EXPECT_TRUE(CheckIdentity(SExt(x), ZExt(x), IsNonNegative(x)).isProved);
  EXPECT_TRUE(Contains(CheckIdentity(SExt(x), ZExt(x), Slt(KnownOnes(x), 0)).counterexample,
                       "x.known-ones"));
}

TEST(CheckRules, FindsAPointerThatLosesItsObject) {
  EXPECT_TRUE(Contains(CheckIdentity(Select(Eq(p, q), p, q), q).counterexample, "for object"));
  EXPECT_TRUE(
      Contains(CheckIdentity(Gep(Gep(p, x), y), Gep(p, Add(x, y)).Keeping(inbounds)).counterexample,
               "the replacement poison"));
}

TEST(CheckRules, TestsAPatternWithAFunctionAtEveryWidth) {
  const auto log2 = [](const Match &m) { return APInt(m.RootWidth(), m[c].logBase2()); };
  const RuleReport right = CheckIdentity(UDiv(x, c), LShr(x, Value(log2)),
                                         [](const Match &m) { return m[c].isPowerOf2(); });
  EXPECT_TRUE(right.HasPassed()) << right.counterexample;
  EXPECT_FALSE(right.isProved);
  EXPECT_TRUE(Contains(right.reason, "C++ function"));

  const auto looksAtLowWord = [](const Match &m) { return m[c].zextOrTrunc(32).isZero(); };
  EXPECT_TRUE(Contains(CheckIdentity(Or(x, c), x, looksAtLowWord).counterexample, ": i64 = "));
}

TEST(CheckRules, LetsTheSolverSuggestTheConstantsOfATest) {
  // It is wrong only where the constant is 48879, which no list of awkward values has.
  const auto always = [](const Match &m) { return m.RootWidth() >= 16; };
  EXPECT_TRUE(
      Contains(CheckIdentity(Xor(x, c), Select(Eq(c, 48879), x, Xor(c, x)), always).counterexample,
               "-16657"));
}

TEST(CheckRules, TestsAFunctionAtEveryWidth) {
  const RuleReport report =
      CheckFunction<BinaryOperation>([](const BinaryOperation &operation, SimpleNode &node) {
        const APInt *right = IntegerValueOf(node.operand(1));
        return operation.kind() == BinaryKind::Add && right && right->zextOrTrunc(32).isZero()
                   ? &node.operand(0)
                   : nullptr;
      });
  EXPECT_TRUE(Contains(report.counterexample, ": i64 = "));
}

TEST(CheckRules, FindsAWrongValue) {
  EXPECT_TRUE(Contains(CheckIdentity(SDiv(x, 2), AShr(x, 1)).counterexample, "the original gives"));
}

TEST(CheckRules, FindsAFlagThatMayNotBeKept) {
  EXPECT_TRUE(Contains(CheckIdentity(Sub(x, c), Add(x, Neg(c)).Keeping(nsw)).counterexample,
                       "the replacement poison"));
}

TEST(CheckRules, FindsPoisonThatSpreads) {
  EXPECT_TRUE(Contains(CheckIdentity(Select(x, y, 0), And(x, y)).counterexample,
                       "i1 x = 0, i1 y = poison"));
  EXPECT_TRUE(CheckIdentity(And(x, y), Select(x, y, 0)).isProved);
}

TEST(CheckRules, FindsNewUndefinedBehaviour) {
  EXPECT_TRUE(Contains(CheckIdentity(Mul(x, -1), SDiv(x, -1)).counterexample,
                       "only the replacement has undefined behaviour"));
}

TEST(CheckRules, FindsRulesThatNeverSettle) {
  EXPECT_TRUE(Contains(CheckIdentity(Add(x, y), Add(y, x)).counterexample, "fails: "));
}

TEST(CheckRules, FailsARuleThatItCannotGetToApply) {
  const RuleReport report =
      CheckIdentity(Add(x, c), x, [](const Match &m) { return m.RootWidth() == 23; });
  EXPECT_EQ(report.method, RuleReport::Method::None);
  EXPECT_FALSE(report.HasPassed());
}

TEST(CheckRules, FindsAWrongSignOfZeroInAFunction) {
  const RuleReport report =
      CheckFunction<BinaryOperation>([](const BinaryOperation &operation, SimpleNode &node) {
        const auto right = FloatValueOf(node.operand(1));
        return operation.kind() == BinaryKind::FAdd && right && right->isZero() ? &node.operand(0)
                                                                                : nullptr;
      });
  EXPECT_EQ(report.method, RuleReport::Method::Expressions);
  EXPECT_TRUE(Contains(report.counterexample, "the original gives 0 and the replacement -0"));
}

TEST(CheckRules, FindsAFreezeThatIsNeeded) {
  EXPECT_FALSE(CheckFunction<FreezeOperation>([](const FreezeOperation &, SimpleNode &node) {
                 return &node.operand(0);
               }).counterexample.empty());
}

TEST(CheckRules, FindsAStoreThatIsNeeded) {
  // It does not look whether the second store goes to the same place.
  const auto dropFirst = [](const StoreNonVolatileOperation &, SimpleNode &node) -> Output * {
    const Input *user = node.noutputs() == 1 ? node.output(0).OnlyUser() : nullptr;
    return user && Is<StoreNonVolatileOperation>(user->node()) ? &node.operand(2) : nullptr;
  };
  const RuleReport report = CheckFunction<StoreNonVolatileOperation>(dropFirst, 100);
  EXPECT_EQ(report.method, RuleReport::Method::Programs);
  EXPECT_TRUE(Contains(report.counterexample, "it does something else"));
}

TEST(CheckRules, ProvesAStoreRuleOnSmallGraphs) {
  const RuleReport report = CheckFunction<StoreNonVolatileOperation>(
      StoreNonVolatileOperation::NormalizeDuplicateStates, 60);
  EXPECT_EQ(report.method, RuleReport::Method::SmallGraphs);
  EXPECT_TRUE(report.isProved) << report.reason << report.counterexample;
}

TEST(CheckRules, FindsAnAliasThatNoRunHas) {
  // It takes a parameter and a global for different objects, as they are in all runs of the
  // programs.
  const auto skipStore = [](const LoadNonVolatileOperation &,
                            SimpleNode &load) -> rvsdg::Replacement {
    const Node *store = load.ninputs() == 2 ? load.operand(1).node() : nullptr;
    if (!Is<StoreNonVolatileOperation>(store) || store->ninputs() != 3 ||
        !store->output(0).OnlyUser() || !IsParameter(TraceThroughBarriers(load.operand(0))) ||
        !SymbolOf(TraceThroughBarriers(store->operand(0))))
      return std::nullopt;
    const Outputs early = LoadNonVolatileOperation::Create(&load.operand(0), {&store->operand(2)},
                                                           load.output(0).type().shared(), 1);
    Node &copy = SimpleNode::Create(load.region(), As<SimpleNode>(store)->operation(),
                                    {&store->operand(0), &store->operand(1), early[1]});
    return Outputs{early[0], &copy.output(0)};
  };
  const RuleReport report = CheckFunction<LoadNonVolatileOperation>(skipStore, 1500);
  EXPECT_EQ(report.method, RuleReport::Method::SmallGraphs);
  EXPECT_TRUE(Contains(report.counterexample, "for object"));
}

TEST(CheckRules, FindsAMissingEdgeByShuffling) {
  rvsdg::RuleSet rules;
  rules.AddInPlace<LoadNonVolatileOperation, Node>(
      "rule", "nothing waits for a load", [](Node &load) {
        const bool hasFollowers = load.output(1).HasUsers();
        BypassStates(load);
        return hasFollowers;
      });
  EXPECT_FALSE(CheckOnly(rules, 100).counterexample.empty());
}

TEST(CheckRules, CanBeCancelledWithinOneProof) {
  struct Cancelled {};
  size_t numChecks = 0;
  const auto cancelAtThird = [&] {
    if (++numChecks == 3)
      throw Cancelled();
  };
  rvsdg::RuleSet rules;
  Identity(rules, "rule", Sub(Add(x, y), y), x);
  EXPECT_THROW(transforms::CheckRules(rules, {.checkCancelled = cancelAtThird}), Cancelled);
}

TEST(CheckRules, FindsATrapThatMovesAheadOfAnExit) {
  const auto dropBarrier = [](const IOBarrierOperation &, SimpleNode &node) {
    return &node.operand(0);
  };
  EXPECT_TRUE(Contains(CheckFunction<IOBarrierOperation>(dropBarrier, 1000).counterexample,
                       "its behaviour is undefined"));
}

} // namespace
} // namespace jlm::tests
