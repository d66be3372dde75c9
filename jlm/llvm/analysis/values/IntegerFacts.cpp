#include "jlm/llvm/analysis/values/IntegerFacts.hpp"

#include "jlm/llvm/analysis/values/KnownValues.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace jlm::llvm {
namespace {

using ::llvm::ConstantRange;
using ::llvm::KnownBits;
using namespace ::llvm::APIntOps;

/// `ConstantRange` takes these as `OverflowingBinaryOperator` numbers them.
unsigned WrapKindOf(Flags flags) {
  return (flags & flag::NoUnsignedWrap ? 1U : 0U) | (flags & flag::NoSignedWrap ? 2U : 0U);
}

ConstantRange RangeAfter(BinaryKind kind, const ConstantRange &a, const ConstantRange &b,
                         Flags flags) {
  using enum BinaryKind;
  switch (kind) {
  case Add: return a.addWithNoWrap(b, WrapKindOf(flags));
  case Sub: return a.subWithNoWrap(b, WrapKindOf(flags));
  case Mul: return a.multiplyWithNoWrap(b, WrapKindOf(flags));
  case Shl: return a.shlWithNoWrap(b, WrapKindOf(flags));
  case UDiv: return a.udiv(b);
  case SDiv: return a.sdiv(b);
  case URem: return a.urem(b);
  case SRem: return a.srem(b);
  case LShr: return a.lshr(b);
  case AShr: return a.ashr(b);
  case And: return a.binaryAnd(b);
  case Or: return a.binaryOr(b);
  default: return ConstantRange::getFull(a.getBitWidth());
  }
}

KnownBits BitsAfter(BinaryKind kind, const KnownBits &a, const KnownBits &b, Flags flags) {
  using enum BinaryKind;
  const bool keepsSign = (flags & flag::NoSignedWrap) != 0;
  switch (kind) {
  case Add: return KnownBits::add(a, b, keepsSign);
  case Sub: return KnownBits::sub(a, b, keepsSign);
  case Mul: {
    KnownBits product = KnownBits::mul(a, b);
    if (keepsSign && a.isNonNegative() && b.isNonNegative())
      product.makeNonNegative();
    return product;
  }
  case Shl: return KnownBits::shl(a, b, /*NUW=*/false, keepsSign);
  case LShr: return KnownBits::lshr(a, b);
  case AShr: return KnownBits::ashr(a, b);
  case URem: return KnownBits::urem(a, b);
  case And: return a & b;
  case Or: return a | b;
  case Xor: return a ^ b;
  default: return {a.getBitWidth()};
  }
}

} // namespace

ConstantRange RangeAllowedBy(Relation relation, const IntegerFacts &limit) {
  const uint32_t width = limit.width();
  if (relation == Relation::Eq)
    return limit.range();
  if (relation == Relation::Ne)
    return limit.range().isSingleElement() ? limit.range().inverse()
                                           : ConstantRange::getFull(width);
  const bool isSigned = IsSigned(relation);
  const unsigned outcomes = OutcomesOf(relation);
  const APInt least = isSigned ? APInt::getSignedMinValue(width) : APInt::getZero(width);
  const bool isBelow = (outcomes & outcome::Less) != 0;
  const APInt extreme = isBelow ? (isSigned ? limit.SignedMax() : limit.UnsignedMax())
                                : (isSigned ? limit.SignedMin() : limit.UnsignedMin());
  const ConstantRange upTo = ConstantRange::getNonEmpty(least, extreme + 1);
  const ConstantRange from = ConstantRange::getNonEmpty(extreme, least);
  if (outcomes & outcome::Equal)
    return isBelow ? upTo : from;
  return isBelow ? from.inverse() : upTo.inverse();
}

IntegerFacts::IntegerFacts(ConstantRange range, KnownBits bits)
    : range_(std::move(range)), bits_(std::move(bits)) {
  if (!range_.isFullSet() && !range_.isEmptySet())
    bits_ = bits_.unionWith(range_.toKnownBits());
  if (bits_.hasConflict())
    range_ = ConstantRange::getEmpty(width());
  else if (!bits_.isUnknown())
    range_ = range_.intersectWith(ConstantRange::fromKnownBits(bits_, range_.isWrappedSet()));
  if (range_.isEmptySet())
    bits_.setAllConflict();
}

IntegerFacts IntegerFacts::Unknown(uint32_t width) {
  return {ConstantRange::getFull(width), KnownBits(width)};
}

IntegerFacts IntegerFacts::Impossible(uint32_t width) {
  return {ConstantRange::getEmpty(width), KnownBits(width)};
}

IntegerFacts IntegerFacts::Exactly(const APInt &value) {
  IntegerFacts facts = Unknown(value.getBitWidth());
  facts.range_ = value;
  facts.bits_ = KnownBits::makeConstant(value);
  return facts;
}

