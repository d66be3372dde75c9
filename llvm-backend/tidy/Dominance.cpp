#include "llvm-backend/tidy/Dominance.hpp"

#include <llvm/IR/CFG.h>

namespace jlm::backend {

rvsdg::Digraph Dominance::GraphOf(ir::Function &function) {
  function.renumberBlocks();
  rvsdg::Digraph graph;
  for (const ir::BasicBlock &block : function) {
    graph.AddVertex();
    for (const ir::BasicBlock *successor : successors(&block))
      graph.AddEdge(successor->getNumber());
  }
  return graph;
}

Dominance::Dominance(ir::Function &function, const rvsdg::Digraph &graph)
    : dominators_(graph), blocks_(dominators_.NumReached()), isLoopHead_(graph.size()) {
  for (ir::BasicBlock &block : function) {
    if (!IsReached(block))
      continue;
    const uint32_t position = dominators_.PreorderOf(block.getNumber());
    blocks_[position] = &block;
    for (const rvsdg::Vertex successor : graph.successors(block.getNumber())) {
      if (dominators_.PreorderOf(successor) <= position)
        isLoopHead_[successor] = true;
    }
  }
}

bool Dominance::LeadsToLoopHead(const ir::BasicBlock &block) const {
  return ir::any_of(successors(&block),
                    [&](const ir::BasicBlock *successor) { return IsLoopHead(*successor); });
}

} // namespace jlm::backend
