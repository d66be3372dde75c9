// The transfer functions, on every range and every pattern of known bits at a small width.

#include "jlm/llvm/analysis/values/IntegerFacts.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using ::llvm::ConstantRange;
using ::llvm::KnownBits;

constexpr uint32_t Width = 3;
constexpr uint32_t NumValues = 1U << Width;

/// Facts, and the values that they are meant to allow.
struct Sample {
  IntegerFacts facts;
  std::vector<APInt> values;
};

Sample SampleOf(const ConstantRange &range, uint32_t zeros, uint32_t ones) {
  KnownBits bits(Width);
  bits.Zero = zeros;
  bits.One = ones;
  Sample sample{{range, bits}, {}};
  for (uint32_t value = 0; value < NumValues; ++value) {
    if (range.contains({Width, value}) && (value & zeros) == 0 && (value & ones) == ones)
      sample.values.emplace_back(Width, value);
  }
  return sample;
}

void ForEachRange(const std::function<void(const ConstantRange &)> &visit) {
  visit(ConstantRange::getFull(Width));
  visit(ConstantRange::getEmpty(Width));
  for (uint32_t lower = 0; lower < NumValues; ++lower) {
    for (uint32_t size = 1; size < NumValues; ++size)
      visit({APInt(Width, lower), APInt(Width, lower) + size});
  }
}

/// One for each set of values that a range and known bits can describe.
const std::vector<Sample> &Samples() {
  static const std::vector<Sample> samples = [] {
    std::vector<Sample> all;
    ForEachRange([&](const ConstantRange &range) {
      for (uint32_t masks = 0; masks < NumValues * NumValues; ++masks) {
        Sample sample = SampleOf(range, masks % NumValues, masks / NumValues);
        if (std::ranges::find(all, sample.values, &Sample::values) == all.end())
          all.push_back(std::move(sample));
      }
    });
    return all;
  }();
  return samples;
}

using Transfer = std::function<IntegerFacts(const IntegerFacts &, const IntegerFacts &)>;
/// Nothing for poison.
using Evaluation = std::function<std::optional<APInt>(const APInt &, const APInt &)>;

testing::AssertionResult AllowsEveryResult(const Transfer &transfer, const Evaluation &evaluate) {
  for (const Sample &left : Samples()) {
    for (const Sample &right : Samples()) {
      const IntegerFacts facts = transfer(left.facts, right.facts);
      for (const APInt &a : left.values) {
        for (const APInt &b : right.values) {
          if (const auto result = evaluate(a, b); result && !facts.Allows(*result))
            return testing::AssertionFailure()
                   << "(" << left.facts.ToString() << ") and (" << right.facts.ToString()
                   << ") give (" << facts.ToString() << "), without " << result->getZExtValue();
        }
      }
    }
  }
  return testing::AssertionSuccess();
}

TEST(IntegerFacts, RefiningRangeAndBitsLosesNoValue) {
  ForEachRange([](const ConstantRange &range) {
    for (uint32_t masks = 0; masks < NumValues * NumValues; ++masks) {
      const auto [facts, values] = SampleOf(range, masks % NumValues, masks / NumValues);
      for (const APInt &value : values) {
        ASSERT_TRUE(facts.Allows(value));
        ASSERT_TRUE(value.uge(facts.UnsignedMin()) && value.ule(facts.UnsignedMax()));
        ASSERT_TRUE(value.sge(facts.SignedMin()) && value.sle(facts.SignedMax()));
      }
    }
  });
}

TEST(IntegerFacts, BinaryOperationsAllowEveryResult) {
  const TypePtr type = IntegerType::Create(Width);
  using enum BinaryKind;
  for (const BinaryKind kind :
       {Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor}) {
    const BinaryOperation operation(kind, *type);
    EXPECT_TRUE(AllowsEveryResult([&](auto &a, auto &b) { return a.After(kind, b, 0); },
                                  [&](auto &a, auto &b) { return operation.Evaluate(a, b); }))
        << operation.debug_string();
  }
}

