#include "transforms/vectorize/Narrower.hpp"

#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "transforms/values/Clamps.hpp"
#include "transforms/vectorize/Widener.hpp"

#include <bit>

namespace jlm::transforms::vectors {
namespace {

using enum BinaryKind;

/// Enough for the weighted sum of a 3 by 3 filter.
constexpr size_t MaxValuesBounded = 64;

/// Adding lanes up takes about as long as four vector additions.
constexpr uint32_t MinNarrowingOfSum = 4;

uint32_t BitsOf(const Output &value) {
  return As<IntegerType>(value.type())->bits();
}

uint32_t LaneBitsFor(uint64_t bits) {
  return std::bit_ceil(std::max<uint64_t>(bits, 8));
}

/// The lane that holds all of the operands, in that reading of their bits.
uint32_t LaneBitsFor(const Outputs &operands, bool isSigned) {
  uint32_t bits = 0;
  for (Output *operand : operands) {
    const IntegerFacts facts = IntegerFacts::Of(*operand, MaxValuesBounded);
    bits = std::max(bits, isSigned ? std::max(facts.SignedMin().getSignificantBits(),
                                              facts.SignedMax().getSignificantBits())
                                   : facts.UnsignedMax().getActiveBits());
  }
  return LaneBitsFor(bits);
}

bool IsAmong(const LaneOperation &operation, std::initializer_list<LaneOperation> candidates) {
  return ::llvm::is_contained(candidates, operation);
}

/// The amount of a shift, if that is a constant below `limit`.
std::optional<uint64_t> AmountOf(const Node &shift, uint32_t limit) {
  const APInt *amount = IntegerValueOf(BinaryOperation::Right(shift));
  return amount && amount->ult(limit) ? amount->tryZExtValue() : std::nullopt;
}

} // namespace

Recipe *Narrower::Replace(const Node &node, const LaneOperation &operation) {
  if (operation == CastKind::Trunc && BitsOf(node.output(0)) == LaneBitsFor(BitsOf(node.output(0))))
    return &Low(node.operand(0), BitsOf(node.output(0)));
  const auto *compare = As<CompareOperation>(&node);
  return isEnabled_ && compare && Is<IntegerType>(node.operand(0).type())
             ? Compare(node, compare->relation())
             : nullptr;
}

std::optional<uint32_t> Narrower::BitsOfSum(Output &term) {
  const uint32_t bits =
      LaneBitsFor((IntegerFacts::Of(term, MaxValuesBounded).UnsignedMax().zext(128) *
                   widener_.draft().shape.lanes())
                      .getActiveBits());
  if (!isEnabled_ || bits * MinNarrowingOfSum > BitsOf(term))
    return std::nullopt;
  hasNarrowed_ = true;
  return bits;
}

Recipe *Narrower::Saturate(Output &value, uint32_t bits) {
  const Clamp clamp = Clamp::Of(value);
  Output &result = widener_.body().Resolve(*clamp.value);
  const bool isSum = AsBinary(result, Add) != nullptr;
  if (&result == &value || BitsOf(result) != BitsOf(value) || BitsOf(value) < bits + 2 ||
      (!isSum && !AsBinary(result, Sub)))
    return nullptr;
  const Node &node = *result.node();
  const IntegerFacts facts = IntegerFacts::Of(result, MaxValuesBounded);
  for (const bool isSigned : {false, true}) {
    const uint32_t wide = BitsOf(value);
    const Clamp range{
        &result, isSigned ? APInt::getSignedMinValue(bits).sext(wide) : APInt::getZero(wide),
        (isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits)).zext(wide)};
    if (LaneBitsFor(node.Operands(), isSigned) <= bits &&
        clamp(facts.SignedMin()) == range(facts.SignedMin()) &&
        clamp(facts.SignedMax()) == range(facts.SignedMax()))
      return &Apply(node,
                    isSigned ? (isSum ? Builtin::SAddSat : Builtin::SSubSat)
                             : (isSum ? Builtin::UAddSat : Builtin::USubSat),
                    bits);
  }
  return nullptr;
}

