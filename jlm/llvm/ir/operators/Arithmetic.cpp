#include "jlm/llvm/ir/operators/Arithmetic.hpp"

#include <array>

namespace jlm::llvm {

using enum BinaryKind;

Output &BinaryOperation::Create(BinaryKind kind, Output &left, Output &right, Flags flags) {
  Output &result = CreateValue(left.region(), BinaryOperation(kind, left.type()), {&left, &right});
  result.node()->annotations.flags = flags;
  return result;
}

bool BinaryOperation::IsCommutative() const {
  return kind_ == Add || kind_ == FAdd || kind_ == Mul || kind_ == FMul || kind_ == And ||
         kind_ == Or || kind_ == Xor;
}

bool BinaryOperation::MayTrap() const {
  return kind_ == UDiv || kind_ == SDiv || kind_ == URem || kind_ == SRem;
}

std::optional<APInt> BinaryOperation::Evaluate(const APInt &left, const APInt &right) const {
  const bool overflows =
      (kind_ == SDiv || kind_ == SRem) && left.isMinSignedValue() && right.isAllOnes();
  const bool shiftsTooFar =
      (kind_ == Shl || kind_ == LShr || kind_ == AShr) && right.uge(left.getBitWidth());
  if ((MayTrap() && right.isZero()) || overflows || shiftsTooFar)
    return std::nullopt;
  switch (kind_) {
  case Add: return left + right;
  case Sub: return left - right;
  case Mul: return left * right;
  case UDiv: return left.udiv(right);
  case SDiv: return left.sdiv(right);
  case URem: return left.urem(right);
  case SRem: return left.srem(right);
  case Shl: return left.shl(right);
  case LShr: return left.lshr(right);
  case AShr: return left.ashr(right);
  case And: return left & right;
  case Or: return left | right;
  case Xor: return left ^ right;
  default: return std::nullopt;
  }
}

APFloat BinaryOperation::Evaluate(APFloat left, const APFloat &right) const {
  switch (kind_) {
  case FAdd: return left + right;
  case FSub: return left - right;
  case FMul: return left * right;
  case FDiv: return left / right;
  default: left.mod(right); return left;
  }
}

std::string BinaryOperation::debug_string() const {
  constexpr std::array names{"add",  "fadd", "sub",  "fsub", "mul",  "fmul", "udiv", "sdiv", "fdiv",
                             "urem", "srem", "frem", "shl",  "lshr", "ashr", "and",  "or",   "xor"};
  return names[variant()];
}

Output &SelectOperation::Create(Output &condition, Output &ifTrue, Output &ifFalse) {
  return CreateValue(condition.region(), SelectOperation(condition.type(), ifTrue.type()),
                     {&condition, &ifTrue, &ifFalse});
}

} // namespace jlm::llvm
