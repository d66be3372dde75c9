#include "jlm/llvm/analysis/loops/Reduction.hpp"
#include "tests/unit/support/Parsed.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;

/// The name of the combiner by which `%sum` becomes `%next`, or nothing.
std::string_view CombinerIn(const std::string &type, const std::string &body) {
  Parsed module("define " + type + " @f(" + type +
                " %x, ptr %p, i1 %c) {\nentry:\nbr label %loop\n" + "loop:\n%sum = phi " + type +
                " [%x, %entry], [%next, %latch]\n" + body +
                "\nbr label %latch\nlatch:\nbr i1 %c, label %loop, label %done\ndone:\nret " +
                type + " %next\n}");
  const auto &theta = *As<rvsdg::ThetaNode>(module.All<rvsdg::ThetaNode>()[0]);
  for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
    if (const auto reduction = Reduction::Of(theta, i))
      return reduction->combiner.info().name;
  }
  return {};
}

TEST(Reduction, GathersByOneAssociativeOperation) {
  EXPECT_EQ(CombinerIn("i32", "%a = add i32 %x, %sum\n%next = sub i32 %a, 3"), "add");
  EXPECT_EQ(CombinerIn("i32", "%next = call i32 @llvm.smax.i32(i32 %x, i32 %sum)"), "llvm.smax");
  EXPECT_EQ(CombinerIn("i32", "%next = sub i32 %x, %sum"), "");
  EXPECT_EQ(CombinerIn("i32", "%a = mul i32 %sum, 3\n%next = add i32 %a, %x"), "");
  EXPECT_EQ(CombinerIn("i32", "%next = add i32 %sum, %sum"), "");
}

TEST(Reduction, OfFloatsNeedsTheFlag) {
  EXPECT_EQ(CombinerIn("float", "%next = fadd float %sum, %x"), "");
  EXPECT_EQ(CombinerIn("float", "%next = fadd reassoc float %sum, %x"), "fadd");
}

TEST(Reduction, MaySkipTermsButNotShowPartialResults) {
  EXPECT_EQ(CombinerIn("i32", R"(
    br i1 %c, label %take, label %join
  take:
    %more = xor i32 %sum, %x
    br label %join
  join:
    %next = phi i32 [%sum, %loop], [%more, %take])"),
            "xor");
  EXPECT_EQ(CombinerIn("i32", "%a = add i32 %sum, 1\n%next = select i1 %c, i32 %a, i32 0"), "");
  EXPECT_EQ(CombinerIn("i32", "%next = add i32 %sum, %x\nstore i32 %next, ptr %p"), "");
}

} // namespace
} // namespace jlm::tests
