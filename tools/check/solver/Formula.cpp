#include "tools/check/solver/Formula.hpp"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>

namespace jlm::solver {
namespace {

using ::llvm::RoundingMode;

z3::sort SortOf(z3::context &context, const llvm::FloatType &type) {
  if (type.format() == llvm::FloatFormat::X86Extended ||
      type.format() == llvm::FloatFormat::DoubleDouble)
    throw Unsupported("the type " + type.debug_string());
  const unsigned precision = ::llvm::APFloat::semanticsPrecision(type.semantics());
  return context.fpa_sort(type.bits() - precision, precision);
}

z3::expr ModeOf(z3::context &context, RoundingMode mode = RoundingMode::NearestTiesToEven) {
  switch (mode) {
  case RoundingMode::TowardZero: return {context, Z3_mk_fpa_rtz(context)};
  case RoundingMode::TowardPositive: return {context, Z3_mk_fpa_rtp(context)};
  case RoundingMode::TowardNegative: return {context, Z3_mk_fpa_rtn(context)};
  case RoundingMode::NearestTiesToAway: return {context, Z3_mk_fpa_rna(context)};
  default: return {context, Z3_mk_fpa_rne(context)};
  }
}

} // namespace

Truth operator!(const Truth &a) {
  return a.IsTrue() || a.IsFalse() ? Truth(a.context(), a.IsFalse()) : Truth(!*a);
}

Truth operator&&(const Truth &a, const Truth &b) {
  if (a.IsTrue() || b.IsFalse())
    return b;
  return b.IsTrue() || a.IsFalse() ? a : Truth(*a && *b);
}

Truth operator||(const Truth &a, const Truth &b) {
  if (a.IsFalse() || b.IsTrue())
    return b;
  return b.IsFalse() || a.IsTrue() ? a : Truth(*a || *b);
}

BitSet BitSet::operator|(const BitSet &other) const {
  BitSet both = *this;
  both.members_.append(other.members_);
  return both;
}

Truth Intersect(const BitSet &set, unsigned mask) {
  Truth any(set.members_[0].first.context(), false);
  for (const auto &[holds, bits] : set.members_)
    any = any || ((bits & mask) != 0 && holds);
  return any;
}

Bits::Bits(z3::context &context, const APInt &value)
    : Formula(context.bv_val(::llvm::toString(value, 10, /*Signed=*/false).c_str(),
                             value.getBitWidth())) {}

Bits::Bits(const Truth &truth)
    : Formula(Pick(truth, Bits(truth.context().bv_val(1, 1)), Bits(truth.context().bv_val(0, 1)))) {
}

APInt Bits::ToAPInt() const {
  return {getBitWidth(), Z3_get_numeral_string(context(), **this), 10};
}

Truth Bits::operator==(const Bits &other) const {
  const bool isSame = z3::eq(**this, *other);
  return isSame || ((**this).is_numeral() && (*other).is_numeral()) ? Truth(context(), isSame)
                                                                    : Truth(**this == *other);
}

// The easy cases stand apart, and the signed operations are made of the unsigned ones, as SMT-LIB
// defines them. Many proofs then need not look into a divider.

Bits Bits::udiv(const Bits &other) const {
  return Pick(ult(other), Constant(0), Bits(z3::udiv(**this, *other)));
}

Bits Bits::urem(const Bits &other) const {
  return Pick(ult(other), *this, Pick(*this == other, Constant(0), Bits(z3::urem(**this, *other))));
}

Bits Bits::sdiv(const Bits &other) const {
  return Magnitude().udiv(other.Magnitude()).NegatedIf(isNegative() != other.isNegative());
}

Bits Bits::srem(const Bits &other) const {
  return Magnitude().urem(other.Magnitude()).NegatedIf(isNegative());
}

Bits Bits::umul_ov(const Bits &other, Truth &overflows) const {
  const uint32_t wide = 2 * getBitWidth();
  overflows = !(zext(wide) * other.zext(wide)).extractBits(getBitWidth(), getBitWidth()).isZero();
  return *this * other;
}

Bits Bits::smul_ov(const Bits &other, Truth &overflows) const {
  const uint32_t wide = 2 * getBitWidth();
  const Bits product = sext(wide) * other.sext(wide);
  overflows = product != product.trunc(getBitWidth()).sext(wide);
  return *this * other;
}

Bits Bits::popcount() const {
  const uint32_t narrow = std::bit_width(getBitWidth());
  Bits count = trunc(1).zext(narrow);
  for (uint32_t i = 1; i < getBitWidth(); ++i)
    count = count + extractBits(1, i).zext(narrow);
  return count.zext(getBitWidth());
}

Bits Bits::countr_zero() const {
  Bits count = Constant(getBitWidth());
  for (uint32_t i = getBitWidth(); i-- > 0;)
    count = Pick(extractBits(1, i).isZero(), count, Constant(i));
  return count;
}

Bits Bits::Reversed(uint32_t unit) const {
  Bits reversed = trunc(unit);
  for (uint32_t position = unit; position < getBitWidth(); position += unit)
    reversed = reversed.concat(extractBits(unit, position));
  return reversed;
}

Number::Number(const llvm::FloatType &type, const Bits &bits)
    : Formula((*bits).mk_from_ieee_bv(SortOf(bits.context(), type))) {}

Number Number::FromInteger(const llvm::FloatType &type, const Bits &integer, bool isSigned) {
  z3::context &context = integer.context();
  const auto convert = isSigned ? Z3_mk_fpa_to_fp_signed : Z3_mk_fpa_to_fp_unsigned;
  return Number(
      z3::to_expr(context, convert(context, ModeOf(context), *integer, SortOf(context, type))));
}

Bits Number::ToInteger(uint32_t width, bool isSigned) const {
  const auto convert = isSigned ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv;
  // Z3 4.8 fails on a conversion to a single bit.
  return Bits(Checked(convert(context(), ModeOf(context(), RoundingMode::TowardZero), **this,
                              std::max(width, 2U))))
      .trunc(width);
}

Number Number::Converted(const llvm::FloatType &type) const {
  return Number(Checked(
      Z3_mk_fpa_to_fp_float(context(), ModeOf(context()), **this, SortOf(context(), type))));
}

Number Number::Extended(const llvm::FloatType &from, const Bits &bits, const llvm::FloatType &to) {
  const z3::sort narrow = SortOf(bits.context(), from);
  const z3::sort wide = SortOf(bits.context(), to);
  const Bits sign = bits.extractBits(1, from.bits() - 1);
  const Bits exponent = bits.extractBits(narrow.fpa_ebits(), narrow.fpa_sbits() - 1);
  const Bits fraction = bits.trunc(narrow.fpa_sbits() - 1);
  const Bits padding(bits.context().bv_val(0, wide.fpa_sbits() - narrow.fpa_sbits()));
  const auto number = [&](const Bits &power, const Bits &digits) {
    return sign.concat(power).concat(digits).concat(padding);
  };
  const Bits same = exponent.zext(wide.fpa_ebits());
  const uint64_t moreBias =
      (uint64_t{1} << (wide.fpa_ebits() - 1)) - (uint64_t{1} << (narrow.fpa_ebits() - 1));
  // A denormal number becomes a normal one, unless the range is the same.
  Bits small = number(same, fraction);
  for (uint32_t bit = 0; moreBias > 0 && bit < fraction.getBitWidth(); ++bit) {
    const uint32_t count = fraction.getBitWidth() - bit;
    small =
        Pick(fraction.extractBits(1, bit).isZero(), small,
             number(same.Constant(moreBias + 1 - count), fraction.shl(fraction.Constant(count))));
  }
  return {to,
          Pick(exponent.isZero(), small,
               number(Pick(exponent.isAllOnes(), ~same.Constant(0), same + moreBias), fraction))};
}

Truth Number::IsIn(::llvm::FPClassTest classes) const {
  using enum ::llvm::FPClassTest;
  const Truth isPositive = Test(Z3_mk_fpa_is_positive);
  const auto among = [&](::llvm::FPClassTest both, const Truth &isOfKind) {
    const ::llvm::FPClassTest wanted = classes & both;
    return isOfKind && (((wanted & fcPositive) != fcNone && isPositive) ||
                        ((wanted & fcNegative) != fcNone && isNegative()));
  };
  return ((classes & fcNan) != fcNone && isNaN()) || among(fcInf, isInfinity()) ||
         among(fcNormal, Test(Z3_mk_fpa_is_normal)) ||
         among(fcSubnormal, Test(Z3_mk_fpa_is_subnormal)) || among(fcZero, isZero());
}

Number Number::SquareRoot() const {
  return Number(Checked(Z3_mk_fpa_sqrt(context(), ModeOf(context()), **this)));
}

Number Number::FusedMultiplyAdd(const Number &factor, const Number &addend) const {
  return Number(Checked(Z3_mk_fpa_fma(context(), ModeOf(context()), **this, *factor, *addend)));
}

Number Number::Rounded(RoundingMode mode) const {
  return Number(Checked(Z3_mk_fpa_round_to_integral(context(), ModeOf(context(), mode), **this)));
}

Number Number::Compute(decltype(Z3_mk_fpa_add) *operation, const Number &other) const {
  return Number(Checked(operation(context(), ModeOf(context()), **this, *other)));
}

} // namespace jlm::solver
