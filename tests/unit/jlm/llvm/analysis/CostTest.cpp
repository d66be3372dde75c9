#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/cost/ImaginedCopy.hpp"
#include "tests/unit/support/Parsed.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;

constexpr std::string_view Dispatch = R"(
  @table = constant [2 x i32] [i32 3, i32 5]
  declare i32 @slow(i32, i32)
  define i32 @f(i32 %mode, ptr %p, i32 %x) {
  entry:
    %masked = and i32 %mode, 1
    %isQuick = icmp eq i32 %masked, 0
    br i1 %isQuick, label %quick, label %other
  quick:
    %loaded = load i32, ptr %p
    br label %done
  other:
    %quotient = sdiv i32 %x, %mode
    %called = call i32 @slow(i32 %quotient, i32 %x)
    br label %done
  done:
    %result = phi i32 [%loaded, %quick], [%called, %other]
    ret i32 %result
  })";

using Known = ImaginedCopy::Known;

size_t SizeWith(const std::vector<std::pair<std::string_view, Known>> &assumptions) {
  Parsed module(Dispatch);
  ImaginedCopy copy;
  for (const auto &[name, known] : assumptions)
    copy.Assume(module.ValueNamed(name), known);
  return copy.SizeOf(module["f"].definition->body());
}

TEST(ImaginedCopy, LosesWhatFollowsFromItsConstants) {
  const Known even{.integer = APInt(32, 6)};
  EXPECT_EQ(SizeWith({}), CodeSize(Parsed(Dispatch)["f"].definition->body()));
  EXPECT_EQ(SizeWith({{"mode", even}}), 1U);
  EXPECT_EQ(SizeWith({{"mode", even}, {"p", {Known::Kind::InLocal}}}), 0U);
  EXPECT_EQ(SizeWith({{"mode", even}, {"p", {Known::Kind::InTable}}}), 0U);
  EXPECT_EQ(SizeWith({{"mode", even}, {"p", {Known::Kind::Constant}}}), 1U);
}

TEST(ImaginedCopy, CountsTheLargestArmOfAChoiceThatItCannotMake) {
  EXPECT_EQ(SizeWith({{"mode", {}}}), SizeWith({{"mode", {.integer = APInt(32, 7)}}}));
}

TEST(Cost, OrdersOperationsByTheirClasses) {
  Parsed module(Dispatch);
  const auto node = [&](std::string_view name) -> const Node & {
    return *module.ValueNamed(name).node();
  };
  EXPECT_EQ(WorkOf(node("masked")), 1);
  EXPECT_GT(WorkOf(node("quotient")), WorkOf(node("masked")));
  EXPECT_GT(WorkOf(node("called")), WorkOf(node("quotient")));
  EXPECT_GT(LatencyOf(node("quotient")), LatencyOf(node("masked")));
  EXPECT_GT(OwnSize(node("called")), OwnSize(node("quotient")));
}

TEST(Cost, WeighsWorkByHowOftenItRuns) {
  Parsed module(R"(
    target triple = "x86_64-unknown-linux-gnu"
    define double @f(double %x, i1 %c) {
    entry:
      br label %loop
    loop:
      %v = phi double [%x, %entry], [%next, %loop]
      %next = fdiv double %v, %x
      br i1 %c, label %loop, label %done, !prof !{!"branch_weights", i32 99, i32 1}
    done:
      ret double %next
    })");
  const rvsdg::LambdaNode &function = *module["f"].lambda();
  const double division = WorkOnTarget(*module.ValueNamed("next").node());
  EXPECT_GT(division, 4);
  // Each iteration also branches.
  EXPECT_NEAR(ExpectedWork(function.body(), Frequencies(function)), 100 * (division + 1), 2);
}

} // namespace
} // namespace jlm::tests
