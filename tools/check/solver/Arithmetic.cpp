// Arithmetic, comparisons, casts and addresses, one lane at a time.

#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "tools/check/solver/Elements.hpp"
#include "tools/check/solver/Operations.hpp"

namespace jlm::solver {
namespace {

Scalar PoisonIf(const Truth &condition, Scalar value) {
  value.isPoison = value.isPoison || condition;
  return value;
}

Scalar ComputeCompare(Relation relation, const Scalars &v, Flags flags, Behaviour &behaviour) {
  const auto result = [&](const BitSet &order, Relation asked) {
    return Derived(BoolType(), Bits(Intersect(order, OutcomesOf(asked))), v, behaviour.world);
  };
  if (IsOnFloats(relation))
    return WithFastMath(result(meaning::OrderFloats(v[0].AsNumber(), v[1].AsNumber()), relation), v,
                        flags, behaviour);
  if (Is<PointerType>(*v[0].type))
    behaviour.world.ExposeAddresses();
  // To the solver, "not equal" is far easier than "less or greater".
  const bool negates = std::popcount(OutcomesOf(relation)) > 1;
  Scalar truth = result(meaning::Order(relation, v[0].bits, v[1].bits),
                        negates ? Inverse(relation) : relation);
  truth.bits = negates ? ~truth.bits : truth.bits;
  return PoisonIf(Intersect(meaning::BrokenFlagsOfOrder(v[0].bits, v[1].bits), flags), truth);
}

Scalar ToInteger(const Type &type, const Scalars &v, bool isSigned, const World &world) {
  const uint32_t width = BitsOfNumber(type);
  const Number whole = v[0].AsNumber().Rounded(::llvm::RoundingMode::TowardZero);
  const auto number = [&](const APInt &integer) {
    return Number::FromInteger(*As<FloatType>(*v[0].type), Bits(world.context(), integer), false);
  };
  // A power of two is exact, or else infinite.
  const Number limit = number(APInt::getOneBitSet(width + 1, isSigned ? width - 1 : width));
  const Number least = isSigned ? -limit : number(APInt(8, 0));
  const Truth fits = whole < limit && !(whole < least) && !whole.isInfinity();
  return PoisonIf(!fits, Derived(type, whole.ToInteger(width, isSigned), v, world));
}

Scalar ComputeCast(CastKind kind, const Type &type, const Scalars &v, Flags flags,
                   Behaviour &behaviour) {
  using enum CastKind;
  World &world = behaviour.world;
  const Bits &bits = v[0].bits;
  switch (kind) {
  case Trunc:
  case ZExt:
  case SExt: {
    const Bits result = meaning::Resize(kind, bits, BitsOfNumber(type));
    return PoisonIf(Intersect(meaning::BrokenFlags(kind, bits, result), flags),
                    Derived(type, result, v, world));
  }
  case FPToUI:
  case FPToSI: return ToInteger(type, v, kind == FPToSI, world);
  case UIToFP:
  case SIToFP:
    return PoisonIf(Intersect(meaning::BrokenFlags(kind, bits, bits), flags),
                    Derived(type, Number::FromInteger(*As<FloatType>(type), bits, kind == SIToFP),
                            v, behaviour));
  case FPExt: {
    const Bits exact =
        v[0].number ? Pick(v[0].number->isNaN(), ~bits.Constant(0), v[0].number->ToBits()) : bits;
    return WithFastMath(
        Derived(type, Number::Extended(*As<FloatType>(*v[0].type), exact, *As<FloatType>(type)), v,
                behaviour),
        v, flags, behaviour);
  }
  case FPTrunc:
    return WithFastMath(
        Derived(type, v[0].AsNumber().Converted(*As<FloatType>(type)), v, behaviour), v, flags,
        behaviour);
  case PtrToInt:
  case PtrToAddr:
    world.ExposeAddresses();
    return Derived(type, bits.zextOrTrunc(BitsOfNumber(type)), v, world);
  case IntToPtr: {
    Scalar pointer = Derived(type, bits.zextOrTrunc(world.WidthOf(type)), v, world);
    pointer.object =
        Pick(pointer.bits.isZero(), pointer.object,
             world.Apply("object-at", {&pointer.bits, 1}, pointer.object.getBitWidth()));
    world.AddObject(pointer.object);
    behaviour.approximation = "the object that an inttoptr points into";
    return pointer;
  }
  default: throw Unsupported("a cast between address spaces");
  }
}

/// Follows the Language Reference, one index at a time.
Scalar ComputeAddress(const Type &element, const Scalars &v, Flags flags, World &world) {
  const DataLayout &layout = world.layout();
  if (layout.IndexBits(0) != layout.PointerBits(0))
    throw Unsupported("pointers that are wider than their offsets");
  Scalar address = Derived(*v[0].type, v[0].bits, v, world);
  address.object = v[0].object;
  const auto checked = [&](BinaryKind kind, const Bits &left, const Bits &right, Flags promised) {
    const Bits result = meaning::Compute(kind, left, right);
    address =
        PoisonIf(Intersect(meaning::BrokenFlags(kind, left, right, result), promised), address);
    return result;
  };

  const uint32_t width = address.bits.getBitWidth();
  const auto isInBounds = [&] {
    return !(flags & flag::InBounds) ? Truth(world.context(), true)
                                     : world.IsWithin(address.object, address.bits, 0);
  };
  Truth staysInBounds = isInBounds();
  Truth moves(world.context(), false);
  Bits total = address.bits.Constant(0);
  const Type *type = &element;
  for (size_t i = 1; i < v.size(); ++i) {
    const Bits index = v[i].bits.sextOrTrunc(width);
    if (v[i].bits.getBitWidth() > width)
      address = PoisonIf(Intersect(meaning::BrokenFlags(CastKind::Trunc, v[i].bits, index), flags),
                         address);
    const auto *structure = i > 1 ? As<StructType>(*type) : nullptr;
    const uint64_t field = structure ? v[i].bits.ToAPInt().getZExtValue() : 0;
    type = i > 1 ? &ElementType(*type, field) : type;
    if (!layout.Stride(*type))
      throw Unsupported("an index into " + type->debug_string());
    const Bits offset =
        structure ? index.Constant(layout.FieldOffsets(*structure)[field])
                  : checked(BinaryKind::Mul, index, index.Constant(*layout.Stride(*type)), flags);
    total = checked(BinaryKind::Add, total, offset, flags);
    const Bits before = address.bits;
    const Bits after = checked(BinaryKind::Add, before, offset, flags & flag::NoUnsignedWrap);
    // The address counts as unsigned, and the offset as signed. Within an object it cannot wrap.
    address = PoisonIf((flags & (flag::NoSignedWrap | flag::InBounds)) == flag::NoSignedWrap &&
                           after.ult(before) != offset.isNegative(),
                       address);
    address.bits = after;
    staysInBounds = staysInBounds && isInBounds();
    moves = moves || !offset.isZero();
  }
  return PoisonIf(moves && !staysInBounds, address);
}

Scalar Frozen(const Scalar &value, Behaviour &behaviour) {
  Scalar chosen = behaviour.world.Plain(*value.type, behaviour.Choose(value.bits));
  if (Is<PointerType>(*value.type))
    chosen.object = behaviour.Choose(value.object);
  Scalar frozen = Pick(value.isPoison, chosen, value);
  frozen.isPoison = chosen.isPoison;
  return frozen;
}

Scalar ComputeLane(const rvsdg::SimpleOperation &operation, const Type &type, const Scalars &v,
                   Flags flags, Behaviour &behaviour) {
  if (const auto *binary = As<BinaryOperation>(operation))
    return ComputeBinary(binary->kind(), v, flags, behaviour);
  if (const auto *compare = As<CompareOperation>(operation))
    return ComputeCompare(compare->relation(), v, flags, behaviour);
  if (const auto *cast = As<CastOperation>(operation))
    return ComputeCast(cast->kind(), type, v, flags, behaviour);
  if (const auto *address = As<GetElementPtrOperation>(operation))
    return ComputeAddress(address->element_type(), v, flags, behaviour.world);
  if (Is<SelectOperation>(operation))
    return WithFastMath(PoisonIf(v[0].isPoison, Pick(v[0].bits.isZero(), v[2], v[1])), {}, flags,
                        behaviour);
  if (Is<NegateOperation>(operation))
    return WithFastMath(Negated(v[0]), v, flags, behaviour);
  return Is<FreezeOperation>(operation) ? Frozen(v[0], behaviour)
                                        : WithFastMath(v[0], {}, flags, behaviour);
}

bool WorksByLane(const rvsdg::SimpleOperation &operation) {
  return Is<BinaryOperation>(operation) || Is<CompareOperation>(operation) ||
         Is<CastOperation>(operation) || Is<GetElementPtrOperation>(operation) ||
         Is<SelectOperation>(operation) || Is<NegateOperation>(operation) ||
         Is<FreezeOperation>(operation) || Is<PhiFlagsOperation>(operation);
}

} // namespace

Scalars ForEachLane(const Type &result, std::span<const Scalars> operands,
                    const std::function<Scalar(const Type &, const Scalars &)> &compute) {
  Scalars results;
  for (const Type *type : ScalarTypesOf(result)) {
    Scalars lane;
    for (const Scalars &operand : operands)
      lane.push_back(operand.at(operand.size() == 1 ? 0 : results.size()));
    results.push_back(compute(*type, lane));
  }
  return results;
}

Scalar Derived(const Type &type, const Bits &bits, const Scalars &operands, const World &world) {
  Scalar result = world.Plain(type, bits);
  for (const Scalar &operand : operands)
    result = PoisonIf(operand.isPoison, result);
  return result;
}

Scalar Derived(const Type &type, const Number &number, const Scalars &operands,
               Behaviour &behaviour) {
  const Bits quiet(number.context(),
                   APFloat::getQNaN(As<FloatType>(type)->semantics()).bitcastToAPInt());
  const Bits guess = operands[0].type == &type ? operands[0].bits : quiet;
  const Bits chosen = behaviour.Choose(guess);
  const Bits nan = Pick(Number(*As<FloatType>(type), chosen).isNaN(), chosen, quiet);
  Scalar result =
      Derived(type, Pick(number.isNaN(), nan, number.ToBits()), operands, behaviour.world);
  result.number = number;
  return result;
}

Scalar Negated(Scalar number) {
  number.bits =
      number.bits ^ Bits(number.bits.context(), APInt::getSignMask(number.bits.getBitWidth()));
  if (number.number)
    number.number = -*number.number;
  return number;
}

Scalar WithFastMath(Scalar result, const Scalars &operands, Flags flags, Behaviour &behaviour) {
  const auto check = [&](const Scalar &value) {
    if (Is<FloatType>(*value.type) && (flags & (flag::NoNaNs | flag::NoInfinities)))
      result = PoisonIf(Intersect(meaning::BrokenFlags(value.AsNumber()), flags), result);
  };
  std::ranges::for_each(operands, check);
  check(Scalar(result));
  if (flags & (flag::Reassociate | flag::Reciprocal | flag::Contract | flag::Approximate))
    behaviour.approximation = "fast-math flags that allow another rounding";
  if (!(flags & flag::NoSignedZeros) || !Is<FloatType>(*result.type))
    return result;
  return Pick(result.AsNumber().isZero() && behaviour.ChooseTruth(), Negated(result), result);
}

Scalar Uninterpreted(std::string_view name, const Type &type, const Scalars &operands,
                     Behaviour &behaviour) {
  behaviour.approximation = "what " + std::string(name) + " computes";
  std::vector<Bits> arguments;
  for (const Scalar &operand : operands)
    arguments.push_back(operand.bits);
  const World &world = behaviour.world;
  return Derived(type, world.Apply(std::string(name), arguments, world.WidthOf(type)), operands,
                 world);
}

Scalar ComputeBinary(BinaryKind kind, const Scalars &operands, Flags flags, Behaviour &behaviour) {
  const Scalar &left = operands[0];
  const Scalar &right = operands[1];
  const Type &type = *left.type;
  if (kind == BinaryKind::FRem)
    return WithFastMath(Uninterpreted("frem", type, operands, behaviour), operands, flags,
                        behaviour);
  if (Is<FloatType>(type)) {
    const Number result = meaning::ComputeFloat(kind, left.AsNumber(), right.AsNumber());
    return WithFastMath(Derived(type, result, operands, behaviour), operands, flags, behaviour);
  }
  const Truth hasResult = meaning::HasResult(kind, left.bits, right.bits);
  if (meaning::IsDivision(kind))
    behaviour.Forbid(right.isPoison || !hasResult ||
                     (meaning::IsSignedDivision(kind) && left.isPoison && right.bits.isAllOnes()));
  const Bits result = meaning::Compute(kind, left.bits, right.bits);
  const Truth breaksFlags =
      flags == 0 ? Truth(result.context(), false)
                 : Intersect(meaning::BrokenFlags(kind, left.bits, right.bits, result), flags);
  return PoisonIf(!hasResult || breaksFlags, Derived(type, result, operands, behaviour.world));
}

std::optional<Scalars> Compute(const rvsdg::SimpleOperation &operation, Flags flags,
                               std::span<const Scalars> operands, Behaviour &behaviour) {
  const auto *cast = As<CastOperation>(operation);
  if (!WorksByLane(operation) || (cast && cast->kind() == CastKind::BitCast))
    return Arrange(operation, operands, behaviour);
  return ForEachLane(*operation.result(0), operands, [&](const Type &type, const Scalars &lane) {
    return ComputeLane(operation, type, lane, flags, behaviour);
  });
}

} // namespace jlm::solver
