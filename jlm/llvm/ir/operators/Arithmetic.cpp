#include "jlm/llvm/ir/operators/Arithmetic.hpp"

#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

namespace jlm::llvm {

using enum BinaryKind;

Output &BinaryOperation::Create(BinaryKind kind, Output &left, Output &right, Flags flags) {
  Output &result = CreateValue(left.region(), BinaryOperation(kind, left.type()), {&left, &right});
  result.node()->annotations.flags = flags;
  return result;
}

bool BinaryOperation::IsCommutative() const {
  return InfoOf(kind_).Has(trait::Commutative);
}

bool BinaryOperation::MayTrap() const {
  return !InfoOf(kind_).Has(trait::Speculatable);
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
  return std::string(InfoOf(kind_).name);
}

Output &SelectOperation::Create(Output &condition, Output &ifTrue, Output &ifFalse) {
  return CreateValue(condition.region(), SelectOperation(condition.type(), ifTrue.type()),
                     {&condition, &ifTrue, &ifFalse});
}

} // namespace jlm::llvm
