#include "transforms/nests/NestScope.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/support/Preheader.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {

Region *NestScope::TakenArm(const Node *gamma) const {
  for (Region *arm : ::llvm::concat<Region *const>(guards_, repeatArms_)) {
    if (arm->owner() == gamma)
      return arm;
  }
  return nullptr;
}

bool NestScope::Contains(const Output &value) const {
  const Node *outermost = value.node();
  for (const Region *inner = &value.region(); inner != &region(); inner = &outermost->region()) {
    outermost = inner->owner();
    if (!outermost)
      return false;
  }
  return std::ranges::find(roots_, outermost) != roots_.end();
}

Output &NestScope::Trace(Output &value, bool onlyInvariantGuards) const {
  Output *origin = &OriginOf(value, onlyInvariantGuards);
  while (Is<IOBarrierOperation>(origin->node()))
    origin =
        &OriginOf(IOBarrierOperation::ValueInput(*origin->node()).origin(), onlyInvariantGuards);
  return *origin;
}

Output &NestScope::OriginOf(Output &value, bool onlyInvariantGuards) const {
  for (Output *current = &value;;) {
    current = &TraceOrigin(*current);
    const auto *theta = As<rvsdg::ThetaNode>(current->node());
    const Region *arm = TakenArm(current->node());
    if (theta && theta->loop_value(current->index()).IsInvariant())
      current = &theta->operand(current->index());
    else if (arm && (!onlyInvariantGuards || IsInvariant(arm->owner()->operand(0))))
      current = &arm->result(current->index()).origin();
    else
      return *current;
  }
}

bool NestScope::IsInvariant(Output &value) const {
  const Output &origin = TraceInvariant(value);
  if (!Contains(origin))
    return true;
  Node *node = As<SimpleNode>(origin.node());
  if (!node || origin.type().IsState())
    return false;
  if (const auto known = isInvariant_.find(node); known != isInvariant_.end())
    return known->second;
  const bool isInvariant = GivesInvariant(*node);
  return isInvariant_[node] = isInvariant;
}

bool NestScope::GivesInvariant(Node &node) const {
  const auto isInvariant = [&](const Input &operand) {
    return operand.type().IsState() || IsInvariant(operand.origin());
  };
  // A copy of a freeze may give another value.
  if (Is<FreezeOperation>(&node) || !std::ranges::all_of(node.inputs(), isInvariant))
    return false;
  if (MayRunSpeculatively(node))
    return true;
  const Preheader preheader(*roots_[0]);
  if (!preheader.io_state() || !IsAlwaysReached(node))
    return false;
  return Is<BinaryOperation>(&node) ||
         (Is<LoadNonVolatileOperation>(&node) && NumMemoryStateInputs(node) == 1 &&
          preheader.OnlyMemoryState() &&
          std::ranges::none_of(stores_, [&](Node *store) { return MayFeed(*store, node); }));
}

bool NestScope::IsAlwaysReached(const Node &node) const {
  for (const Region *inner = &node.region(); inner != &region();
       inner = &inner->owner()->region()) {
    const Node *gamma = As<rvsdg::GammaNode>(inner->owner());
    if (gamma && (!::llvm::is_contained(guards_, inner) || !IsInvariant(gamma->operand(0))))
      return false;
  }
  return true;
}

bool NestScope::MayFeed(Node &store, Node &load) const {
  // Without a size, the offsets within one iteration decide nothing.
  return NumMemoryStateInputs(load) > 0 &&
         AliasQuery(load, {Address(load.operand(0)), std::nullopt})
             .Within(region())
             .MayBeWrittenBy(store);
}

} // namespace jlm::transforms
