// The checker must find each kind of wrong rule. `jlm-opt --check-rules` checks the real ones.

#include "transforms/check/CheckRules.hpp"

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

template <class Op, class Function>
RuleReport CheckFunction(Function rewrite, size_t numPrograms = 0) {
  rvsdg::RuleSet rules;
  rules.Add<Op>("rule", "a rule under test", rewrite);
  return CheckOnly(rules, numPrograms);
}

TEST(CheckRules, TriesEveryWidthFlagAndConstantOfAPattern) {
  const RuleReport report = CheckIdentity(Sub(x, c), Add(x, Neg(c)));
  EXPECT_TRUE(report.HasPassed()) << report.counterexample;
  EXPECT_EQ(report.method, RuleReport::Method::Pattern);
  EXPECT_EQ(report.numCases, 4U * (2 + 4 + 8 + 16));
}

TEST(CheckRules, FindsAWrongValue) {
  EXPECT_TRUE(Contains(CheckIdentity(SDiv(x, 2), AShr(x, 1)).counterexample, "the first gives"));
}

TEST(CheckRules, FindsAFlagThatMayNotBeKept) {
  EXPECT_TRUE(Contains(CheckIdentity(Sub(x, c), Add(x, Neg(c)).Keeping(nsw)).counterexample,
                       "the second poison"));
}

TEST(CheckRules, FindsPoisonThatSpreads) {
  const auto isBool = [](const Match &m) { return m.RootWidth() == 1; };
  EXPECT_TRUE(
      Contains(CheckIdentity(Select(x, y, 0), And(x, y), isBool).counterexample, "On {0, poison}"));
  EXPECT_TRUE(CheckIdentity(And(x, y), Select(x, y, 0), isBool).HasPassed());
}

TEST(CheckRules, FindsNewUndefinedBehaviour) {
  EXPECT_TRUE(Contains(CheckIdentity(Mul(x, -1), SDiv(x, -1)).counterexample,
                       "the second undefined behaviour"));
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
  EXPECT_TRUE(Contains(report.counterexample, "the first gives 0 and the second -0"));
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

TEST(CheckRules, FindsATrapThatMovesAheadOfAnExit) {
  const auto dropBarrier = [](const IOBarrierOperation &, SimpleNode &node) {
    return &node.operand(0);
  };
  EXPECT_TRUE(Contains(CheckFunction<IOBarrierOperation>(dropBarrier, 1000).counterexample,
                       "its behaviour is undefined"));
}

} // namespace
} // namespace jlm::tests