bool IntegerFacts::Allows(const APInt &value) const {
  return range_.contains(value) && bits_.One.isSubsetOf(value) && !bits_.Zero.intersects(value);
}

APInt IntegerFacts::UnsignedMin() const {
  return umax(range_.getUnsignedMin(), bits_.getMinValue());
}

APInt IntegerFacts::UnsignedMax() const {
  return umin(range_.getUnsignedMax(), bits_.getMaxValue());
}

APInt IntegerFacts::SignedMin() const {
  return smax(range_.getSignedMin(), bits_.getSignedMinValue());
}

APInt IntegerFacts::SignedMax() const {
  return smin(range_.getSignedMax(), bits_.getSignedMaxValue());
}

IntegerFacts IntegerFacts::Or(const IntegerFacts &other) const {
  return {range_.unionWith(other.range_), bits_.intersectWith(other.bits_)};
}

IntegerFacts IntegerFacts::And(const IntegerFacts &other) const {
  return {range_.intersectWith(other.range_), bits_.unionWith(other.bits_)};
}

IntegerFacts IntegerFacts::Given(Relation relation, const IntegerFacts &limit) const {
  if (relation == Relation::Eq || limit.IsImpossible())
    return And(limit);
  const auto reading = relation == Relation::Ne ? ConstantRange::Smallest
                       : IsSigned(relation)     ? ConstantRange::Signed
                                                : ConstantRange::Unsigned;
  return {range_.intersectWith(RangeAllowedBy(relation, limit), reading), bits_};
}

IntegerFacts IntegerFacts::After(BinaryKind kind, const IntegerFacts &right, Flags flags) const {
  if (IsImpossible() || right.IsImpossible())
    return Impossible(width());
  return {RangeAfter(kind, range_, right.range_, flags),
          BitsAfter(kind, bits_, right.bits_, flags)};
}

IntegerFacts IntegerFacts::After(CastKind kind, uint32_t toWidth) const {
  if (kind == CastKind::Trunc)
    return {range_.truncate(toWidth), bits_.trunc(toWidth)};
  if (kind == CastKind::ZExt)
    return {range_.zeroExtend(toWidth), bits_.zext(toWidth)};
  return {range_.signExtend(toWidth), bits_.sext(toWidth)};
}

IntegerFacts IntegerFacts::After(Builtin intrinsic, const IntegerFacts &right) const {
  const auto chosen = [&](const ConstantRange &range) {
    return IntegerFacts(range, bits_.intersectWith(right.bits_));
  };
  const auto within = [&](const ConstantRange &range) { return IntegerFacts(range, {width()}); };
  switch (intrinsic) {
  case Builtin::SMin: return chosen(range_.smin(right.range_));
  case Builtin::SMax: return chosen(range_.smax(right.range_));
  case Builtin::UMin: return chosen(range_.umin(right.range_));
  case Builtin::UMax: return chosen(range_.umax(right.range_));
  case Builtin::UAddSat: return within(range_.uadd_sat(right.range_));
  case Builtin::USubSat: return within(range_.usub_sat(right.range_));
  case Builtin::Abs: return within(range_.abs());
  case Builtin::CountLeadingZeros: return within(range_.ctlz());
  case Builtin::CountTrailingZeros: return within(range_.cttz());
  case Builtin::CountOnes: return within(range_.ctpop());
  case Builtin::Expect: return *this;
  default: return Unknown(width());
  }
}

std::string IntegerFacts::ToString() const {
  std::string text = RangeToString();
  if (IsImpossible() || range_.isSingleElement())
    return text;
  // The range has told the leading ones.
  const APInt known = bits_.Zero | bits_.One;
  const uint32_t numLow = width() - known.countl_one();
  if (const uint32_t count = numLow > 0 ? known.trunc(numLow).getActiveBits() : 0)
    text += (text.empty() ? "low bits " : ", low bits ") + BitsToString(count);
  return text;
}

std::string IntegerFacts::RangeToString() const {
  if (IsImpossible())
    return "impossible";
  if (range_.isFullSet())
    return {};
  const bool isSigned = (SignedMax() - SignedMin()).ult(UnsignedMax() - UnsignedMin());
  const auto decimal = [&](const APInt &value) { return ::llvm::toString(value, 10, isSigned); };
  if (range_.isSingleElement())
    return decimal(*range_.getSingleElement());
  return fmt::format("{}..{}", decimal(isSigned ? SignedMin() : UnsignedMin()),
                     decimal(isSigned ? SignedMax() : UnsignedMax()));
}

std::string IntegerFacts::BitsToString(uint32_t count) const {
  std::string text;
  for (uint32_t bit = count; bit-- > 0;)
    text += bits_.One[bit] ? '1' : bits_.Zero[bit] ? '0' : '?';
  return text;
}

} // namespace jlm::llvm
