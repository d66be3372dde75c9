#pragma once

/// \file
/// What keeps an operation that may trap in its place.

#include "jlm/llvm/ir/Types.hpp"

namespace jlm::llvm {

/// Gives its value, but not before the I/O state exists. That keeps a division or an access that
/// may trap behind a call that may not return. It produces no code.
class IOBarrierOperation final : public Declared<IOBarrierOperation> {
public:
  explicit IOBarrierOperation(const Type &type)
      : Declared({type.shared(), IOStateType::Create()}, {type.shared()}) {}

  static Output &Create(Output &value, Output &ioState) {
    return CreateValue(value.region(), IOBarrierOperation(value.type()), {&value, &ioState});
  }

  static Input &ValueInput(const Node &node) { return node.input(0); }
  static Input &IOStateInput(const Node &node) { return node.input(1); }

  std::string debug_string() const override { return "iobarrier"; }
};

/// Where `value` comes from, through all routing and barriers. Good for asking what a value is, and
/// not for using it in place of `value`.
Output &TraceThroughBarriers(Output &value);

/// Whether no operation can trap on the value, so that it needs no barrier.
bool IsSafeAnywhere(Output &value);

} // namespace jlm::llvm
