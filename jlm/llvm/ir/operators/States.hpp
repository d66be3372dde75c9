#pragma once

/// \file
/// Every operation with effects follows one convention: its last operands and results are the I/O
/// state, if it takes that, and then its memory states. State result i continues state operand i.

#include "jlm/llvm/ir/Types.hpp"

namespace jlm::llvm {

/// Which states an operation takes and gives.
struct States {
  bool hasIO;
  size_t numMemoryStates;

  static constexpr States All() { return {true, 1}; }
  static constexpr States Memory(size_t count) { return {false, count}; }

  /// `values`, and then these states.
  Types After(Types values) const;
};

/// The number of memory states at the end of a simple node's operands.
size_t NumMemoryStateInputs(const Node &node);

/// The memory states among the operands of a simple node.
inline Node::InputIteratorRange MemoryStateInputs(const Node &node) {
  return {node, node.ninputs() - NumMemoryStateInputs(node), node.ninputs()};
}

/// The state operand that a state result continues.
inline Input &StateInputOf(const Output &state) {
  const Node &node = *state.node();
  return node.input(node.ninputs() - (node.noutputs() - state.index()));
}

/// The state result that continues a state operand.
inline Output &StateOutputOf(const Input &state) {
  const Node &node = *state.node();
  return node.output(node.noutputs() - (node.ninputs() - state.index()));
}

/// Hands the users of each state result to its operand, so that nothing waits for the node.
void BypassStates(const Node &node);

} // namespace jlm::llvm
