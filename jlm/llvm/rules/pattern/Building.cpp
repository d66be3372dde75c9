// The nodes for terms.

#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "jlm/llvm/rules/pattern/Terms.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm::pattern {
namespace {

/// A type whose elements are that far apart in an array.
TypePtr ElementWithStride(uint64_t stride, const DataLayout &layout) {
  constexpr uint64_t MaxIntegerBytes = 8;
  if (stride > 0 && stride <= MaxIntegerBytes) {
    if (TypePtr integer = IntegerType::Create(8 * stride); layout.Stride(*integer) == stride)
      return integer;
  }
  return ArrayType::Create(IntegerType::Create(8), stride);
}

Output &CreateChecked(const Pattern &operation, const Outputs &operands) {
  const Type &number = operands[0]->type();
  const auto pair = StructType::Create({number.shared(), WithShapeOf(number, BoolType())});
  Output &both = CreateIntrinsic(InfoOf(Builtin(operation.code)), operands, pair.get());
  return CreateValue(both.region(),
                     ExtractValueOperation(*pair, {static_cast<uint32_t>(operation.literal)}),
                     {&both});
}

Output &CreateWithoutFlags(const Pattern &operation, const Type &type, Outputs operands) {
  Output &first = *operands[0];
  switch (operation.kind) {
  case Kind::Binary:
    return BinaryOperation::Create(BinaryKind(operation.code), first, *operands[1]);
  case Kind::Compare:
    return CompareOperation::Create(Relation(operation.code), first, *operands[1]);
  case Kind::Cast: return CastOperation::Create(CastKind(operation.code), first, type);
  case Kind::Resize: {
    const bool narrows = BitsOfNumber(LaneTypeOf(type)) < BitsOfNumber(LaneTypeOf(first.type()));
    return CastOperation::Create(narrows ? CastKind::Trunc : CastKind(operation.code), first, type);
  }
  case Kind::Select: return SelectOperation::Create(first, *operands[1], *operands[2]);
  case Kind::Negate: return CreateValue(first.region(), NegateOperation(type), {&first});
  case Kind::Freeze: return CreateValue(first.region(), FreezeOperation(type), {&first});
  case Kind::Intrinsic:
    return CreateIntrinsic(InfoOf(Builtin(operation.code)), std::move(operands), &type);
  case Kind::Checked: return CreateChecked(operation, operands);
  default: break;
  }
  const uint64_t stride = IntegerValueOf(*operands[2])->getZExtValue();
  return GetElementPtrOperation::Create(*ElementWithStride(stride, LayoutOf(first.region())),
                                        {&first, operands[1]});
}

} // namespace

Output &CreateOperation(const Pattern &operation, const Type &type, Outputs operands, Flags flags) {
  const Output *first = operands[0];
  if (operation.kind == Kind::Gep && !IntegerValueOf(*operands[2])) {
    // A proof leaves the stride open. The Language Reference gives the product the same flags.
    operands[1] =
        &BinaryOperation::Create(BinaryKind::Mul, *operands[1], *operands[2], flags & (nsw | nuw));
    operands[2] = &IntegerConstantOperation::Create(operands[1]->region(), operands[1]->type(), 1);
  }
  Output &result = CreateWithoutFlags(operation, type, std::move(operands));
  if (&result != first && operation.kind != Kind::Resize)
    result.node()->annotations.flags = flags;
  return result;
}

Output &Terms::Build(const Pattern &term, const Type &type) const {
  // Left unfolded, arithmetic on constants could match the very rule that made it.
  if (const auto bits = Evaluate(term, type))
    return CreateSplat(region_, type, *bits);
  switch (term.kind) {
  case Kind::Name: return RouteTo(region_, *match_.slot(term.name));
  case Kind::Null: return ZeroOperation::Create(region_, type);
  case Kind::Poison: return rvsdg::PoisonOperation::Create(region_, type);
  case Kind::Question: return unknowns_->AnswerTo(term, type);
  default: break;
  }
  Outputs operands;
  for (size_t i = 0; i < term.operands.size(); ++i)
    operands.push_back(&Build(term.operands[i], TypeOfOperand(term, i, type)));
  return CreateOperation(term, type, std::move(operands), FlagsFor(term));
}

} // namespace jlm::llvm::pattern
