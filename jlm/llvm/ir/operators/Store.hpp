#pragma once

/// \file
/// Plain and volatile stores, and the rules on them.

#include "jlm/llvm/ir/ThreeAddressCode.hpp"
#include "jlm/llvm/ir/operators/States.hpp"

namespace jlm::llvm {

/// Writes a value to memory. Operands: the address, the value, and the states. Results: the states.
class StoreOperation : public rvsdg::SimpleOperation {
public:
  size_t GetAlignment() const { return alignment_; }
  const rvsdg::Type &GetStoredType() const { return *argument(1); }
  size_t NumMemoryStates() const { return numMemoryStates_; }

  static rvsdg::Input &AddressInput(const rvsdg::Node &node) { return node.input(0); }
  static rvsdg::Input &StoredValueInput(const rvsdg::Node &node) { return node.input(1); }
  static rvsdg::Node::OutputIteratorRange MemoryStateOutputs(const rvsdg::SimpleNode &node);
  /// The memory state operand that a memory state result continues.
  static rvsdg::Input &MapMemoryStateOutputToInput(const rvsdg::Output &output);

protected:
  /// Throws if the stored value is a state.
  StoreOperation(Types operandTypes, Types resultTypes, size_t numMemoryStates, size_t alignment);

private:
  size_t numMemoryStates_;
  size_t alignment_;
};

/// A plain store.
///
/// The factories make exactly the node asked for, and throw an `rvsdg::Error` if the operands do
/// not fit. Each rule gives one replacement for each of the store's results, or gives nothing and
/// has changed nothing.
class StoreNonVolatileOperation final : public Declared<StoreNonVolatileOperation, StoreOperation> {
public:
  StoreNonVolatileOperation(std::shared_ptr<const rvsdg::Type> storedType, size_t numMemoryStates,
                            size_t alignment, uint32_t addressSpace = 0);

  static Outputs Create(rvsdg::Output *address, rvsdg::Output *value, const Outputs &memoryStates,
                        size_t alignment);
  static rvsdg::SimpleNode &CreateNode(rvsdg::Output &address, rvsdg::Output &value,
                                       const Outputs &memoryStates, size_t alignment);
  static Outputs Create(rvsdg::Region &region, std::unique_ptr<StoreNonVolatileOperation> operation,
                        const Outputs &operands);
  static rvsdg::SimpleNode &CreateNode(rvsdg::Region &region,
                                       std::unique_ptr<StoreNonVolatileOperation> operation,
                                       const Outputs &operands);
  /// For the three-address builder: `state = store address value state`.
  static std::unique_ptr<ThreeAddressCode> Create(const Variable *address, const Variable *value,
                                                  const Variable *state, size_t alignment);

  /// `store a v (merge s1…sM)  =>  merge (store a v s1…sM)`, up to `MaxStatesPerAccess` states.
  static std::optional<Outputs> NormalizeStoreMux(const StoreNonVolatileOperation &operation,
                                                  const Outputs &operands);
  /// `store a w (store a v s)  =>  store a w s`, if nothing else sees the first store and the
  /// second writes at least as many bytes.
  static std::optional<Outputs> NormalizeStoreStore(const StoreNonVolatileOperation &operation,
                                                    const Outputs &operands);
  /// A store to an alloca that has the alloca's fresh state to itself needs no other state.
  static std::optional<Outputs> NormalizeStoreAlloca(const StoreNonVolatileOperation &operation,
                                                     const Outputs &operands);
  /// `store a v s s  =>  store a v s`
  static std::optional<Outputs> NormalizeDuplicateStates(const StoreNonVolatileOperation &operation,
                                                         const Outputs &operands);
  /// `store (iobarrier a io) v s  =>  store a v s`, if the access lies within an alloca.
  static std::optional<Outputs>
  NormalizeIOBarrierAllocaAddress(const StoreNonVolatileOperation &operation,
                                  const Outputs &operands);
  /// A store that is the only use of an alloca's address disappears.
  static std::optional<Outputs>
  normalizeStoreAllocaSingleUser(const StoreNonVolatileOperation &operation,
                                 const Outputs &operands);

  /// The same store with another number of memory states.
  StoreNonVolatileOperation WithStates(size_t count) const;

  std::string debug_string() const override;
  auto Key() const { return std::tuple(GetAlignment()); }
};

/// A store that no rule removes, merges or reorders. It also takes and gives the I/O state.
class StoreVolatileOperation final : public Declared<StoreVolatileOperation, StoreOperation> {
public:
  StoreVolatileOperation(std::shared_ptr<const rvsdg::Type> storedType, size_t numMemoryStates,
                         size_t alignment, uint32_t addressSpace = 0);

  static rvsdg::SimpleNode &CreateNode(rvsdg::Output &address, rvsdg::Output &value,
                                       rvsdg::Output &ioState, const Outputs &memoryStates,
                                       size_t alignment);

  static rvsdg::Input &IOStateInput(const rvsdg::Node &node) { return node.input(2); }
  static rvsdg::Output &IOStateOutput(const rvsdg::Node &node) { return node.output(0); }

  std::string debug_string() const override;
  auto Key() const { return std::tuple(GetAlignment()); }
};

} // namespace jlm::llvm
