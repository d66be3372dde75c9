#pragma once

#include "llvm-backend/ModuleExporter.hpp"
#include "llvm-backend/Threading.hpp"
#include "rvsdg/flow/Dominators.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::backend {

/// Finds LLVM's value for an output in a block of the threaded flow, and so builds the SSA form.
///
/// A variable is looked up backwards from its use, with a phi wherever edges meet (Braun et al.,
/// CC 2013). The search jumps straight to the block where the variable is settled, if it can.
class ValueMap {
public:
  /// `blocks` has LLVM's block for each that is reached. A chain of blocks may share one.
  ValueMap(ModuleExporter &module, const Outline &outline, const ThreadedFlow &flow,
           const std::vector<ir::BasicBlock *> &blocks);

  void Define(const Output &output, ir::Value *value) { values_[output] = value; }

  /// The blocks that dominate `block` must have been emitted.
  ir::Value *At(Output &output, Vertex block) { return Lookup({&Canonical(output)}, block, true); }
  /// The same for a debug record, which must change no code: null unless the value is there anyway.
  ir::Value *Peek(Output &output, Vertex block);
  /// Likewise at the end of part of an edge's path.
  ir::Value *Peek(Output &output, const ThreadedFlow::Edge &edge, size_t pathLength);

  /// Whether the latest lookup made the phi, and made it for this variable.
  bool IsPhiOf(const ir::PHINode &phi, const Output &variable) const {
    return !phis_.empty() && phis_.back().node == &phi && phis_.back().variable == &variable;
  }

  /// Gives the phis their operands, once all blocks have been emitted.
  void CompletePhis();
  void RemoveTrivialPhis();

private:
  struct Phi {
    ir::PHINode *node;
    Output *variable;
    Vertex block;
  };

  /// `block` is where `traced` is looked up; `pad` is the block at the other end of its edge.
  ir::Value *Lookup(Traced traced, Vertex block, bool mayAddPhis, Vertex pad = NoVertex);
  ir::Value *AssignedByInvoke(const Traced &traced, Vertex pad);
  ir::Value *Direct(Output &value);
  ir::Value *AddPhi(Output &variable, Vertex block);
  void JumpToHome(Output *&variable, Vertex &block);
  Output &OnlySource(Output &variable);
  void ChooseExceptionAfterPad(const Phi &phi);

  ModuleExporter &module_;
  const Outline &outline_;
  const ThreadedFlow &flow_;
  const std::vector<ir::BasicBlock *> &blocks_;
  rvsdg::Dominators dominators_;
  rvsdg::SideTable<Output, ir::Value *> values_;
  rvsdg::SideTable<Output, Output *> onlySources_;
  /// For each invoke, the block that only its return leads to.
  ir::DenseMap<const Node *, Vertex> returnBlocks_;
  ir::DenseMap<std::pair<const Output *, Vertex>, ir::Value *> found_;
  std::vector<Phi> phis_;
};

} // namespace jlm::backend
