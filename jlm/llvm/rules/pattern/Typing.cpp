// The types of terms.

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/IntegerIntrinsics.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "jlm/llvm/rules/pattern/Terms.hpp"

namespace jlm::llvm::pattern {
namespace {

bool HaveOneShape(const Type &a, const Type &b) {
  const auto *first = As<VectorType>(a);
  const auto *second = As<VectorType>(b);
  return first && second ? first->length() == second->length() : !first && !second;
}

bool IsOnIntegers(const Type &type) {
  return Is<IntegerType>(LaneTypeOf(type));
}

bool IsOnFloats(const Type &type) {
  return Is<FloatType>(LaneTypeOf(type));
}

bool IsTruth(const Type &type) {
  return &LaneTypeOf(type) == &BoolType();
}

/// That of a comparison of literals and widths.
const Type &DefaultType() {
  static const Type &type = *IntegerType::Create(64);
  return type;
}

} // namespace

bool IsOffsetFor(const Type &offset, const Type &pointer, const Region &region) {
  const auto *integer = As<IntegerType>(offset);
  const auto *address = As<PointerType>(pointer);
  return integer && address &&
         integer->bits() == LayoutOf(region).IndexBits(address->address_space());
}

bool IsLaneWiseCast(CastKind kind, const Type &from, const Type &to, const Region &region) {
  using enum CastKind;
  const Type &source = LaneTypeOf(from);
  const Type &target = LaneTypeOf(to);
  const auto keepsAllBits = [&](const Type &integer, const Type &pointer) {
    // Another address space may have pointers whose bits mean something else.
    return IsOffsetFor(integer, pointer, region) && &pointer == PointerTypeIn(0).get() &&
           LayoutOf(region).PointerBits(0) == BitsOfNumber(integer);
  };
  const auto isNumber = [](const Type &type) { return IsOnIntegers(type) || IsOnFloats(type); };
  if (!HaveOneShape(from, to))
    return false;
  if (kind == PtrToInt || kind == IntToPtr)
    return kind == PtrToInt ? keepsAllBits(target, source) : keepsAllBits(source, target);
  if (!isNumber(source) || !isNumber(target))
    return false;
  const auto order = BitsOfNumber(source) <=> BitsOfNumber(target);
  const bool takesFloat = IsOnFloats(source);
  const bool givesFloat = IsOnFloats(target);
  switch (kind) {
  case Trunc: return !takesFloat && !givesFloat && order > 0;
  case ZExt:
  case SExt: return !takesFloat && !givesFloat && order < 0;
  case FPTrunc: return takesFloat && givesFloat && order > 0;
  case FPExt: return takesFloat && givesFloat && order < 0;
  case FPToUI:
  case FPToSI: return takesFloat && !givesFloat;
  case UIToFP:
  case SIToFP: return !takesFloat && givesFloat;
  default: return kind == BitCast && order == 0 && &source != &target;
  }
}

bool OperationFits(const Pattern &term, const Type &first, const Type &type, const Region &region) {
  switch (term.kind) {
  case Kind::Binary:
    return TakesFloats(BinaryKind(term.code)) ? IsOnFloats(type) : IsOnIntegers(type);
  case Kind::Compare:
    return IsTruth(type) && HaveOneShape(first, type) &&
           (llvm::IsOnFloats(Relation(term.code)) ? IsOnFloats(first)
                                                  : IsOnIntegers(first) || Accepts(p, first));
  case Kind::Cast:
    return &first == &type || IsLaneWiseCast(CastKind(term.code), first, type, region);
  case Kind::Resize: return IsOnIntegers(first) && IsOnIntegers(type) && HaveOneShape(first, type);
  case Kind::Select: return IsTruth(first) && (!Is<VectorType>(first) || HaveOneShape(first, type));
  case Kind::Negate: return IsOnFloats(type);
  case Kind::Gep: return Is<PointerType>(type);
  case Kind::Freeze: return true;
  default: break;
  }
  // An intrinsic needs a module to be declared in.
  if (!Is<Module>(region.graph()) || !HaveOneShape(first, type))
    return false;
  if (term.kind == Kind::Checked)
    return IsOnIntegers(first) && (!ChangesType(term) || IsTruth(type));
  if (!meaning::IsIntegerIntrinsic(Builtin(term.code)))
    return IsOnFloats(first) && IsOnFloats(type);
  const uint32_t width =
      IsOnIntegers(first) && IsOnIntegers(type) ? BitsOfNumber(LaneTypeOf(type)) : 0;
  return width > (ChangesType(term) ? 1 : 0) &&
         (Builtin(term.code) != Builtin::ByteSwap || width % 16 == 0);
}

const Type &Terms::TypeOfName(int name) const {
  const Type &type = match_.slot(name)->type();
  return isOneLane_ ? LaneTypeOf(type) : type;
}

const Type *Terms::FirstTypeAmong(std::span<const Pattern> terms) const {
  for (const Pattern &term : terms) {
    if (const Type *type = TypeOf(term))
      return type;
  }
  return nullptr;
}

const Type *Terms::TypeOf(const Pattern &term) const {
  if (term.typeName != Pattern::NoName)
    return &TypeOfName(term.typeName);
  const std::span<const Pattern> operands = term.operands;
  switch (term.kind) {
  case Kind::Name: return &TypeOfName(term.name);
  case Kind::Question:
    if (Question(term.code) >= Question::IsNonNull)
      return &BoolType();
    return Question(term.code) == Question::Width ? nullptr : &TypeOfName(term.name);
  case Kind::Select: return FirstTypeAmong(operands.last(2));
  case Kind::Gep: return TypeOf(operands[0]);
  default: break;
  }
  if (term.kind == Kind::Compare || (term.kind == Kind::Checked && ChangesType(term))) {
    const Type *compared = FirstTypeAmong(operands);
    return compared && Is<VectorType>(*compared) ? WithShapeOf(*compared, BoolType()).get()
                                                 : &BoolType();
  }
  return ChangesType(term) ? nullptr : FirstTypeAmong(operands);
}

const Type &Terms::TypeOfOperand(const Pattern &term, size_t index, const Type &result) const {
  if (IsPoisonFlag(term, index))
    return BoolType();
  if (term.kind == Kind::Select && index == 0) {
    const Type *own = TypeOf(term.operands[0]);
    return own ? *own : BoolType();
  }
  const Type *own = nullptr;
  if (ChangesType(term))
    own = FirstTypeAmong(term.operands);
  else if (term.kind != Kind::Gep || index == 0)
    return result;
  else if (const auto *pointer = As<PointerType>(result))
    return *IntegerType::Create(LayoutOf(region_).IndexBits(pointer->address_space()));
  return own ? *own : DefaultType();
}

bool Terms::Fits(const Pattern &term, const Type &type) const {
  if (const Type *own =
          term.operands.empty() || term.typeName != Pattern::NoName ? TypeOf(term) : nullptr;
      own && own != &type)
    return false;
  switch (term.kind) {
  case Kind::Name:
  case Kind::Poison: return true;
  case Kind::Null: return Accepts(p, type);
  case Kind::Computed: return Is<IntegerType>(type);
  case Kind::FloatLiteral: return IsOnFloats(type);
  case Kind::Literal:
  case Kind::SignBit: return IsOnIntegers(type);
  case Kind::Question:
    return Question(term.code) == Question::Width
               ? IsOnIntegers(type) && Evaluate(term, type).has_value()
               : IsOnIntegers(type) && (IsTruth(type) || IsOnIntegers(TypeOfName(term.name)));
  default: break;
  }
  for (size_t i = 0; i < term.operands.size(); ++i) {
    if (!Fits(term.operands[i], TypeOfOperand(term, i, type)))
      return false;
  }
  if (term.kind == Kind::Gep && !unknowns_ &&
      !Evaluate(term.operands[2], TypeOfOperand(term, 2, type)))
    return false;
  return OperationFits(term, TypeOfOperand(term, 0, type), type, region_);
}

} // namespace jlm::llvm::pattern
