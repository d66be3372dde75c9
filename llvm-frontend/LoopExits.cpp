#include "llvm-frontend/LoopExits.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::frontend {
namespace {

using rvsdg::NoVertex;

constexpr size_t MaxUsesWithoutPhis = 512;

/// For each block, the target of the loop exit that is the only way to it, or `NoVertex`.
rvsdg::Vertices ExitsLeadingTo(const ControlFlow &flow, const rvsdg::LoopForest &loops) {
  rvsdg::Vertices exits(flow.graph().size(), NoVertex);
  for (const Vertex block : ReversePostorder(flow.graph())) {
    const ir::BasicBlock *only =
        block == flow.exit() ? nullptr : flow.BlockOf(block).getSinglePredecessor();
    if (!only)
      continue;
    const Vertex source = flow.VertexOf(*only);
    exits[block] = loops.LoopOf(source) != loops.LoopOf(block) ? block : exits[source];
  }
  return exits;
}

} // namespace

void HandOverAtLoopExits(ir::Function &function, const ControlFlow &flow,
                         const rvsdg::LoopForest &loops) {
  if (flow.graph().size() < MaxUsesWithoutPhis)
    return;
  const rvsdg::Vertices exits = ExitsLeadingTo(flow, loops);
  std::vector<std::pair<ir::Use *, Vertex>> leaving;
  for (ir::BasicBlock &block : function) {
    for (ir::Instruction &user : block) {
      const auto *phi = dyn_cast<ir::PHINode>(&user);
      for (ir::Use &use : user.operands()) {
        const auto *value = dyn_cast<ir::Instruction>(use.get());
        if (!value || value->getType()->isTokenTy())
          continue;
        const Vertex exit = exits[flow.VertexOf(phi ? *phi->getIncomingBlock(use) : block)];
        const Vertex home = flow.VertexOf(*value->getParent());
        if (exit != NoVertex && exits[home] != exit && loops.LoopOf(home))
          leaving.emplace_back(&use, exit);
      }
    }
  }
  if (leaving.size() <= MaxUsesWithoutPhis)
    return;

  ir::DenseMap<std::pair<ir::Value *, Vertex>, ir::PHINode *> phis;
  for (const auto &[use, exit] : leaving) {
    ir::PHINode *&phi = phis[{use->get(), exit}];
    if (!phi) {
      auto &block = const_cast<ir::BasicBlock &>(flow.BlockOf(exit));
      phi = ir::PHINode::Create(use->get()->getType(), 1, "", block.begin());
      phi->addIncoming(use->get(), block.getSinglePredecessor());
    }
    use->set(phi);
  }
}

} // namespace jlm::frontend
