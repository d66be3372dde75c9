#include "transforms/control/MergeGammas.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Copy.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "rvsdg/rewrite/MoveContents.hpp"

#include <llvm/ADT/SmallSet.h>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using Choices = ::llvm::SmallVector<rvsdg::Selector::Value, 8>;

/// Each arm gets a result for each output of the second gamma, and for each of its inputs a port.
constexpr size_t MaxArms = 8;
constexpr size_t MaxMergedOutputs = 64;
/// A gamma that moves as a whole nests one deeper, and the rules look at all of it again.
constexpr size_t MaxMovedSize = 300;
constexpr size_t MaxDepth = 24;
/// The gammas that move into one arm go on to merge there, so the nth moves n times.
constexpr size_t MaxMovedTogether = 8;
/// How many constants a predicate is traced to.
constexpr size_t MaxChoices = 16;

/// In place of an arm: the second gamma still has to choose.
constexpr uint32_t Undecided = UINT32_MAX;

/// It costs nothing, but a loop with two such steps no longer shows that it counts.
bool StepsLoopPointer(Node &node) {
  if (!Is<GetElementPtrOperation>(&node))
    return false;
  const Output &base = TraceOrigin(node.operand(0));
  return !base.node() && Is<rvsdg::ThetaNode>(base.region().owner());
}

/// Whether each arm that has code is needed only once.
bool CopiesNoCode(const GammaNode &second, const std::vector<uint32_t> &following) {
  const size_t numWhole = std::ranges::count(following, Undecided);
  if (numWhole > 1)
    return false;
  if (numWhole == 1 && (following.size() == 1 || NestingDepth(second.region()) > MaxDepth))
    return false;
  return std::ranges::all_of(second.arms(), [&](const Region &arm) {
    if (numWhole + std::ranges::count(following, arm.index()) > 1)
      return CodeSize(arm, 0) == 0 && std::ranges::none_of(arm.nodes(), StepsLoopPointer);
    return numWhole == 0 || CodeSize(arm, MaxMovedSize) <= MaxMovedSize;
  });
}

/// Adds the constants that the predicate chooses from. False if it may be anything else.
bool AddChoices(Output &predicate, Choices &choices, size_t depth) {
  const Output &origin = TraceOrigin(predicate);
  const auto *constant = ConstantOperationOf(origin);
  if (const auto value = constant ? constant->PredicateValue() : std::nullopt) {
    choices.push_back(*value);
    return choices.size() <= MaxChoices;
  }
  const auto *gamma = As<GammaNode>(origin.node());
  return gamma && depth < MaxChoices &&
         std::ranges::all_of(
             gamma->arms(),
             [&](const Region &arm) {
               return AddChoices(arm.result(origin.index()).origin(), choices, depth + 1);
             });
}

/// The arm of `second` that a result of an arm of `first` selects.
std::optional<uint32_t> ArmAfter(const GammaNode &first, const Input &result,
                                 const GammaNode &second) {
  const auto *constant = ConstantOperationOf(result.origin());
  if (const auto value = constant ? constant->PredicateValue() : std::nullopt)
    return second.selector().ArmFor(*value);
  // An arm that is only passed through, on the way to a later one, hands its own predicate on.
  Output &own = TraceOrigin(first.predicate().origin());
  Choices choices;
  if (&TraceOrigin(result.origin()) != &own || !AddChoices(own, choices, 0))
    return Undecided;
  ::llvm::SmallSet<uint32_t, 2> arms;
  for (const auto value : choices) {
    if (first.selector().ArmFor(value) == result.region().index())
      arms.insert(second.selector().ArmFor(value).value_or(Undecided));
  }
  return arms.size() == 1 ? *arms.begin() : Undecided;
}

