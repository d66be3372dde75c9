#include "transforms/memory/SplitStates.hpp"

#include "jlm/llvm/analysis/points-to/PointsTo.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/calls/Effects.hpp"
#include "transforms/cleanup/DeadNodes.hpp"
#include "transforms/memory/StatePlan.hpp"
#include "transforms/support/EachFunction.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// Each level of loops that is refined goes over all nodes below it again.
constexpr size_t MaxRefinedDepth = 8;

struct Settings {
  size_t maxStates;
  bool routesAll;
};

template <class Operation>
Output &Combined(const Outputs &states) {
  return states.size() == 1 ? *states.front() : *Operation::Create(states);
}

/// Threads the states of a plan through the nodes, in the order of one schedule. The old edges are
/// then dead.
class Rethreader {
public:
  Rethreader(const StatePlan &plan, const Settings &settings)
      : plan_(plan), settings_(settings), states_(plan.names().size()) {}

  /// Gives the state after the nodes.
  Output &Run(std::span<Node *const> nodes, Output &whole) {
    Split(whole, plan_.All());
    for (Node *node : nodes)
      Visit(*node);
    return Merge(plan_.All());
  }

private:
  static std::vector<size_t> NumbersOf(StateSet set) {
    std::vector<size_t> numbers;
    for (; set != 0; set &= set - 1)
      numbers.push_back(std::countr_zero(set));
    return numbers;
  }

  void Split(Output &whole, StateSet set) {
    const std::vector<size_t> numbers = NumbersOf(set);
    std::vector<std::string> names;
    names.reserve(numbers.size());
    for (const size_t number : numbers)
      names.push_back(plan_.names()[number]);
    const Outputs parts =
        numbers.size() == 1
            ? Outputs{&whole}
            : SimpleNode::Create(whole.region(), MemoryStateSplitOperation::Named(names), {&whole})
                  .Results();
    for (const auto &[number, part] : ::llvm::zip(numbers, parts))
      states_[number] = part;
  }

  Outputs Current(StateSet set) const {
    Outputs parts;
    for (const size_t number : NumbersOf(set))
      parts.push_back(states_[number]);
    return parts;
  }

  Output &Merge(StateSet set) const { return Combined<MemoryStateMergeOperation>(Current(set)); }

  void Visit(Node &node) {
    const bool isStructural = !Is<SimpleNode>(&node);
    const StateSet set = isStructural && settings_.routesAll ? plan_.All() : plan_.StatesOf(node);
    if (set == 0)
      return;
    if (auto *gamma = As<GammaNode>(&node))
      VisitGamma(*gamma, NumbersOf(set));
    else if (auto *theta = As<ThetaNode>(&node))
      VisitTheta(*theta, set);
    else if (IsPlainAccess(&node))
      VisitAccess(node, set);
    else
      VisitOther(node, set);
  }

  void VisitGamma(GammaNode &gamma, const std::vector<size_t> &numbers) {
    const Outputs before = states_;
    std::vector<Outputs> exits(states_.size());
    for (Region &arm : gamma.arms()) {
      for (const size_t number : numbers)
        states_[number] = &gamma.AddEntry(arm, *before[number]);
      for (Node *node : TopDown(arm))
        Visit(*node);
      for (const size_t number : numbers)
        exits[number].push_back(states_[number]);
    }
    for (const size_t number : numbers)
      states_[number] = &gamma.AddExit(exits[number]);
  }

  void VisitTheta(ThetaNode &theta, StateSet set) {
    if (mayRefine_ && !settings_.routesAll && NestingDepth(theta.region()) < MaxRefinedDepth) {
      const StatePlan finer(theta.body(), settings_.maxStates);
      if (std::cmp_greater(finer.names().size(), std::popcount(set))) {
        Rethreader inner(finer, settings_);
        Node *node = &theta;
        inner.mayRefine_ = false;
        return Split(inner.Run({&node, 1}, Merge(set)), set);
      }
    }
    mayRefine_ = true;
    const size_t first = theta.NumLoopValues();
    const std::vector<size_t> numbers = NumbersOf(set);
    for (const size_t number : numbers)
      states_[number] = &theta.AddLoopValue(*states_[number]).pre;
    for (Node *node : TopDown(theta.body()))
      Visit(*node);
    for (const auto &[i, number] : ::llvm::enumerate(numbers)) {
      const rvsdg::LoopValue value = theta.loop_value(first + i);
      value.post.SetOrigin(*std::exchange(states_[number], &value.output));
    }
  }

  void VisitAccess(Node &node, StateSet set) {
    const Outputs states = Current(set);
    Outputs operands = node.Operands();
    operands.resize(operands.size() - NumMemoryStateInputs(node));
    ::llvm::append_range(operands, states);
    const auto remake = [&](const auto *operation) {
      return operation ? &RemakeAs(node, operation->WithStates(states.size()), operands) : nullptr;
    };
    SimpleNode *access = remake(As<LoadNonVolatileOperation>(&node));
    if (access)
      node.output(0).ReplaceWith(access->output(0));
    access = access ? access : remake(As<StoreNonVolatileOperation>(&node));
    access = access ? access : remake(As<LifetimeOperation>(&node));
    for (const auto &[number, state] : ::llvm::zip(NumbersOf(set), MemoryStateInputs(*access)))
      states_[number] = &StateOutputOf(state);
    BypassAndRemove(node);
  }

  void VisitOther(Node &node, StateSet set) {
    Output &whole = Merge(set);
    Outputs results;
    for (Input &state : MemoryStateInputs(node)) {
      state.SetOrigin(whole);
      results.push_back(&StateOutputOf(state));
    }
    Split(Combined<MemoryStateJoinOperation>(results), set);
  }

  const StatePlan &plan_;
  const Settings &settings_;
  Outputs states_;
  /// It is false for the loop that the plan was made for.
  bool mayRefine_ = true;
};

void SplitStatesOf(PassContext &context) {
  Region &body = context.body();
  // What is dead must not be threaded in again.
  EliminateDeadNodes(body, context.log["dead-nodes"]);
  const Settings settings{std::max(context.ValueOf(MaxMemoryStates), 1U),
                          context.ValueOf(RouteAllStates)};
  const StatePlan plan(body, settings.maxStates);
  if ((plan.names().size() < 2 && !body.arena().MayHoldLoops()) || !context.changes.TryChange())
    return;
  const std::vector<Node *> nodes = TopDown(body);
  Outputs first{&EntryMemoryState(*context.function->lambda())};
  for (const Node *node : nodes) {
    if (Is<AllocaOperation>(node))
      first.push_back(&AllocaOperation::State(*node));
  }
  body.result(body.nresults() - 1)
      .SetOrigin(Rethreader(plan, settings).Run(nodes, Combined<MemoryStateMergeOperation>(first)));
  EliminateDeadNodes(body, context.log["dead-nodes"]);
}

} // namespace

void SplitMemoryStates(PassContext &context) {
  Module &module = context.module;
  if (!module.markedBy && context.log["points-to"].IsEnabled())
    PointsTo(module, PointsToMethod::Andersen).Mark();
  ForEachOptimizedFunction(context, [](PassContext &inner) {
    InferEffects(inner);
    SplitStatesOf(inner);
  });
}

} // namespace jlm::transforms
