// Runs each rule on its examples, with the others switched off.
#include "jlm/llvm/rules/Rules.hpp"

#include "rvsdg/TextDump.hpp"
#include "rvsdg/Verifier.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"
#include "tests/unit/jlm/llvm/rules/RuleExamples.hpp"
#include "tests/unit/support/Sketch.hpp"

#include <gtest/gtest.h>

#include <set>

namespace jlm::tests {
namespace {

/// Gives the number of times that the rule applied.
size_t ApplyOnly(std::string_view name, const Sketch &sketch) {
  rvsdg::ChangeLog log;
  for (const rvsdg::Rule &rule : llvm::AllRules().rules()) {
    if (rule.name != name)
      log[rule.name].Disable();
  }
  log[rvsdg::Rewriter::EqualNode].Disable();
  rvsdg::Rewriter(llvm::AllRules(), log).Run(sketch.body());
  Verify(sketch.body());
  return log[name].count();
}

/// The parameter is a position among the examples.
class Rule : public testing::TestWithParam<size_t> {
protected:
  const RuleExample &example = RuleExamples()[GetParam()];
};

TEST_P(Rule, Fires) {
  const Sketch sketch(example.before);
  const std::string expected = Spell(Sketch(example.after));
  EXPECT_NE(Spell(sketch), expected) << "the example shows no change";
  EXPECT_GT(ApplyOnly(example.rule, sketch), 0U) << example.before;
  EXPECT_EQ(Spell(sketch), expected) << example.before;
}

TEST_P(Rule, LeavesANearMissUntouched) {
  const Sketch sketch(example.nearMiss);
  const std::string before = ToText(sketch.body());
  const size_t numNodesMade = sketch.body().arena().NumNodeIds();
  EXPECT_EQ(ApplyOnly(example.rule, sketch), 0U) << example.nearMiss;
  EXPECT_EQ(ToText(sketch.body()), before);
  EXPECT_EQ(sketch.body().arena().NumNodeIds(), numNodesMade) << example.nearMiss;
}

std::string NameOfExample(const testing::TestParamInfo<size_t> &info) {
  std::string name = RuleExamples()[info.param].rule;
  std::ranges::replace(name, '-', '_');
  return name + "_" + std::to_string(info.param);
}

INSTANTIATE_TEST_SUITE_P(Each, Rule, testing::Range<size_t>(0, RuleExamples().size()),
                         NameOfExample);

TEST(Rules, EachHasAnExample) {
  for (const rvsdg::Rule &rule : llvm::AllRules().rules())
    EXPECT_GT(std::ranges::count(RuleExamples(), rule.name, &RuleExample::rule), 0)
        << "add an example of " << rule.name << " to RuleExamples.cpp";
}

TEST(Rules, EachHasANameOfItsOwnAndASummary) {
  std::set<std::string> names;
  for (const rvsdg::Rule &rule : llvm::AllRules().rules()) {
    EXPECT_TRUE(names.insert(rule.name).second) << rule.name;
    EXPECT_FALSE(rule.summary.empty()) << rule.name;
  }
}

} // namespace
} // namespace jlm::tests
