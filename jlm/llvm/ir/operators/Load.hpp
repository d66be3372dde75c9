#pragma once

/// \file
/// Plain and volatile loads.

#include "jlm/llvm/ir/ThreeAddressCode.hpp"
#include "jlm/llvm/ir/operators/States.hpp"

namespace jlm::llvm {

/// Reads a value from memory. Operands: the address and the states. Results: the value and the
/// states, so that a later store waits for the load.
class LoadOperation : public rvsdg::SimpleOperation {
public:
  size_t GetAlignment() const { return alignment_; }
  const Type &GetLoadedType() const { return *result(0); }
  size_t NumMemoryStates() const { return numMemoryStates_; }

  static Input &AddressInput(const Node &node) { return node.input(0); }
  static Output &LoadedValueOutput(const Node &node) { return node.output(0); }
  static Node::OutputIteratorRange MemoryStateOutputs(const SimpleNode &node);
  /// The memory state operand that a memory state result continues.
  static Input &MapMemoryStateOutputToInput(const Output &output);

protected:
  /// Throws if the loaded value is a state.
  LoadOperation(Types operandTypes, Types resultTypes, size_t numMemoryStates, size_t alignment);

private:
  size_t numMemoryStates_;
  size_t alignment_;
};

/// A plain load. Its rules are in `rules/LoadRules.cpp`.
class LoadNonVolatileOperation final : public Declared<LoadNonVolatileOperation, LoadOperation> {
public:
  LoadNonVolatileOperation(TypePtr loadedType, size_t numMemoryStates, size_t alignment,
                           uint32_t addressSpace = 0);

  /// Gives the value, and then the states.
  static Outputs Create(Output *address, const Outputs &memoryStates, const TypePtr &loadedType,
                        size_t alignment);
  static SimpleNode &CreateNode(Output &address, const Outputs &memoryStates,
                                const TypePtr &loadedType, size_t alignment);
  /// For the three-address builder: `target, state = load address state`.
  static std::unique_ptr<ThreeAddressCode> Create(const Variable *target, const Variable *address,
                                                  const Variable *state, size_t alignment);

  /// The same load with another number of memory states.
  LoadNonVolatileOperation WithStates(size_t count) const;

  std::string debug_string() const override;
  auto Key() const { return std::tuple(GetAlignment()); }
};

/// A load that no rule removes, merges or reorders. It also takes and gives the I/O state.
class LoadVolatileOperation final : public Declared<LoadVolatileOperation, LoadOperation> {
public:
  LoadVolatileOperation(TypePtr loadedType, size_t numMemoryStates, size_t alignment,
                        uint32_t addressSpace = 0);

  static SimpleNode &CreateNode(Output &address, Output &ioState, const Outputs &memoryStates,
                                const TypePtr &loadedType, size_t alignment);

  static Input &IOStateInput(const Node &node) { return node.input(1); }
  static Output &IOStateOutput(const Node &node) { return node.output(1); }

  std::string debug_string() const override;
  auto Key() const { return std::tuple(GetAlignment()); }
};

} // namespace jlm::llvm
