#include "llvm-frontend/ControlFlow.hpp"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

namespace jlm::frontend {

ControlFlow::ControlFlow(const ir::Function &function) : vertices_(function.getMaxBlockNumber()) {
  for (const ir::BasicBlock &block : function) {
    vertices_[block.getNumber()] = blocks_.size();
    blocks_.push_back(&block);
  }
  rvsdg::Vertices lastSource(blocks_.size(), rvsdg::NoVertex);
  for (const ir::BasicBlock *block : blocks_) {
    graph_.AddVertex();
    if (isa<ir::ReturnInst>(block->getTerminator()))
      graph_.AddEdge(exit());
    for (const ir::BasicBlock *successor : ir::successors(block)) {
      const Vertex target = VertexOf(*successor);
      if (std::exchange(lastSource[target], VertexOf(*block)) != VertexOf(*block))
        graph_.AddEdge(target);
    }
  }
  graph_.AddVertex();
}

} // namespace jlm::frontend
