#include "transforms/evaluation/Precompute.hpp"

#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/evaluation/Constant.hpp"
#include "transforms/support/History.hpp"

#include <llvm/ADT/ScopeExit.h>

namespace jlm::transforms {
namespace {

using interpreter::Machine;
using rvsdg::ThetaNode;

/// For one function: a few milliseconds. A recursive `fib(20)` takes a fifth of it.
constexpr uint64_t MaxSteps = 1'500'000;
/// The functions of a large module share this, but each has `MinSteps`.
constexpr uint64_t StepsPerModule = 100 * MaxSteps;
constexpr uint64_t MinSteps = 400'000;
/// Once a function's steps are spent, a run may still take about as long as inlining would.
constexpr uint64_t ShortRun = 5000;
/// A failure after fewer steps is cheap to meet again, and a later pass may remove its cause.
constexpr uint64_t LongRun = 30'000;
constexpr uint64_t MaxBytes = 1U << 20U;
constexpr uint64_t MaxDepth = 2000;

/// Whether the value is a constant, or an address or aggregate of such. Adds the nodes that make it
/// from those, operands first.
bool IsKnown(Output &value, std::vector<Node *> &nodes, size_t depth = 0) {
  constexpr size_t MaxNesting = 4;
  Node *node = TraceThroughBarriers(value).node();
  if (node && ConstantOperationOf(node->output(0)))
    return true;
  if (depth == MaxNesting ||
      (!Is<GetElementPtrOperation>(node) && !Is<ConstantAggregateOperation>(node)))
    return false;
  for (const Input &input : node->inputs()) {
    if (!IsKnown(input.origin(), nodes, depth + 1))
      return false;
  }
  nodes.push_back(node);
  return true;
}

bool IsCandidate(Node &node) {
  if (node.annotations.flags & history::TooLongToRun)
    return false;
  const auto *call = As<CallOperation>(&node);
  if (!call)
    return Is<ThetaNode>(&node);
  // Reports of errors are many, and often have constant arguments.
  if (!call->site().type->result() && DoesNotReturn(node.region()))
    return false;
  const Symbol *callee = CallOperation::DirectCallee(node);
  return callee && callee->lambda() && callee->valueType == call->site().type &&
         !call->site().effects.isPinned;
}

/// Whether an input makes a difference to what the node does or gives.
bool Matters(const Input &input) {
  const ThetaNode *theta = As<ThetaNode>(input.node());
  return !input.type().IsState() && (!theta || theta->loop_value(input.index()).pre.HasUsers());
}

/// The one state of that type that enters the node, or null if there are several.
Output *OnlyStateOf(const Node &node, const Type &type) {
  Output *only = nullptr;
  for (const Input &input : node.inputs()) {
    if (&input.type() != &type || IsPoison(input.origin()))
      continue;
    if (only && only != &input.origin())
      return nullptr;
    only = &input.origin();
  }
  return only;
}

/// A call or a loop that may be run, with the nodes that make its inputs.
struct Job {
  static std::optional<Job> Of(Node &node) {
    Job job;
    for (const Input &input : node.inputs()) {
      if (Matters(input) && !IsKnown(input.origin(), job.nodes))
        return std::nullopt;
    }
    job.nodes.push_back(&node);
    for (Output &output : node.outputs()) {
      if (!output.HasUsers())
        continue;
      if (!output.type().IsState())
        job.results.push_back(&output);
      else if (Output *state = OnlyStateOf(node, output.type()))
        job.states.emplace_back(&output, state);
      else
        return std::nullopt;
    }
    return job;
  }

  std::vector<Node *> nodes;
  Outputs results;
  /// The state results, each with what will stand for it.
  std::vector<std::pair<Output *, Output *>> states;
};

std::string Describe(const Node &node) {
  return As<CallOperation>(&node)
             ? "the call to " + interpreter::NameOf(*CallOperation::DirectCallee(node))
             : "a loop";
}

class Precomputer {
public:
  explicit Precomputer(PassContext &context)
      : context_(context),
        stepsLeft_(std::clamp<uint64_t>(StepsPerModule / context.module.functions().size(),
                                        MinSteps, MaxSteps)) {}

  /// Outer loops first, and producers before their users.
  void Visit(Region &region) {
    for (Node *node : TopDown(region)) {
      const auto job = IsCandidate(*node) ? Job::Of(*node) : std::nullopt;
      if (job && node->HasUsers() && context_.changes.MayChange() && Replace(*node, *job))
        continue;
      if (auto *structural = As<rvsdg::StructuralNode>(node)) {
        for (Region &inner : structural->subregions())
          Visit(inner);
      }
    }
  }

private:
  std::optional<std::vector<Constant>> Run(Node &node, const Job &job) {
    Machine machine(
        context_.module,
        {.maxSteps = std::max(stepsLeft_, ShortRun), .maxBytes = MaxBytes, .maxDepth = MaxDepth},
        nullptr);
    const ::llvm::scope_exit charge(
        [&] { stepsLeft_ -= std::min(stepsLeft_, machine.NumSteps()); });
    std::string whyNot = "its result is known only at run time, or is poison";
    try {
      const interpreter::Cells cells = machine.Evaluate(job.nodes, job.results);
      ::llvm::ArrayRef<interpreter::Cell> rest = cells;
      std::vector<Constant> constants;
      for (const Output *result : job.results) {
        std::optional<Constant> constant = Constant::Take(machine, rest, result->type());
        if (!constant)
          break;
        constants.push_back(std::move(*constant));
      }
      if (constants.size() == job.results.size())
        return constants;
    } catch (const Stop &stop) {
      whyNot = stop.what();
    }
    if (machine.NumSteps() > LongRun)
      node.annotations.flags |= history::TooLongToRun;
    if (context_.onRemark)
      context_.RemarkMissed(node, "left ", Describe(node), " to run time: ", whyNot);
    return std::nullopt;
  }

  bool Replace(Node &node, const Job &job) {
    const auto constants = Run(node, job);
    if (!constants || !context_.changes.TryChange())
      return false;
    context_.Remark(node, "computed ", Describe(node), " at compile time");
    {
      const rvsdg::InsertBefore position(node);
      for (size_t i = 0; i < job.results.size(); ++i)
        job.results[i]->ReplaceWith((*constants)[i].Make(node.region()));
    }
    for (const auto &[state, before] : job.states)
      state->ReplaceWith(*before);
    node.region().Remove(node);
    return true;
  }

  PassContext &context_;
  uint64_t stepsLeft_;
};

} // namespace

void Precompute(PassContext &context) {
  // Most functions have nothing to run, and finding that out needs no order.
  const auto isJob = [](Node &node) { return IsCandidate(node) && Job::Of(node); };
  if (AnyNode(context.body(), isJob) && Machine::CanRun(context.module))
    Precomputer(context).Visit(context.body());
}

} // namespace jlm::transforms
