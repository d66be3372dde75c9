#include "jlm/llvm/ir/operators/Store.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Access.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::llvm {
namespace {

/// The operands of a plain store, by name.
struct StoreOperands {
  explicit StoreOperands(const Outputs &operands)
      : address(*operands.at(0)), value(*operands.at(1)), states(std::span(operands).subspan(2)) {}

  Output &address;
  Output &value;
  rvsdg::OutputSpan states;
};

/// Whether the value has no user but one input of the store with these operands.
bool IsUsedOnlyBy(const Output &value, const Outputs &store) {
  if (std::ranges::count(store, &value) != 1)
    return false;
  const Input *user = value.OnlyUser();
  return user ? Is<StoreNonVolatileOperation>(user->node()) && user->node()->Operands() == store
              : !value.HasUsers();
}

} // namespace

StoreOperation::StoreOperation(Types operandTypes, Types resultTypes, size_t numMemoryStates,
                               size_t alignment)
    : SimpleOperation(std::move(operandTypes), std::move(resultTypes)),
      numMemoryStates_(numMemoryStates), alignment_(alignment) {
  CheckAccess("store", GetStoredType(), alignment);
}

Node::OutputIteratorRange StoreOperation::MemoryStateOutputs(const SimpleNode &node) {
  return {node, node.noutputs() - NumMemoryStateInputs(node), node.noutputs()};
}

Input &StoreOperation::MapMemoryStateOutputToInput(const Output &output) {
  return CheckedStateInputOf<StoreOperation>(output);
}

StoreNonVolatileOperation::StoreNonVolatileOperation(std::shared_ptr<const Type> storedType,
                                                     size_t numMemoryStates, size_t alignment,
                                                     uint32_t addressSpace)
    : Declared(States::Memory(numMemoryStates)
                   .After({PointerTypeIn(addressSpace), std::move(storedType)}),
               States::Memory(numMemoryStates).After({}), numMemoryStates, alignment) {}

Outputs StoreNonVolatileOperation::Create(Output *address, Output *value,
                                          const Outputs &memoryStates, size_t alignment) {
  if (!address || !value)
    throw rvsdg::Error("store: expected an address and a value, but got a null pointer");
  return CreateNode(*address, *value, memoryStates, alignment).Results();
}

SimpleNode &StoreNonVolatileOperation::CreateNode(Output &address, Output &value,
                                                  const Outputs &memoryStates, size_t alignment) {
  const StoreNonVolatileOperation operation(value.type().shared(), memoryStates.size(), alignment,
                                            AddressSpaceOf(address.type()));
  return SimpleNode::Create(address.region(), operation, Concat({&address, &value}, memoryStates));
}

Outputs StoreNonVolatileOperation::Create(Region &region,
                                          std::unique_ptr<StoreNonVolatileOperation> operation,
                                          const Outputs &operands) {
  return CreateNode(region, std::move(operation), operands).Results();
}

SimpleNode &StoreNonVolatileOperation::CreateNode(
    Region &region, std::unique_ptr<StoreNonVolatileOperation> operation, const Outputs &operands) {
  if (!operation)
    throw rvsdg::Error("store: expected an operation, but got a null pointer");
  return SimpleNode::Create(region, *operation, operands);
}

std::unique_ptr<ThreeAddressCode> StoreNonVolatileOperation::Create(const Variable *address,
                                                                    const Variable *value,
                                                                    const Variable *state,
                                                                    size_t alignment) {
  const StoreNonVolatileOperation operation(CheckedTypeOf(value, "store").shared(), 1, alignment,
                                            AddressSpaceOf(CheckedTypeOf(address, "store")));
  return std::make_unique<ThreeAddressCode>(operation, Variables{address, value, state},
                                            Variables{state});
}

StoreNonVolatileOperation StoreNonVolatileOperation::WithStates(size_t count) const {
  return {argument(1), count, GetAlignment(), AddressSpaceOf(*argument(0))};
}

