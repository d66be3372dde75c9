#include "rvsdg/Selector.hpp"

#include "tests/unit/support/Errors.hpp"

namespace jlm::rvsdg {
namespace {

/// `switch (v) { default: …  case 5: case 1: …  case 9: … }`
Selector Switch() {
  return {3, {{5, 1}, {9, 2}, {1, 1}}, 0};
}

TEST(Selector, MapsValuesToArmsAsASwitchDoes) {
  EXPECT_EQ(Switch().ArmFor(1), 1U);
  EXPECT_EQ(Switch().ArmFor(9), 2U);
  EXPECT_EQ(Switch().ArmFor(7), 0U);
  EXPECT_EQ(Switch().ValuesOf(1), (std::vector<Selector::Value>{1, 5}));
  EXPECT_EQ(Switch().cases().front(), Selector::Case(5, 1));
}

TEST(Selector, WithoutADefaultHasNoArmForOtherValues) {
  EXPECT_EQ(Selector::IfElse().ArmFor(1), 0U);
  EXPECT_EQ(Selector::IfElse().ArmFor(0), 1U);
  EXPECT_EQ(Selector::IfElse().ArmFor(2), std::nullopt);
  EXPECT_EQ(Selector::IfElse().FallbackArm(), 1U);
}

TEST(Selector, IsDecidedByAnOuterCaseIfAllItsValuesAgree) {
  EXPECT_EQ(Selector(2, {{1, 1}, {5, 1}}, 0).ArmImpliedBy(Switch(), 1), 1U);
  EXPECT_EQ(Selector(2, {{1, 1}}, 0).ArmImpliedBy(Switch(), 2), 0U);
  EXPECT_EQ(Selector(2, {{1, 1}}, 0).ArmImpliedBy(Switch(), 1), std::nullopt);
}

TEST(Selector, IsDecidedByAnOuterDefaultThatExcludesAllItsCases) {
  EXPECT_EQ(Selector(2, {{9, 1}}, 0).ArmImpliedBy(Switch(), 0), 0U);
  EXPECT_EQ(Selector(2, {{7, 1}}, 0).ArmImpliedBy(Switch(), 0), std::nullopt);
}

TEST(Selector, RedirectsCasesAndTheDefault) {
  const Selector redirected = Switch().Redirected({1, 0, 1}, 3);
  EXPECT_EQ(redirected.DescribeArm(0), "1, 5");
  EXPECT_EQ(redirected.DescribeArm(1), "9, default");
  EXPECT_EQ(redirected.DescribeArm(2), "never");
}

TEST(Selector, RefusesAMalformedTable) {
  EXPECT_ERROR(Selector(2, {}, std::nullopt), "expected a case or a default arm");
  EXPECT_ERROR(Selector(2, {{3, 0}, {3, 1}}, 0), "expected distinct case values");
  EXPECT_ERROR(Selector(2, {{3, 2}}, 0), "expected arms below 2");
  EXPECT_ERROR(Selector(2, {{3, 0}}, 2), "expected arms below 2");
}

} // namespace
} // namespace jlm::rvsdg
