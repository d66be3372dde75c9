#pragma once

#include "jlm/llvm/ir/operators/States.hpp"
#include "llvm-frontend/ModuleContext.hpp"
#include "rvsdg/flow/StructuredBuilder.hpp"

namespace jlm::frontend {

using Variable = rvsdg::StructuredBuilder::Variable;
using Lifetime = rvsdg::StructuredBuilder::Lifetime;

/// The lambda that is being filled: where LLVM's values are in it, and the current states.
class FunctionContext {
public:
  FunctionContext(ModuleContext &module, const ir::Function &function);

  ModuleContext &module() const { return module_; }
  rvsdg::LambdaNode &lambda() const { return lambda_; }
  rvsdg::StructuredBuilder &builder() { return builder_; }
  const Type &TypeOf(const ir::Value &value) const { return module_.TypeOf(value); }

  /// The value in the current region. Ask at most once for each of its uses.
  Output &ValueOf(const ir::Value &value);
  void Define(const ir::Value &value, Output &output);
  /// The output that the value was defined as, in whichever region. Null if there is none yet.
  Output *DefinitionOf(const ir::Value &value) const { return values_.lookup(&value).output; }

  /// The value, held back until all that the world can see so far has happened.
  Output &BehindBarrier(Output &value);

  /// Adds a node that takes the operands and then the current states that its operation needs.
  /// The node's states become the current ones.
  SimpleNode &Add(const rvsdg::SimpleOperation &operation, Outputs operands);

  Variable io_state() const { return ioState_; }
  Variable memory_state() const { return memoryState_; }

private:
  struct Slot {
    Output *output = nullptr;
    /// For a value that is needed in other regions.
    std::optional<Variable> variable;
    /// Counted only for a value with a variable.
    size_t numUsesLeft = 0;
  };

  Slot &SlotWithVariable(const ir::Value &value);
  Variable StateVariable(const Type &type) const {
    return Is<IOStateType>(type) ? ioState_ : memoryState_;
  }

  ModuleContext &module_;
  rvsdg::LambdaNode &lambda_;
  rvsdg::StructuredBuilder builder_;
  Variable ioState_;
  Variable memoryState_;
  ir::DenseMap<const ir::Value *, Slot> values_;
};

} // namespace jlm::frontend
