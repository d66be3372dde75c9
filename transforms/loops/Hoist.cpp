#include "transforms/loops/Hoist.hpp"

#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Obstacle.hpp"
#include "transforms/support/Preheader.hpp"
#include "transforms/support/Remake.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// An arm this deep in a loop runs too seldom to repay a register for the whole loop.
constexpr size_t MaxArmDepth = 4;

class Hoister {
public:
  Hoister(ThetaNode &theta, PassContext &context)
      : context_(context), theta_(theta), changes_(context.changes), preheader_(theta) {}

  void HoistFrom(Region &region, size_t depth) {
    for (Node *node : TopDown(region)) {
      const auto *gamma = As<rvsdg::GammaNode>(node);
      if (gamma && gamma->arms().size() == 2 && depth < MaxArmDepth) {
        for (Region &arm : gamma->arms())
          HoistFrom(arm, depth + 1);
      }
      if (depth == 0 && Reassociate(*node))
        continue;
      SimpleNode *simple = As<SimpleNode>(node);
      if (!simple || node->ninputs() == 0 || !preheader_.Outside(node->operand(0)))
        continue;
      if (depth == 0 && Is<LoadNonVolatileOperation>(node))
        TryLoad(*simple);
      else if (depth == 0 && CallMadeBy(simple->operation()) && !simple->operation().IsPure())
        TryCall(*simple);
      else if (depth == 0 ? simple->operation().IsPure() : MayRunSpeculatively(*node))
        TryPure(*simple);
    }
  }

private:
  /// Null unless the operand is invariant. A node that has the I/O state from the start of an
  /// iteration has, in the first one, the state from before the loop.
  Output *OperandOutside(const Input &operand) const {
    const rvsdg::Argument *argument = AsArgument(operand.origin());
    if (argument && Is<IOStateType>(operand.type()))
      return &argument->entry()->origin();
    return preheader_.Outside(operand.origin());
  }

  /// `(v + a) + b  =>  v + (a + b)`, where only `v` varies. Flags would be lost, and are worth
  /// more.
  bool Reassociate(Node &node) {
    const auto *binary = As<BinaryOperation>(&node);
    if (!binary || !binary->IsCommutative() || !Is<IntegerType>(node.output(0).type()) ||
        node.annotations.flags)
      return false;
    const auto split = [&](const Node &n) {
      Output *left = preheader_.Outside(n.operand(0));
      Output *right = preheader_.Outside(n.operand(1));
      return (left == nullptr) == (right == nullptr)
                 ? std::pair<Output *, Output *>()
                 : std::pair(&n.operand(left ? 1 : 0), left ? left : right);
    };
    const auto [inner, b] = split(node);
    const Node *first = inner && inner->OnlyUser() ? AsBinary(*inner, binary->kind()) : nullptr;
    const auto [varying, a] = first ? split(*first) : std::pair<Output *, Output *>();
    if (!varying || !changes_.TryChange())
      return false;
    Output &left = RouteTo(theta_.region(), *a);
    Output &both = RouteTo(
        node.region(), BinaryOperation::Create(binary->kind(), left, RouteTo(theta_.region(), *b)));
    const rvsdg::InsertBefore position(node);
    Output &result = BinaryOperation::Create(binary->kind(), *varying, both);
    result.node()->annotations.location = node.annotations.location;
    ReplaceNode(node, Outputs{&result});
    return true;
  }

  void TryPure(SimpleNode &node) {
    if (node.noutputs() != 1 ||
        !std::ranges::all_of(node.inputs(), [&](const Input &i) { return OperandOutside(i); }) ||
        !changes_.TryChange())
      return;
    Outputs operands;
    for (const Input &input : node.inputs())
      operands.push_back(&RouteTo(theta_.region(), *OperandOutside(input)));
    SimpleNode &copy = Remake(node, theta_.region(), operands);
    Output *inside = &RouteTo(node.region(), copy.output(0));
    ReplaceNode(node, {&inside, 1});
  }

  void TryLoad(SimpleNode &load) {
    if (!preheader_.HasMemoryState() || !IsUnchangedInLoop(load, theta_)) {
      RemarkWritten(load, "a load");
      return;
    }
    if (!changes_.TryChange())
      return;
    context_.Remark(load, "hoisted a load out of a loop");
    const auto &operation = *As<LoadNonVolatileOperation>(&load);
    Output &address =
        RouteTo(theta_.region(), *preheader_.Outside(LoadOperation::AddressInput(load).origin()));
    SimpleNode &copy =
        preheader_.AddLoad(address, operation.GetLoadedType(), operation.GetAlignment());
    copy.annotations = load.annotations;
    LoadOperation::LoadedValueOutput(load).ReplaceWith(
        RouteTo(load.region(), LoadOperation::LoadedValueOutput(copy)));
    BypassAndRemove(load);
  }

  /// A call that only reads, as `strlen` in a loop's test or a dot product does.
  void TryCall(SimpleNode &call) {
    const Effects &effects = CallMadeBy(call.operation())->site().effects;
    if ((effects.isObservable && !effects.onlyMayNotEnd) || effects.writesMemory ||
        call.noutputs() != (effects.isObservable ? 3 : 2) || call.output(0).type().IsState() ||
        !IsMovableReader(call))
      return;
    if (!IsUnchangedInLoop(call, theta_))
      RemarkWritten(call, "a call");
    else if (changes_.TryChange())
      MoveReader(call);
  }

  void RemarkWritten(const Node &reader, const std::string &noun) const {
    if (!context_.onRemark)
      return;
    const std::string text = "did not hoist " + noun + ": the loop may write what it reads";
    if (const Node *write = FindWriteInLoop(reader, theta_))
      RemarkObstacle(context_, reader, text + ", with ", *write);
    else
      context_.RemarkMissed(reader, text);
  }

  /// For a call that gives a value. If it may not end, no other effect may come before it.
  bool IsMovableReader(const Node &node) const {
    return preheader_.OnlyMemoryState() &&
           std::ranges::all_of(Node::InputIteratorRange(node, 0, node.ninputs() - 1),
                               [&](const Input &i) { return OperandOutside(i); });
  }

  void MoveReader(SimpleNode &call) {
    context_.Remark(call, "hoisted a call out of a loop");
    const rvsdg::LoopValue memory = preheader_.OnlyMemoryState().value();
    Outputs operands;
    for (const Input &input : Node::InputIteratorRange(call, 0, call.ninputs() - 1))
      operands.push_back(&RouteTo(theta_.region(), *OperandOutside(input)));
    operands.push_back(&memory.input.origin());
    SimpleNode &copy = Remake(call, theta_.region(), operands);
    memory.input.SetOrigin(copy.output(copy.noutputs() - 1));
    if (const Input &io = call.input(call.ninputs() - 2); Is<IOStateType>(io.type()))
      AsArgument(io.origin())->entry()->SetOrigin(copy.output(1));
    call.output(0).ReplaceWith(RouteTo(call.region(), copy.output(0)));
    BypassAndRemove(call);
  }

  PassContext &context_;
  ThetaNode &theta_;
  Counter &changes_;
  Preheader preheader_;
};

} // namespace

void HoistInvariants(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    if (ThetaNode *theta = As<ThetaNode>(&node))
      Hoister(*theta, context).HoistFrom(theta->body(), 0);
  });
}

} // namespace jlm::transforms