Recipe *Narrower::Compare(const Node &node, Relation relation) {
  const uint32_t asSigned = LaneBitsFor(node.Operands(), true);
  const uint32_t asUnsigned = LaneBitsFor(node.Operands(), false);
  const uint32_t bits = std::min(asSigned, asUnsigned);
  if (bits >= BitsOf(node.operand(0)))
    return nullptr;
  hasNarrowed_ = true;
  // Extending the sign keeps both orders. Extending with zeros makes both the unsigned one.
  return &widener_.draft().Compare(bits == asSigned ? relation : WithSign(relation, false),
                                   Low(node.operand(0), bits), Low(node.operand(1), bits));
}

Recipe &Narrower::Low(Output &routed, uint32_t bits) {
  Output &value = widener_.body().Resolve(routed);
  Draft &draft = widener_.draft();
  if (bits == BitsOf(value))
    return widener_.Of(value);
  if (const APInt *constant = IntegerValueOf(value))
    return draft.Constant(constant->trunc(bits));
  return Remembered(lows_, {&value, bits}, [&]() -> Recipe & {
    if (const AffineValue *induction = widener_.body().InductionOf(value))
      return widener_.Induction(*induction, IntegerOf(bits));
    Recipe *low = isEnabled_ && widener_.body().IsVarying(value) && !widener_.IsOffered(value)
                      ? LowOfOperation(value, bits)
                      : nullptr;
    hasNarrowed_ |= low != nullptr;
    return low ? *low : draft.Resize(CastKind::Trunc, widener_.Of(value), IntegerOf(bits));
  });
}

Recipe *Narrower::LowOfOperation(Output &value, uint32_t bits) {
  if (Recipe *saturated = Saturate(value, bits))
    return saturated;
  Node *node = value.node();
  if (Is<rvsdg::GammaNode>(node) || Is<SelectOperation>(node))
    return &widener_.Choose(value, [&](Output &arm) -> Recipe & { return Low(arm, bits); });
  const auto operation = LaneOperation::Of(node);
  if (!operation)
    return nullptr;
  if (IsAmong(*operation, {CastKind::Trunc, CastKind::ZExt, CastKind::SExt})) {
    Output &source = node->operand(0);
    return BitsOf(source) >= bits
               ? &Low(source, bits)
               : &widener_.draft().Compute(*operation, IntegerOf(bits), {&widener_.Of(source)});
  }
  if (IsAmong(*operation, {Add, Sub, Mul, And, Or, Xor}) ||
      (operation == Shl && AmountOf(*node, bits)))
    return &Apply(*node, *operation, bits);
  return LowOfExact(*node, *operation, bits);
}

Recipe *Narrower::LowOfExact(const Node &node, const LaneOperation &operation, uint32_t bits) {
  const bool isSigned =
      IsAmong(operation, {AShr, SDiv, SRem, Builtin::SMin, Builtin::SMax, Builtin::Abs});
  if (MayTrap(&node) ||
      (!isSigned && !IsAmong(operation, {LShr, UDiv, URem, Builtin::UMin, Builtin::UMax})))
    return nullptr;
  const uint32_t original = BitsOf(node.output(0));
  Outputs operands = operation.OperandsOf(node);
  if (operation.MayTrap())
    operands[1] = &widener_.body().Resolve(*operands[1]);
  uint32_t needed = LaneBitsFor(operands, isSigned);
  if (operation == LShr || operation == AShr) {
    const auto amount = AmountOf(node, original);
    if (!amount)
      return nullptr;
    // The bits above those that are shifted into the result do not matter.
    needed = std::min(std::max(needed, LaneBitsFor(*amount + 1)), LaneBitsFor(bits + *amount));
  }
  if (needed >= original)
    return nullptr;
  const bool extendsSign = isSigned && operation != Builtin::Abs;
  return &widener_.draft().Resize(extendsSign ? CastKind::SExt : CastKind::ZExt,
                                  Apply(node, operation, needed), IntegerOf(bits));
}

Recipe &Narrower::Apply(const Node &node, const LaneOperation &operation, uint32_t bits) {
  Recipes operands;
  for (Output *source : LaneOperation::Of(&node).value().OperandsOf(node))
    operands.push_back(&Low(*source, bits));
  return widener_.draft().Compute(operation, IntegerOf(bits), operands,
                                  {.location = node.annotations.location});
}

} // namespace jlm::transforms::vectors