TEST(IntegerFacts, WrapFlagsExcludeOnlyPoison) {
  using Checked = APInt (APInt::*)(const APInt &, bool &) const;
  const std::array<std::tuple<BinaryKind, Checked, Checked>, 4> operations{
      {{BinaryKind::Add, &APInt::sadd_ov, &APInt::uadd_ov},
       {BinaryKind::Sub, &APInt::ssub_ov, &APInt::usub_ov},
       {BinaryKind::Mul, &APInt::smul_ov, &APInt::umul_ov},
       {BinaryKind::Shl, &APInt::sshl_ov, &APInt::ushl_ov}}};
  const std::array<Flags, 3> choices{flag::NoSignedWrap, flag::NoUnsignedWrap,
                                     flag::NoSignedWrap | flag::NoUnsignedWrap};
  for (const auto &[kind, asSigned, asUnsigned] : operations) {
    for (const Flags flags : choices) {
      const auto evaluate = [&](const APInt &a, const APInt &b) {
        bool wrapsSigned = false;
        bool wrapsUnsigned = false;
        std::ignore = (a.*asSigned)(b, wrapsSigned);
        const APInt result = (a.*asUnsigned)(b, wrapsUnsigned);
        const bool isPoison = (wrapsSigned && (flags & flag::NoSignedWrap)) ||
                              (wrapsUnsigned && (flags & flag::NoUnsignedWrap));
        return isPoison ? std::nullopt : std::optional(result);
      };
      EXPECT_TRUE(
          AllowsEveryResult([&](auto &a, auto &b) { return a.After(kind, b, flags); }, evaluate));
    }
  }
}

TEST(IntegerFacts, CastsAllowEveryResult) {
  for (const auto &[facts, values] : Samples()) {
    for (const APInt &value : values) {
      ASSERT_TRUE(facts.After(CastKind::Trunc, Width - 1).Allows(value.trunc(Width - 1)));
      ASSERT_TRUE(facts.After(CastKind::ZExt, Width + 2).Allows(value.zext(Width + 2)));
      ASSERT_TRUE(facts.After(CastKind::SExt, Width + 2).Allows(value.sext(Width + 2)));
    }
  }
}

TEST(IntegerFacts, IntrinsicsAllowEveryResult) {
  namespace ops = ::llvm::APIntOps;
  const std::map<std::string_view, Evaluation> intrinsics{
      {"smin", ops::smin},
      {"smax", ops::smax},
      {"umin", ops::umin},
      {"umax", ops::umax},
      {"uadd.sat", &APInt::uadd_sat},
      {"usub.sat", &APInt::usub_sat},
      {"abs", [](const APInt &a, const APInt &) { return a.abs(); }},
      {"ctlz", [](const APInt &a, const APInt &) { return APInt(Width, a.countl_zero()); }},
      {"cttz", [](const APInt &a, const APInt &) { return APInt(Width, a.countr_zero()); }},
      {"ctpop", [](const APInt &a, const APInt &) { return APInt(Width, a.popcount()); }}};
  for (const auto &[name, evaluate] : intrinsics) {
    EXPECT_TRUE(AllowsEveryResult(
        [&](auto &a, auto &b) {
          return a.After(FindBuiltin("llvm." + std::string(name))->builtin, b);
        },
        evaluate))
        << name;
  }
}

TEST(IntegerFacts, ConditionsKeepEveryValueThatMeetsThem) {
  using enum Relation;
  for (const Relation relation : {Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle}) {
    EXPECT_TRUE(AllowsEveryResult(
        [&](auto &a, auto &b) { return a.Given(relation, b); },
        [&](auto &a, auto &b) { return Holds(relation, a, b) ? std::optional(a) : std::nullopt; }));
  }
}

TEST(IntegerFacts, AChoiceAllowsBothSides) {
  const auto either = [](auto &a, auto &b) { return a.Or(b); };
  EXPECT_TRUE(AllowsEveryResult(either, [](auto &a, auto &) { return a; }));
  EXPECT_TRUE(AllowsEveryResult(either, [](auto &, auto &b) { return b; }));
}

} // namespace
} // namespace jlm::tests
