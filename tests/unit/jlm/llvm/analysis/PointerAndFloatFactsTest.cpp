#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "tests/unit/support/Parsed.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;

/// Those of `%v`. The function returns it.
template <class Facts>
std::string FactsOf(const std::string &type, const std::string &body) {
  Parsed module(R"(
    @global = global i64 0, align 8
    @weak = extern_weak global i64
    declare nonnull ptr @make()
    declare range(i8 0, 9) i8 @digit()
    !0 = !{i8 0, i8 2}
    define )" + type +
                " @f(ptr %p, ptr dereferenceable(4) align 4 %r, float %x, i8 %n, i1 %c) {\nentry:" +
                body + "\nret " + type + " %v\n}");
  return Facts::Of(module["f"].definition->body().result(0).origin()).ToString();
}

std::string OfPointer(const std::string &body) {
  return FactsOf<PointerFacts>("ptr", body);
}

std::string OfFloat(const std::string &body) {
  return FactsOf<FloatFacts>("float", body);
}

TEST(PointerFacts, ComeFromObjectsAndAttributes) {
  EXPECT_EQ(OfPointer("%v = select i1 %c, ptr @global, ptr %r"), "not null, aligned to 4");
  EXPECT_EQ(OfPointer("%v = call ptr @make()"), "not null");
  EXPECT_EQ(OfPointer("%v = load ptr, ptr %p, !nonnull !{}"), "not null");
  EXPECT_EQ(OfPointer("%v = select i1 %c, ptr @global, ptr @weak"), "");
  EXPECT_EQ(OfPointer("%v = select i1 %c, ptr @global, ptr null"), "aligned to 8");
}

TEST(PointerFacts, OnlyAnOffsetInBoundsStaysOffNull) {
  EXPECT_EQ(OfPointer("%v = getelementptr inbounds i16, ptr %r, i8 %n"), "not null, aligned to 2");
  EXPECT_EQ(OfPointer("%v = getelementptr i8, ptr %r, i8 %n"), "");
}

TEST(PointerFacts, AnIndexWithLowZerosKeepsTheAlignmentOfAVector) {
  EXPECT_EQ(OfPointer(R"(
    %a = alloca [256 x i8], align 32
    %i = and i8 %n, 112
    %v = getelementptr inbounds i8, ptr %a, i8 %i)"),
            "not null, aligned to 16");
}

TEST(PointerFacts, HoldThroughTestsAndLoops) {
  EXPECT_EQ(OfPointer(R"(
    %isNull = icmp eq ptr %p, null
    br i1 %isNull, label %other, label %join
  other:
    br label %join
  join:
    %v = phi ptr [%p, %entry], [@global, %other])"),
            "not null");
  EXPECT_EQ(OfPointer(R"(
    br label %loop
  loop:
    %at = phi ptr [@global, %entry], [%v, %loop]
    %v = getelementptr inbounds i8, ptr %at, i64 2
    br i1 %c, label %loop, label %done
  done:)"),
            "not null, aligned to 2");
}

TEST(IntegerFacts, ComeFromAttributesMetadataAndAlignment) {
  EXPECT_EQ(FactsOf<IntegerFacts>("i8", "%v = call i8 @digit()"), "0..8");
  EXPECT_EQ(FactsOf<IntegerFacts>("i8", "%v = load i8, ptr %p, !range !0"), "0..1");
  EXPECT_EQ(FactsOf<IntegerFacts>("i8", "%a = ptrtoint ptr %r to i8\n%v = and i8 %a, 3"), "0");
}

TEST(FloatFacts, FollowSigns) {
  EXPECT_EQ(OfFloat("%v = fmul float %x, %x"), "not below 0");
  EXPECT_EQ(OfFloat("%a = uitofp i8 %n to float\n%v = fneg float %a"),
            "not above 0, no NaN, no infinity");
  EXPECT_EQ(OfFloat("%a = uitofp i8 %n to float\n%v = fsub float %a, 1.0"), "no NaN");
  EXPECT_EQ(OfFloat("%a = call float @llvm.fabs.f32(float %x)\n%v = fdiv float %a, 2.0"),
            "not below 0");
}

TEST(FloatFacts, HoldThroughTestsAndLoops) {
  const auto afterTest = [](const std::string &relation) {
    return OfFloat("%holds = fcmp " + relation + R"( float %x, 0.0
      br i1 %holds, label %join, label %other
    other:
      br label %join
    join:
      %v = phi float [%x, %entry], [1.0, %other])");
  };
  EXPECT_EQ(afterTest("ogt"), "not below 0, no NaN");
  EXPECT_EQ(afterTest("ugt"), "not below 0");
  // A negative denormal number may compare as a zero.
  EXPECT_EQ(afterTest("oge"), "no NaN");
  EXPECT_EQ(OfFloat(R"(
    br label %loop
  loop:
    %sum = phi float [0.0, %entry], [%v, %loop]
    %v = call float @llvm.fmuladd.f32(float %x, float %x, float %sum)
    br i1 %c, label %loop, label %done
  done:)"),
            "not below 0");
}

TEST(FloatFacts, ArithmeticAllowsEveryResult) {
  const auto &format = APFloat::IEEEsingle();
  std::vector<APFloat> numbers{APFloat::getNaN(format)};
  for (const bool isNegative : {false, true}) {
    for (const auto make : {APFloat::getZero, APFloat::getSmallest, APFloat::getSmallestNormalized,
                            APFloat::getOne, APFloat::getLargest, APFloat::getInf})
      numbers.push_back(make(format, isNegative));
  }
  using enum BinaryKind;
  for (const BinaryKind kind : {FAdd, FSub, FMul, FDiv, FRem}) {
    const BinaryOperation operation(kind, *FloatType::Create(FloatFormat::Float));
    for (const APFloat &a : numbers) {
      for (const APFloat &b : numbers)
        EXPECT_TRUE(
            FloatFacts{a.classify()}.After(kind, {b.classify()}).Allows(operation.Evaluate(a, b)))
            << a.convertToFloat() << " " << operation.debug_string() << " " << b.convertToFloat();
    }
  }
}

} // namespace
} // namespace jlm::tests
