#include "jlm/llvm/ir/operators/Load.hpp"

#include "jlm/llvm/ir/operators/Access.hpp"

namespace jlm::llvm {

LoadOperation::LoadOperation(Types operandTypes, Types resultTypes, size_t numMemoryStates,
                             size_t alignment)
    : SimpleOperation(std::move(operandTypes), std::move(resultTypes)),
      numMemoryStates_(numMemoryStates), alignment_(alignment) {
  CheckAccess("load", GetLoadedType(), alignment);
}

Node::OutputIteratorRange LoadOperation::MemoryStateOutputs(const SimpleNode &node) {
  return {node, node.noutputs() - NumMemoryStateInputs(node), node.noutputs()};
}

Input &LoadOperation::MapMemoryStateOutputToInput(const Output &output) {
  return CheckedStateInputOf<LoadOperation>(output);
}

LoadNonVolatileOperation::LoadNonVolatileOperation(TypePtr loadedType, size_t numMemoryStates,
                                                   size_t alignment, uint32_t addressSpace)
    : Declared(States::Memory(numMemoryStates).After({PointerTypeIn(addressSpace)}),
               States::Memory(numMemoryStates).After({std::move(loadedType)}), numMemoryStates,
               alignment) {}

Outputs LoadNonVolatileOperation::Create(Output *address, const Outputs &memoryStates,
                                         const TypePtr &loadedType, size_t alignment) {
  if (!address)
    throw rvsdg::Error("load: expected an address, but got a null pointer");
  return CreateNode(*address, memoryStates, loadedType, alignment).Results();
}

SimpleNode &LoadNonVolatileOperation::CreateNode(Output &address, const Outputs &memoryStates,
                                                 const TypePtr &loadedType, size_t alignment) {
  const LoadNonVolatileOperation operation(loadedType, memoryStates.size(), alignment,
                                           AddressSpaceOf(address.type()));
  return SimpleNode::Create(address.region(), operation, Concat({&address}, memoryStates));
}

std::unique_ptr<ThreeAddressCode> LoadNonVolatileOperation::Create(const Variable *target,
                                                                   const Variable *address,
                                                                   const Variable *state,
                                                                   size_t alignment) {
  const LoadNonVolatileOperation operation(CheckedTypeOf(target, "load").shared(), 1, alignment,
                                           AddressSpaceOf(CheckedTypeOf(address, "load")));
  return std::make_unique<ThreeAddressCode>(operation, Variables{address, state},
                                            Variables{target, state});
}

LoadNonVolatileOperation LoadNonVolatileOperation::WithStates(size_t count) const {
  return {result(0), count, GetAlignment(), AddressSpaceOf(*argument(0))};
}

std::string LoadNonVolatileOperation::debug_string() const {
  return "load align " + std::to_string(GetAlignment());
}

LoadVolatileOperation::LoadVolatileOperation(TypePtr loadedType, size_t numMemoryStates,
                                             size_t alignment, uint32_t addressSpace)
    : Declared(States{true, numMemoryStates}.After({PointerTypeIn(addressSpace)}),
               States{true, numMemoryStates}.After({std::move(loadedType)}), numMemoryStates,
               alignment) {}

SimpleNode &LoadVolatileOperation::CreateNode(Output &address, Output &ioState,
                                              const Outputs &memoryStates,
                                              const TypePtr &loadedType, size_t alignment) {
  const LoadVolatileOperation operation(loadedType, memoryStates.size(), alignment,
                                        AddressSpaceOf(address.type()));
  return SimpleNode::Create(address.region(), operation,
                            Concat({&address, &ioState}, memoryStates));
}

std::string LoadVolatileOperation::debug_string() const {
  return "load volatile align " + std::to_string(GetAlignment());
}

} // namespace jlm::llvm
