// The intrinsics that compute numbers from numbers, and attributes.

#include "jlm/llvm/ir/operators/IntegerIntrinsics.hpp"
#include "tools/check/solver/Operations.hpp"

namespace jlm::solver {
namespace {

using enum Builtin;

std::optional<::llvm::RoundingMode> RoundingOf(Builtin intrinsic) {
  using enum ::llvm::RoundingMode;
  switch (intrinsic) {
  case Floor: return TowardNegative;
  case Ceil: return TowardPositive;
  case Truncate: return TowardZero;
  case Round: return NearestTiesToAway;
  case RoundEven:
  case RInt:
  case NearbyInt: return NearestTiesToEven;
  default: return std::nullopt;
  }
}

/// Of two zeros it may give either.
Number Extreme(bool isMinimum, const Number &a, const Number &b, Behaviour &behaviour) {
  const Truth isFirst = Pick(a == b, behaviour.ChooseTruth(), isMinimum ? a < b : b < a);
  return Pick(b.isNaN() || isFirst, a, b);
}

std::optional<Number> ComputeNumber(Builtin intrinsic, const Scalars &v, Behaviour &behaviour) {
  const auto at = [&](size_t i) { return v[i].AsNumber(); };
  if (const auto mode = RoundingOf(intrinsic))
    return at(0).Rounded(*mode);
  switch (intrinsic) {
  case Sqrt: return at(0).SquareRoot();
  case Fma: return at(0).FusedMultiplyAdd(at(1), at(2));
  case FMulAdd:
    return Pick(behaviour.ChooseTruth(), at(0).FusedMultiplyAdd(at(1), at(2)),
                (at(0) * at(1)) + at(2));
  case MinNum:
  case MaxNum: return Extreme(intrinsic == MinNum, at(0), at(1), behaviour);
  default: return std::nullopt;
  }
}

Scalar ComputeLane(const OperationInfo &info, const Type &type, const Scalars &v,
                   Behaviour &behaviour) {
  const Builtin intrinsic = info.builtin;
  const World &world = behaviour.world;
  if (meaning::IsIntegerIntrinsic(intrinsic)) {
    std::vector<Bits> integers;
    std::ranges::transform(v, std::back_inserter(integers), &Scalar::bits);
    Scalar result = Derived(
        type, meaning::ComputeIntrinsic<Bits>(intrinsic, integers, BitsOfNumber(type)), v, world);
    result.isPoison = result.isPoison || meaning::IsPoison<Bits>(intrinsic, integers);
    return result;
  }
  if (intrinsic == Expect)
    return v[0];
  if (intrinsic == FAbs || intrinsic == CopySign) {
    const Truth flips = intrinsic == FAbs ? v[0].bits.isNegative()
                                          : v[0].bits.isNegative() != v[1].bits.isNegative();
    Scalar result = Pick(flips, Negated(v[0]), v[0]);
    if (intrinsic == FAbs && v[0].number)
      result.number = v[0].number->Magnitude();
    result.isPoison = v[0].isPoison || v.back().isPoison;
    return result;
  }
  if (intrinsic == IsFloatClass) {
    const auto classes = static_cast<::llvm::FPClassTest>(v[1].bits.ToAPInt().getZExtValue());
    if (const auto nans = classes & ::llvm::fcNan; nans == ::llvm::fcNone || nans == ::llvm::fcNan)
      return Derived(type, Bits(v[0].AsNumber().IsIn(classes)), v, world);
  }
  const auto number = ComputeNumber(intrinsic, v, behaviour);
  return number ? Derived(type, *number, v, behaviour)
                : Uninterpreted(info.name, type, v, behaviour);
}

Scalars ComputeChecked(meaning::CheckedArithmetic checked, const StructType &pair,
                       std::span<const Scalars> arguments, Behaviour &behaviour) {
  Scalars both = ForEachLane(*pair.fields()[0], arguments, [&](const Type &, const Scalars &v) {
    return ComputeBinary(checked.kind, v, 0, behaviour);
  });
  ::llvm::append_range(
      both, ForEachLane(*pair.fields()[1], arguments, [&](const Type &type, const Scalars &v) {
        const Bits result = meaning::Compute(checked.kind, v[0].bits, v[1].bits);
        const BitSet broken = meaning::BrokenFlags(checked.kind, v[0].bits, v[1].bits, result);
        return Derived(type, Bits(Intersect(broken, checked.wrap)), v, behaviour.world);
      }));
  return both;
}

} // namespace

Scalars ComputeIntrinsic(const OperationInfo &intrinsic, const Type &result, Flags flags,
                         std::span<const Scalars> arguments, Behaviour &behaviour) {
  if (const auto checked = meaning::CheckedArithmetic::Of(intrinsic.builtin))
    return ComputeChecked(*checked, *As<StructType>(result), arguments, behaviour);
  if (!intrinsic.Has(trait::LaneWise) && intrinsic.builtin != Expect)
    throw Unsupported("a call to " + std::string(intrinsic.name));
  return ForEachLane(result, arguments, [&](const Type &type, const Scalars &lane) {
    return WithFastMath(ComputeLane(intrinsic, type, lane, behaviour), lane, flags, behaviour);
  });
}

Truth IsIn(const Bits &value, const ::llvm::ConstantRange &range) {
  const auto constant = [&](const APInt &bits) { return Bits(value.context(), bits); };
  return range.isFullSet() ||
         (value - constant(range.getLower())).ult(constant(range.getUpper() - range.getLower()));
}

Scalars Constrain(Scalars value, const AttributeSet &attributes, Behaviour &behaviour) {
  for (Scalar &scalar : value) {
    const Bits &bits = scalar.bits;
    Truth isAllowed = !attributes.Has(Attribute::NonNull) || !bits.isZero();
    if (attributes.alignment > 1)
      isAllowed = isAllowed && (bits & bits.Constant(attributes.alignment - 1)).isZero();
    if (attributes.range)
      isAllowed = isAllowed && IsIn(bits, *attributes.range);
    if (attributes.excludedClasses != ::llvm::fcNone)
      isAllowed = isAllowed && !scalar.AsNumber().IsIn(attributes.excludedClasses);
    scalar.isPoison = scalar.isPoison || !isAllowed;
    if (attributes.Has(Attribute::NoUndef) || attributes.dereferenceableBytes > 0)
      behaviour.Forbid(scalar.isPoison);
    if (attributes.dereferenceableBytes > 0)
      behaviour.Forbid(
          !behaviour.world.IsWithin(scalar.object, bits, attributes.dereferenceableBytes));
  }
  return value;
}

} // namespace jlm::solver
