#include "jlm/llvm/analysis/memory/StateWalk.hpp"

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {

bool StateWalk::From(const Node &node) {
  // It may be a gamma or a theta.
  for (const Input &input : node.inputs()) {
    if (Is<MemoryStateType>(input.type()))
      Add(input.origin());
  }
  while (!pending_.empty()) {
    if (Visit(*pending_.pop_back_val()) == Next::GiveUp || seen_.size() > budget_)
      return false;
  }
  return true;
}

void StateWalk::Add(Output &state) {
  if (Output *origin = &TraceOrigin(state); seen_.insert(origin).second)
    pending_.push_back(origin);
}

void StateWalk::AddStatesOf(const Node &node) {
  for (const Input &state : MemoryStateInputs(node))
    Add(state.origin());
}

StateWalk::Next StateWalk::Visit(Output &state) {
  Node *node = state.node();
  if (IsPoison(state) || EndsTheRun(node))
    return Next::Stop;
  if (const Next next = AtState(state); next != Next::GoOn)
    return next;

  if (const auto *gamma = As<rvsdg::GammaNode>(node)) {
    if (gamma->arms().size() > budget_)
      return Next::GiveUp;
    for (const Region &arm : gamma->arms())
      Add(arm.result(state.index()).origin());
  } else if (const auto *theta = As<rvsdg::ThetaNode>(node ? node : state.region().owner())) {
    if (const Next next = node ? Next::GoOn : AtLoopHead(*theta); next != Next::GoOn)
      return next;
    if (!node)
      Add(theta->loop_value(state.index()).input.origin());
    Add(theta->loop_value(state.index()).post.origin());
  } else if (!node) {
    return AtEntry(state);
  } else if (ArrangesStates(node)) {
    if (node->ninputs() > budget_)
      return Next::GiveUp;
    AddStatesOf(*node);
  } else if (const Next next = AtNode(*node, state); next != Next::GoOn) {
    return next;
  } else if (!Is<AllocaOperation>(node)) {
    Add(StateInputOf(state).origin());
  }
  return Next::GoOn;
}

} // namespace jlm::llvm
