#include "transforms/values/PartialRedundancies.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/SideTable.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Remake.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// The users of one value that are looked at.
constexpr size_t MaxUsers = 16;

/// The result takes a register on the way, which only a slow operation repays.
bool IsCandidate(Node &node) {
  return Is<BinaryOperation>(&node) && LatencyOf(node) > 1 && MayRunSpeculatively(node) &&
         !ConstantOperationOf(node.operand(0));
}

/// A node in the region that applies the same operation to those values; or null.
Node *FindTwin(const Node &node, const Region &region, const Outputs &operands) {
  Output *first = operands[0];
  if (&first->region() != &region) {
    const auto arguments = region.arguments();
    const auto routed = std::ranges::find_if(
        arguments, [&](Output &argument) { return OuterValueOf(argument) == first; });
    if (routed == arguments.end())
      return nullptr;
    first = &*routed;
  }
  size_t numUsers = 0;
  for (const Input &user : first->users()) {
    Node *other = user.node();
    if (other && other != &node && &other->operation() == &node.operation() && user.index() == 0 &&
        IsSameValue(other->operand(1), *operands[1]))
      return other;
    if (++numUsers == MaxUsers)
      break;
  }
  return nullptr;
}

class Eliminator {
public:
  explicit Eliminator(Counter &changes) : changes_(changes) {}

  void Run(const Region &region) {
    uint32_t position = 0;
    GammaNode *latest = nullptr;
    auto *loop = As<ThetaNode>(region.owner());
    for (Node *node : TopDown(region)) {
      positions_[*node] = ++position;
      if (const auto *structural = As<rvsdg::StructuralNode>(node)) {
        for (const Region &inner : structural->subregions())
          Run(inner);
        latest = As<GammaNode>(node);
      } else if (IsCandidate(*node) && !(latest && MoveIntoArm(*As<SimpleNode>(node), *latest)) &&
                 loop) {
        CarryAround(*As<SimpleNode>(node), *loop);
      }
    }
  }

private:
  bool MoveIntoArm(SimpleNode &node, GammaNode &gamma) {
    const auto isReady = [&](const Input &operand) {
      const Node *source = operand.origin().node();
      return !source || source->ninputs() == 0 ||
             (positions_.Get(*source) > 0 && positions_.Get(*source) <= positions_.Get(gamma));
    };
    if (gamma.arms().size() != 2 || !std::ranges::all_of(node.inputs(), isReady))
      return false;
    std::array<Outputs, 2> operands;
    std::array<Node *, 2> twins{};
    for (const Region &arm : gamma.arms()) {
      for (Output *value : node.Operands())
        operands[arm.index()].push_back(
            value->node() == &gamma ? &arm.result(value->index()).origin() : value);
      twins[arm.index()] = FindTwin(node, arm, operands[arm.index()]);
    }
    if ((!twins[0] && !twins[1]) || !changes_.TryChange())
      return false;
    Outputs results;
    for (Region &arm : gamma.arms()) {
      Node *twin = twins[arm.index()];
      const Outputs &own = operands[arm.index()];
      if (twin)
        twin->annotations.IntersectWith(node.annotations, arm.graph());
      else
        twin = &Remake(node, arm, {&RouteTo(arm, *own[0]), &RouteTo(arm, *own[1])});
      results.push_back(&twin->output(0));
    }
    ReplaceNode(node, Outputs{&gamma.AddExit(results)});
    return true;
  }

  void CarryAround(SimpleNode &node, ThetaNode &theta) const {
    Outputs first;
    Outputs next;
    for (Output *value : node.Operands()) {
      const bool isConstant = ConstantOperationOf(*value) != nullptr;
      // Strength reduction does better with the product of a counter.
      if (!isConstant && (value->node() || LoopCounter::At(*value)))
        return;
      first.push_back(isConstant ? value : &theta.operand(value->index()));
      next.push_back(isConstant ? value : &theta.loop_value(value->index()).post.origin());
    }
    Node *twin = FindTwin(node, theta.body(), next);
    if (!twin || !changes_.TryChange())
      return;
    twin->annotations.IntersectWith(node.annotations, theta.region().graph());
    const rvsdg::InsertBefore position(theta);
    Region &outside = theta.region();
    const SimpleNode &initial =
        Remake(node, outside, {&RouteTo(outside, *first[0]), &RouteTo(outside, *first[1])});
    const rvsdg::LoopValue carried = theta.AddLoopValue(initial.output(0));
    carried.post.SetOrigin(twin->output(0));
    ReplaceNode(node, Outputs{&carried.pre});
  }

  Counter &changes_;
  /// From 1, in a topological order of each region.
  rvsdg::SideTable<Node, uint32_t> positions_;
};

} // namespace

void RemovePartialRedundancies(PassContext &context) {
  Eliminator(context.changes).Run(context.body());
}

} // namespace jlm::transforms
