#include "transforms/values/Reassociate.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::transforms {
namespace {

/// All terms are alive at once, each in a register.
constexpr size_t MaxTerms = 6;
/// A term that is ready this early is on no critical path.
constexpr double MinDelay = 6;
/// What the iteration before gives is taken to come after all that does not depend on it.
constexpr double DelayOfCarriedValue = 100;

/// A tree of one operation, whose inner nodes have no other user. A constant stays last, where the
/// code generator would put it again.
struct Sum {
  static std::optional<Sum> At(Node &root) {
    const auto *binary = As<BinaryOperation>(&root);
    if (!binary || !binary->IsCommutative() || !Is<IntegerType>(root.output(0).type()))
      return std::nullopt;
    const auto isPart = [&](const Node *node) {
      return node && &node->operation() == binary && !IntegerValueOf(BinaryOperation::Right(*node));
    };
    if (const Input *user = root.output(0).OnlyUser();
        !isPart(&root) || (user && isPart(user->node())))
      return std::nullopt;
    Sum sum{{&root}};
    for (size_t i = 0; i < sum.nodes.size(); ++i) {
      for (const Input &operand : sum.nodes[i]->inputs()) {
        Output &value = operand.origin();
        if (sum.nodes.size() + 1 < MaxTerms && value.OnlyUser() && isPart(value.node()))
          sum.nodes.push_back(value.node());
        else
          sum.terms.push_back(&value);
      }
    }
    return sum.terms.size() > 2 ? std::optional(std::move(sum)) : std::nullopt;
  }

  /// Each before its operands.
  ::llvm::SmallVector<Node *, MaxTerms> nodes;
  ::llvm::SmallVector<Output *, MaxTerms> terms = {};
};

/// Goes through one region, and notes the cycle in which each value is ready.
class Regrouper {
public:
  explicit Regrouper(Counter &changes) : changes_(changes) {}

  void Run(Region &region) {
    for (Node *node : TopDown(region)) {
      if (const auto *structural = As<rvsdg::StructuralNode>(node)) {
        for (Region &inner : structural->subregions())
          Regrouper(changes_).Run(inner);
      }
      double start = 0;
      for (const Input &operand : node->inputs())
        start = operand.type().IsState() ? start : std::max(start, TimeOf(operand.origin()));
      for (const Output &result : node->outputs())
        times_[&result] = start + LatencyOf(*node);
      if (auto sum = start >= MinDelay ? Sum::At(*node) : std::nullopt)
        Regroup(*sum);
    }
  }

private:
  double TimeOf(Output &value) const {
    if (value.node() || !Is<rvsdg::ThetaNode>(value.region().owner()) || OuterValueOf(value))
      return times_.lookup(&value);
    // A counter runs ahead of the rest.
    return LoopCounter::At(value) ? 0 : DelayOfCarriedValue;
  }

  void Regroup(Sum &sum) {
    Node &root = *sum.nodes[0];
    std::ranges::sort(sum.terms, {},
                      [&](Output *term) { return std::pair(TimeOf(*term), term->id()); });
    const auto rest = ::llvm::drop_begin(sum.terms);
    double time = TimeOf(*sum.terms[0]);
    for (Output *term : rest)
      time = std::max(time, TimeOf(*term)) + LatencyOf(root);
    if (time >= TimeOf(root.output(0)) || !changes_.TryChange())
      return;
    const rvsdg::InsertBefore position(root);
    Output *total = sum.terms[0];
    for (Output *term : rest) {
      total = &BinaryOperation::Create(As<BinaryOperation>(&root)->kind(), *total, *term);
      total->node()->annotations.location = root.annotations.location;
    }
    times_[total] = time;
    root.output(0).ReplaceWith(*total);
    for (Node *node : sum.nodes)
      node->region().Remove(*node);
  }

  Counter &changes_;
  ::llvm::DenseMap<const Output *, double> times_;
};

} // namespace

void Reassociate(PassContext &context) {
  Regrouper(context.changes).Run(context.body());
}

} // namespace jlm::transforms