std::string StoreNonVolatileOperation::debug_string() const {
  return "store align " + std::to_string(GetAlignment());
}

std::optional<Outputs>
StoreNonVolatileOperation::NormalizeStoreMux(const StoreNonVolatileOperation &operation,
                                             const Outputs &operands) {
  return PassMerges({operation, operands});
}

std::optional<Outputs>
StoreNonVolatileOperation::NormalizeStoreStore(const StoreNonVolatileOperation &operation,
                                               const Outputs &operands) {
  const StoreOperands second(operands);
  const Node *first = second.states.empty() ? nullptr : second.states[0]->node();
  const auto *firstOperation = As<StoreNonVolatileOperation>(first);
  if (!firstOperation || first->noutputs() != second.states.size() ||
      !IsSameAddress(AddressInput(*first).origin(), second.address))
    return std::nullopt;

  const DataLayout &layout = LayoutOf(first->region());
  const auto firstSize = layout.StoreSize(firstOperation->GetStoredType());
  const bool isCovered = &firstOperation->GetStoredType() == &operation.GetStoredType() ||
                         (firstSize && layout.StoreSize(operation.GetStoredType()) >= firstSize);
  if (!isCovered)
    return std::nullopt;

  Outputs bypassing{&second.address, &second.value};
  for (const Output *state : second.states) {
    if (state->node() != first || !IsUsedOnlyBy(*state, operands))
      return std::nullopt;
    bypassing.push_back(&StateInputOf(*state).origin());
  }
  return SimpleNode::Create(first->region(), operation, bypassing).Results();
}

std::optional<Outputs>
StoreNonVolatileOperation::NormalizeStoreAlloca(const StoreNonVolatileOperation &operation,
                                                const Outputs &operands) {
  Node *alloca = StoreOperands(operands).address.node();
  if (!Is<AllocaOperation>(alloca) || !IsUsedOnlyBy(AllocaOperation::State(*alloca), operands))
    return std::nullopt;
  return KeepOnlyStates({operation, operands},
                        [&](Output &state) { return state.node() == alloca; });
}

std::optional<Outputs>
StoreNonVolatileOperation::NormalizeDuplicateStates(const StoreNonVolatileOperation &operation,
                                                    const Outputs &operands) {
  return DropDuplicateStates({operation, operands});
}

std::optional<Outputs> StoreNonVolatileOperation::NormalizeIOBarrierAllocaAddress(
    const StoreNonVolatileOperation &operation, const Outputs &operands) {
  return BypassBarrierWithinAlloca(operation, operands, operation.GetStoredType());
}

std::optional<Outputs> StoreNonVolatileOperation::normalizeStoreAllocaSingleUser(
    const StoreNonVolatileOperation & /*operation*/, const Outputs &operands) {
  const StoreOperands store(operands);
  if (!Is<AllocaOperation>(store.address.node()) || !IsUsedOnlyBy(store.address, operands))
    return std::nullopt;
  return Outputs(store.states.begin(), store.states.end());
}

StoreVolatileOperation::StoreVolatileOperation(std::shared_ptr<const Type> storedType,
                                               size_t numMemoryStates, size_t alignment,
                                               uint32_t addressSpace)
    : Declared(
          States{true, numMemoryStates}.After({PointerTypeIn(addressSpace), std::move(storedType)}),
          States{true, numMemoryStates}.After({}), numMemoryStates, alignment) {}

SimpleNode &StoreVolatileOperation::CreateNode(Output &address, Output &value, Output &ioState,
                                               const Outputs &memoryStates, size_t alignment) {
  const StoreVolatileOperation operation(value.type().shared(), memoryStates.size(), alignment,
                                         AddressSpaceOf(address.type()));
  return SimpleNode::Create(address.region(), operation,
                            Concat({&address, &value, &ioState}, memoryStates));
}

std::string StoreVolatileOperation::debug_string() const {
  return "store volatile align " + std::to_string(GetAlignment());
}

} // namespace jlm::llvm
