// Runs each rule on its examples, with the others switched off.
#include "jlm/llvm/rules/Rules.hpp"
#include "jlm/llvm/rules/pattern/Identity.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Verifier.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"
#include "tests/unit/jlm/llvm/rules/RuleExamples.hpp"
#include "tests/unit/support/Expressions.hpp"

#include <gtest/gtest.h>

#include <set>

namespace jlm::tests {
namespace {

/// Gives the number of times that the rule applied.
size_t ApplyOnly(std::string_view name, rvsdg::Region &body) {
  rvsdg::ChangeLog log;
  for (const rvsdg::Rule &rule : llvm::AllRules().rules()) {
    if (rule.name != name)
      log[rule.name].Disable();
  }
  log[rvsdg::Rewriter::EqualNode].Disable();
  rvsdg::Rewriter(llvm::AllRules(), log).Run(body);
  Verify(body);
  return log[name].count();
}

/// The parameter is the rule's name.
class Rule : public testing::TestWithParam<std::string> {
protected:
  const RuleExamples examples = RuleExamples::Of(GetParam());
};

TEST_P(Rule, Fires) {
  size_t count = 0;
  for (const auto &[name, before, after] : examples) {
    if (!after)
      continue;
    ++count;
    EXPECT_NE(Spell(before), Spell(*after)) << name << " shows no change";
    EXPECT_GT(ApplyOnly(GetParam(), before), 0U) << name;
    EXPECT_EQ(Spell(before), Spell(*after)) << name;
  }
  EXPECT_GT(count, 0U);
}

TEST_P(Rule, LeavesANearMissUntouched) {
  size_t count = 0;
  for (const auto &[name, body, after] : examples) {
    if (after)
      continue;
    ++count;
    const std::string before = ToText(body);
    const size_t numNodesMade = body.arena().NumNodeIds();
    EXPECT_EQ(ApplyOnly(GetParam(), body), 0U) << name;
    EXPECT_EQ(ToText(body), before) << name;
    EXPECT_EQ(body.arena().NumNodeIds(), numNodesMade) << name;
  }
  EXPECT_GT(count, 0U);
}

std::string NameOfTest(const testing::TestParamInfo<std::string> &info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Each, Rule, testing::ValuesIn(RuleExamples::Rules()), NameOfTest);

// An identity is its own example, and `--check-rules` proves it.
TEST(Rules, EachFunctionHasExamples) {
  const std::vector<std::string> files = RuleExamples::Rules();
  for (const rvsdg::Rule &rule : llvm::AllRules().rules()) {
    if (!rule.apply.target<llvm::pattern::IdentityRewrite>())
      EXPECT_EQ(std::ranges::count(files, rule.name), 1)
          << "add examples/" << rule.name << ".rvsdg";
  }
}

TEST(Rules, EachHasANameOfItsOwnAndASummary) {
  std::set<std::string> names;
  for (const rvsdg::Rule &rule : llvm::AllRules().rules()) {
    if (rule.isFurtherCase)
      continue;
    EXPECT_TRUE(names.insert(rule.name).second) << rule.name;
    EXPECT_FALSE(rule.summary.empty()) << rule.name;
  }
}

} // namespace
} // namespace jlm::tests
