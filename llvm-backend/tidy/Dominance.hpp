#pragma once

#include "llvm-backend/Vocabulary.hpp"
#include "rvsdg/flow/Dominators.hpp"

#include <llvm/IR/Function.h>

namespace jlm::backend {

/// The dominators and the loop heads of a function's blocks. If edges are taken away afterwards,
/// a block still dominates all that it did.
class Dominance {
public:
  explicit Dominance(ir::Function &function) : Dominance(function, GraphOf(function)) {}

  /// Those that are reached. Each comes after its predecessors unless a cycle forbids it, and is
  /// directly followed by all that it dominates.
  const std::vector<ir::BasicBlock *> &blocks() const { return blocks_; }

  bool Dominates(const ir::BasicBlock &a, const ir::BasicBlock &b) const {
    return dominators_.Dominates(a.getNumber(), b.getNumber());
  }
  bool IsReached(const ir::BasicBlock &block) const { return Dominates(block, block); }
  /// Each cycle has such a block.
  bool IsLoopHead(const ir::BasicBlock &block) const { return isLoopHead_[block.getNumber()]; }
  /// Such a block may be a latch, whose terminator holds the hints of its loop.
  bool LeadsToLoopHead(const ir::BasicBlock &block) const;

private:
  Dominance(ir::Function &function, const rvsdg::Digraph &graph);
  static rvsdg::Digraph GraphOf(ir::Function &function);

  rvsdg::Dominators dominators_;
  std::vector<ir::BasicBlock *> blocks_;
  std::vector<bool> isLoopHead_;
};

} // namespace jlm::backend
