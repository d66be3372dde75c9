#pragma once

#include "llvm-frontend/ControlFlow.hpp"
#include "llvm-frontend/FunctionContext.hpp"
#include "rvsdg/flow/LoopForest.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::frontend {

/// The values that an edge hands to its target: the operands of phis, and the exception that a
/// landing pad receives. Each travels in a variable that the edge writes and the target reads.
class Phis {
public:
  Phis(FunctionContext &context, const ControlFlow &flow, const rvsdg::LoopForest &loops);

  void Send(Vertex source, Vertex target);
  void SendException(const ir::LandingPadInst &pad, Output &exception);
  /// Defines a phi or a landing pad.
  void Receive(const ir::Instruction &receiver);

private:
  struct Copy {
    Vertex source;
    Vertex target;
    Variable variable;
    const ir::Value *value;
  };

  FunctionContext &context_;
  /// Blocks share their variables.
  bool shares_;
  ir::DenseMap<const ir::Instruction *, Variable> variables_;
  /// Sorted by edge.
  std::vector<Copy> copies_;
};

} // namespace jlm::frontend
