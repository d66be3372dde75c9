#pragma once

#include "llvm-frontend/Vocabulary.hpp"
#include "rvsdg/flow/Digraph.hpp"

#include <llvm/IR/Function.h>

namespace jlm::frontend {

using rvsdg::Vertex;

/// A function's blocks as a graph, in their order in the function. A `ret` leads to one more
/// vertex.
class ControlFlow {
public:
  explicit ControlFlow(const ir::Function &function);

  /// A block's successors are distinct, in the order in which its terminator first names them.
  const rvsdg::Digraph &graph() const { return graph_; }
  Vertex exit() const { return blocks_.size(); }
  const ir::BasicBlock &BlockOf(Vertex vertex) const { return *blocks_[vertex]; }
  Vertex VertexOf(const ir::BasicBlock &block) const { return vertices_[block.getNumber()]; }

private:
  std::vector<const ir::BasicBlock *> blocks_;
  rvsdg::Vertices vertices_;
  rvsdg::Digraph graph_;
};

} // namespace jlm::frontend