/// For each arm of `first`, the arm of `second` that follows it.
std::optional<std::vector<uint32_t>> Correlate(const GammaNode &first, const GammaNode &second) {
  Output &predicate = second.predicate().origin();
  const bool isChosen = predicate.node() == &first;
  if ((!isChosen && &predicate != &first.predicate().origin()) || first.arms().size() > MaxArms ||
      first.noutputs() + second.noutputs() > MaxMergedOutputs)
    return std::nullopt;
  std::vector<uint32_t> following;
  for (const Region &arm : first.arms()) {
    const auto next = isChosen ? ArmAfter(first, arm.result(predicate.index()), second)
                               : second.selector().ArmImpliedBy(first.selector(), arm.index());
    if (!next || DoesNotReturn(arm))
      return std::nullopt;
    following.push_back(*next);
  }
  return CopiesNoCode(second, following) ? std::optional(following) : std::nullopt;
}

/// A value from between the two gammas, at the end of an arm of the first.
Output &AtEndOf(Region &arm, Output &value) {
  return value.node() == arm.owner() ? arm.result(value.index()).origin() : RouteTo(arm, value);
}

/// Puts an arm of the second gamma at the end of an arm of the first. Gives its results.
Outputs AppendArm(Region &arm, Region &following, bool isNeededAgain) {
  Outputs arguments;
  for (const rvsdg::Argument &argument : following.arguments())
    arguments.push_back(&AtEndOf(arm, argument.entry()->origin()));
  if (!isNeededAgain)
    return MoveContents(following, arm, arguments);
  rvsdg::Copier copier;
  for (const Output &argument : following.arguments())
    copier.Substitute(argument, *arguments[argument.index()]);
  return copier.CopyContents(following, arm);
}

/// The same for all of the second gamma, which is left empty.
Outputs AppendWhole(Region &arm, GammaNode &second) {
  Outputs operands = second.Operands();
  for (Output *&operand : operands)
    operand = &AtEndOf(arm, *operand);
  const auto arms = ::llvm::to_vector(::llvm::make_pointer_range(second.arms()));
  return MoveArms(second, arms, second.selector(), operands).Results();
}

void Merge(GammaNode &first, GammaNode &second, const std::vector<uint32_t> &following) {
  second.region().Move(first, &second);
  Outputs exits;
  for (const Output &output : second.outputs())
    exits.push_back(&first.AddExit(output.type()));
  const auto connect = [&](Region &arm, const Outputs &results) {
    for (size_t i = 0; i < exits.size(); ++i)
      arm.result(exits[i]->index()).SetOrigin(*results[i]);
  };
  const auto whole = std::ranges::find(following, Undecided);
  for (Region &arm : first.arms()) {
    if (const uint32_t chosen = following[arm.index()]; chosen != Undecided)
      connect(arm,
              AppendArm(arm, second.arm(chosen),
                        whole != following.end() || std::ranges::count(following, chosen) > 1));
  }
  if (whole != following.end()) {
    Region &arm = first.arm(whole - following.begin());
    connect(arm, AppendWhole(arm, second));
  }
  ReplaceByCopy(second, exits);
}

void MergeIn(Region &region, Counter &changes) {
  // The last gamma, for as long as no other node has needed it.
  GammaNode *open = nullptr;
  size_t numMoved = 0;
  for (Node *node : TopDown(region)) {
    GammaNode *gamma = As<GammaNode>(node);
    const auto following = open && gamma ? Correlate(*open, *gamma) : std::nullopt;
    numMoved += following ? std::ranges::count(*following, Undecided) : 0;
    if (following && numMoved <= MaxMovedTogether && changes.TryChange()) {
      Merge(*open, *gamma, *following);
    } else if (gamma) {
      open = gamma;
      numMoved = 0;
    } else if (std::ranges::any_of(node->inputs(),
                                   [&](const Input &i) { return i.origin().node() == open; })) {
      open = nullptr;
    }
  }
  for (Node &node : region.nodes()) {
    if (const auto *structural = As<rvsdg::StructuralNode>(&node))
      std::ranges::for_each(structural->subregions(),
                            [&](Region &inner) { MergeIn(inner, changes); });
  }
}

} // namespace

void MergeGammas(PassContext &context) {
  MergeIn(context.body(), context.changes);
}

} // namespace jlm::transforms
