#include "transforms/control/MergeGammas.hpp"

#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Copy.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/CodeSize.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// Each arm gets a result for each output of the second gamma, and for each of its inputs a port.
constexpr size_t MaxArms = 8;
constexpr size_t MaxMergedOutputs = 64;
/// A gamma that moves as a whole is copied, and nests one deeper.
constexpr size_t MaxMovedSize = 300;
constexpr size_t MaxDepth = 24;
/// The gammas that move into one arm go on to merge there, so the nth is copied n times.
constexpr size_t MaxMovedTogether = 8;

/// In place of an arm: the second gamma still has to choose.
constexpr uint32_t Undecided = UINT32_MAX;

/// Whether each arm that has code is needed only once.
bool CopiesNoCode(const GammaNode &second, const std::vector<uint32_t> &following) {
  const size_t numWhole = std::ranges::count(following, Undecided);
  if (numWhole > 1)
    return false;
  if (numWhole == 1 && (following.size() == 1 || NestingDepth(second.region()) > MaxDepth))
    return false;
  return std::ranges::all_of(second.arms(), [&](const Region &arm) {
    if (numWhole + std::ranges::count(following, arm.index()) > 1)
      return CodeSize(arm, 0) == 0;
    return numWhole == 0 || CodeSize(arm, MaxMovedSize) <= MaxMovedSize;
  });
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
    std::optional<uint32_t> next;
    if (!isChosen)
      next = second.selector().ArmImpliedBy(first.selector(), arm.index());
    else if (const auto *constant = ConstantOperationOf(arm.result(predicate.index()).origin());
             constant && constant->PredicateValue())
      next = second.selector().ArmFor(constant->PredicateValue().value());
    else
      next = Undecided;
    if (!next || DoesNotReturn(arm))
      return std::nullopt;
    following.push_back(*next);
  }
  return CopiesNoCode(second, following) ? std::optional(following) : std::nullopt;
}

/// Copies the chosen arm of `second`, or all of it, to the end of an arm of the gamma before it.
Outputs Append(Region &arm, GammaNode &second, uint32_t chosen) {
  const auto inArm = [&](Output &origin) -> Output & {
    return origin.node() == arm.owner() ? arm.result(origin.index()).origin()
                                        : RouteTo(arm, origin);
  };
  rvsdg::Copier copier;
  if (chosen != Undecided) {
    for (const rvsdg::Argument &argument : second.arm(chosen).arguments())
      copier.Substitute(argument, inArm(argument.entry()->origin()));
    return copier.CopyContents(second.arm(chosen), arm);
  }
  for (Output *operand : second.Operands())
    copier.Substitute(*operand, inArm(*operand));
  copier.CopyNode(second, arm);
  Outputs results = second.Results();
  for (Output *&result : results)
    result = &copier[*result];
  return results;
}

void Merge(GammaNode &first, GammaNode &second, const std::vector<uint32_t> &following) {
  second.region().Move(first, &second);
  Outputs exits;
  for (const Output &output : second.outputs())
    exits.push_back(&first.AddExit(output.type()));
  for (Region &arm : first.arms()) {
    const Outputs results = Append(arm, second, following[arm.index()]);
    for (size_t i = 0; i < exits.size(); ++i)
      arm.result(exits[i]->index()).SetOrigin(*results[i]);
  }
  ReplaceNode(second, exits);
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
