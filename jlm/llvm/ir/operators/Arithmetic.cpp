#include "jlm/llvm/ir/operators/Arithmetic.hpp"

#include "jlm/llvm/ir/operators/Meaning.hpp"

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
  return meaning::IsDivision(kind_);
}

std::optional<APInt> BinaryOperation::Evaluate(const APInt &left, const APInt &right) const {
  if (!meaning::HasResult(kind_, left, right))
    return std::nullopt;
  return meaning::Compute(kind_, left, right);
}

APFloat BinaryOperation::Evaluate(APFloat left, const APFloat &right) const {
  if (kind_ != FRem)
    return meaning::ComputeFloat(kind_, left, right);
  left.mod(right);
  return left;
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
