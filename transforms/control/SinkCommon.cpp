#include "transforms/control/SinkCommon.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/control/ArmTwins.hpp"
#include "transforms/support/Remake.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// Whether both are computed in their arms, for one user, by one operation. A constant operand is
/// worth more than the instruction that is saved.
bool MayBecomeOne(const Output &a, const Output &b) {
  Node *first = a.node();
  const Node *second = b.node();
  if ((!Is<BinaryOperation>(first) && !Is<CastOperation>(first)) || !second ||
      &first->operation() != &second->operation() || !a.OnlyUser() || !b.OnlyUser() ||
      !MayRunSpeculatively(*first))
    return false;
  return std::ranges::all_of(first->inputs(), [&](const Input &operand) {
    Output &other = second->operand(operand.index());
    return IsSameValue(operand.origin(), other) ||
           (!ConstantOperationOf(operand.origin()) && !ConstantOperationOf(other));
  });
}

/// A second choice pays only if it goes on to save more.
bool Pays(const Node &first, const Node &second) {
  const auto differs = [&](const Input &operand) {
    return !IsSameValue(operand.origin(), second.operand(operand.index()));
  };
  const auto goesOn = [&](const Input &operand) {
    return MayBecomeOne(operand.origin(), second.operand(operand.index()));
  };
  return std::ranges::count_if(first.inputs(), differs) < 2 ||
         std::ranges::all_of(first.inputs(), goesOn);
}

void Sink(GammaNode &gamma, Output &exit, SimpleNode &first, Node &second) {
  const rvsdg::InsertBefore position(gamma);
  Outputs operands;
  for (const Input &operand : first.inputs()) {
    const Outputs choices{&operand.origin(), &second.operand(operand.index())};
    operands.push_back(IsSameValue(*choices[0], *choices[1])
                           ? &RouteTo(gamma.region(), TraceOrigin(*choices[0]))
                           : &gamma.AddExit(choices));
  }
  SimpleNode &common = Remake(first, gamma.region(), operands);
  common.annotations.IntersectWith(second.annotations, gamma.region().graph());
  gamma.region().Move(common, gamma.next());
  exit.ReplaceWith(common.output(0));
  gamma.RemoveExitsIf([&](const Output &each) { return &each == &exit; });
  first.region().Remove(first);
  second.region().Remove(second);
}

bool HasNoEffects(const GammaNode &gamma) {
  return std::ranges::none_of(
      gamma.outputs(), [](const Output &exit) { return exit.HasUsers() && exit.type().IsState(); });
}

} // namespace

void SinkCommonNodes(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    GammaNode *gamma = As<GammaNode>(&node);
    if (!gamma || !BranchesOnTruth(*gamma) || !HasNoEffects(*gamma))
      return;
    // The new exits come last, and so get their turn.
    for (size_t i = 0; i < gamma->noutputs();) {
      const Output &a = gamma->arm(0).result(i).origin();
      const Output &b = gamma->arm(1).result(i).origin();
      if (gamma->output(i).HasUsers() && MayBecomeOne(a, b) && Pays(*a.node(), *b.node()) &&
          context.changes.TryChange())
        Sink(*gamma, gamma->output(i), *As<SimpleNode>(a.node()), *b.node());
      else
        ++i;
    }
  });
}

} // namespace jlm::transforms
