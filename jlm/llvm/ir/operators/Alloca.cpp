#include "jlm/llvm/ir/operators/Alloca.hpp"

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"

namespace jlm::llvm {

std::string StackObject::Describe() const {
  return type->debug_string() + " align " + std::to_string(alignment);
}

AllocaOperation::AllocaOperation(StackObject object, const Type &countType)
    : Declared({countType.shared()},
               {PointerTypeIn(object.addressSpace), MemoryStateType::Create()}),
      object_(std::move(object)) {
  object_.type = Intern(object_.type);
}

Outputs AllocaOperation::Create(const TypePtr &type, Output &count, size_t alignment) {
  const AllocaOperation operation({type, alignment}, count.type());
  return SimpleNode::Create(count.region(), operation, {&count}).Results();
}

std::optional<uint64_t> AllocaOperation::Size(const Node &node) {
  const APInt *count = IntegerValueOf(Count(node));
  const auto stride = LayoutOf(node.region()).Stride(*As<AllocaOperation>(&node)->object().type);
  if (!count || !stride)
    return std::nullopt;
  return ::llvm::SaturatingMultiply(count->getLimitedValue(), *stride);
}

DynamicAllocaOperation::DynamicAllocaOperation(StackObject object, const Type &countType)
    : Declared(States::All().After({countType.shared()}),
               States::All().After({PointerTypeIn(object.addressSpace)})),
      object_(std::move(object)) {
  object_.type = Intern(object_.type);
}

} // namespace jlm::llvm
