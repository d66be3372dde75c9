#include "transforms/loops/Hoist.hpp"

#include "jlm/llvm/ir/StateWalk.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/Speculation.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// An arm this deep in a loop runs too seldom to repay a register for the whole loop.
constexpr size_t MaxArmDepth = 4;

class Hoister {
public:
  Hoister(ThetaNode &theta, Counter &changes)
      : theta_(theta), changes_(changes), position_(theta) {}

  void HoistFrom(Region &region, size_t depth) {
    for (Node *node : TopDown(region)) {
      const auto *gamma = As<rvsdg::GammaNode>(node);
      if (gamma && gamma->arms().size() == 2 && depth < MaxArmDepth) {
        for (Region &arm : gamma->arms())
          HoistFrom(arm, depth + 1);
      }
      SimpleNode *simple = As<SimpleNode>(node);
      if (!simple || node->ninputs() == 0 || !IsInvariant(node->operand(0)))
        continue;
      if (depth == 0 && Is<LoadNonVolatileOperation>(node))
        TryLoad(*simple);
      else if (depth == 0 ? simple->operation().IsPure() : MayRunSpeculatively(*node))
        TryPure(*simple);
    }
  }

private:
  /// Null unless the value is the same in every iteration. A constant may be from inside.
  Output *Outside(Output &value) const {
    Output *origin = &value;
    while (origin && &origin->region() != &theta_.region() && !ConstantOperationOf(*origin))
      origin = OuterValueOf(*origin);
    return origin;
  }
  bool IsInvariant(Output &value) const { return Outside(value) != nullptr; }

  /// The same for an operand. A barrier that has the I/O state from the start of an iteration has,
  /// in the first one, the state from before the loop.
  Output *OperandOutside(const Input &operand) const {
    const rvsdg::Argument *argument = AsArgument(operand.origin());
    if (argument && Is<IOBarrierOperation>(operand.node()) && operand.type().IsState())
      return &argument->entry()->origin();
    return Outside(operand.origin());
  }

  void TryPure(SimpleNode &node) {
    if (node.noutputs() != 1 ||
        !std::ranges::all_of(node.inputs(), [&](const Input &i) { return OperandOutside(i); }) ||
        !changes_.TryChange())
      return;
    Outputs operands;
    for (const Input &input : node.inputs())
      operands.push_back(&RouteTo(theta_.region(), *OperandOutside(input)));
    SimpleNode &copy = SimpleNode::Create(theta_.region(), node.operation(), operands);
    copy.annotations = node.annotations;
    Output *inside = &RouteTo(node.region(), copy.output(0));
    ReplaceNode(node, {&inside, 1});
  }

  void TryLoad(SimpleNode &load) {
    std::vector<Input *> entries;
    Outputs operands{Outside(LoadOperation::AddressInput(load).origin())};
    for (const rvsdg::Argument &pre : theta_.body().arguments()) {
      if (Is<MemoryStateType>(pre.type()) && pre.HasUsers()) {
        entries.push_back(pre.entry());
        operands.push_back(&pre.entry()->origin());
      }
    }
    if (entries.empty() || !IsUnchangedInLoop(load, theta_) || !changes_.TryChange())
      return;
    operands[0] = &RouteTo(theta_.region(), *operands[0]);
    SimpleNode &copy = SimpleNode::Create(
        theta_.region(), As<LoadNonVolatileOperation>(&load)->WithStates(entries.size()), operands);
    copy.annotations = load.annotations;
    for (const Input &state : MemoryStateInputs(copy))
      entries[state.index() - 1]->SetOrigin(StateOutputOf(state));
    LoadOperation::LoadedValueOutput(load).ReplaceWith(
        RouteTo(load.region(), LoadOperation::LoadedValueOutput(copy)));
    BypassStates(load);
    load.region().Remove(load);
  }

  ThetaNode &theta_;
  Counter &changes_;
  rvsdg::InsertBefore position_;
};

} // namespace

void HoistInvariants(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    if (ThetaNode *theta = As<ThetaNode>(&node))
      Hoister(*theta, context.changes).HoistFrom(theta->body(), 0);
  });
}

} // namespace jlm::transforms
