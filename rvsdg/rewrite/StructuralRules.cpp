#include "rvsdg/rewrite/StructuralRules.hpp"

#include "rvsdg/Control.hpp"
#include "rvsdg/Graph.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "rvsdg/rewrite/MoveContents.hpp"

namespace jlm::rvsdg {
namespace {

/// Arms that no value chooses are left of small switches, such as those that end a scope in C++.
constexpr size_t MaxArmsSearched = 8;

/// The arm that `selector` takes, if a gamma around the predicate has branched on the same value.
std::optional<uint32_t> ArmDecidedOutside(Output &predicate, const Selector &selector) {
  const Output &origin = TraceOrigin(predicate);
  for (const Region *region = &predicate.region(); region != &origin.region();
       region = &region->owner()->region()) {
    const GammaNode *outer = As<GammaNode>(region->owner());
    if (!outer || &TraceOrigin(outer->predicate().origin()) != &origin)
      continue;
    if (const auto arm = selector.ArmImpliedBy(outer->selector(), region->index()))
      return arm;
  }
  return std::nullopt;
}

bool ReplaceByArm(GammaNode &gamma, std::optional<uint32_t> arm) {
  if (arm)
    ReplaceByCopy(gamma, Dissolve(gamma.arm(*arm)));
  return arm.has_value();
}

bool FoldKnownPredicate(GammaNode &gamma) {
  return ReplaceByArm(gamma,
                      ArmForConstant(TraceOrigin(gamma.predicate().origin()), gamma.selector()));
}

bool FoldDecidedPredicate(GammaNode &gamma) {
  return ReplaceByArm(gamma, ArmDecidedOutside(gamma.predicate().origin(), gamma.selector()));
}

bool DropUnchosenArms(GammaNode &gamma) {
  const Selector &selector = gamma.selector();
  if (selector.NumArms() <= 2 || selector.NumArms() > MaxArmsSearched)
    return false;
  std::vector<Region *> kept;
  std::vector<uint32_t> newArms;
  for (Region &arm : gamma.arms()) {
    newArms.push_back(kept.size());
    if (selector.default_arm() == arm.index() ||
        std::ranges::count(selector.cases(), arm.index(), &Selector::Case::second) > 0)
      kept.push_back(&arm);
  }
  if (kept.size() == selector.NumArms())
    return false;
  GammaNode &smaller =
      MoveArms(gamma, kept, selector.Redirected(newArms, kept.size()), gamma.Operands());
  for (const Input &input : gamma.inputs()) {
    if (input.type().HoldsBackBranches())
      RouteTo(smaller.arm(0), input.origin());
  }
  ReplaceByCopy(gamma, smaller.Results());
  return true;
}

bool FoldSingleIteration(ThetaNode &theta) {
  if (ArmForConstant(TraceOrigin(theta.predicate().origin()), theta.selector()) != ThetaNode::Exit)
    return false;
  ReplaceByBody(theta);
  return true;
}

/// A value outside the gamma, or a constant inside it, that the output always equals.
Output *CommonResult(const GammaNode &gamma, const Output &exit) {
  Output *common = nullptr;
  for (const Region &arm : gamma.arms()) {
    Output &result = arm.result(exit.index()).origin();
    Output *value = ConstantOperationOf(result) ? &result : OuterValueOf(result);
    if (!value)
      return nullptr;
    if (!common || IsPoison(*common))
      common = value;
    else if (!IsPoison(*value) && !IsSameValue(*common, *value))
      return nullptr;
  }
  return common;
}

/// Gives the argument's users a constant of their own, if that is what enters.
bool RemakeConstantInside(Argument &argument) {
  Output *outer = OuterValueOf(argument);
  const SimpleOperation *constant = outer ? ConstantOperationOf(*outer) : nullptr;
  if (!constant)
    return false;
  const ThetaNode *theta = As<ThetaNode>(argument.region().owner());
  Input *post = theta ? &theta->loop_value(argument.index()).post : nullptr;
  if (!argument.HasUsers() || (post && argument.OnlyUser() == post))
    return false;
  Output &inner = CreateValue(argument.region(), *constant);
  argument.ReplaceWith(inner);
  if (post)
    post->SetOrigin(argument);
  return true;
}

bool RemakeConstantsInside(StructuralNode &node) {
  bool changed = false;
  for (const Region &region : node.subregions()) {
    for (Argument &argument : region.arguments())
      changed |= RemakeConstantInside(argument);
  }
  return changed;
}

/// Loop values that end each iteration equal are equal after the loop. The one that is also used
/// inside stays.
bool MergeEqualResults(ThetaNode &theta) {
  bool changed = false;
  for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
    const LoopValue value = theta.loop_value(i);
    if (value.pre.HasUsers() || !value.output.HasUsers())
      continue;
    for (const Input &other : value.post.origin().users()) {
      if (other.node() || other.index() == 0)
        continue;
      const LoopValue carried = theta.loop_value(other.index() - 1);
      if (carried.pre.HasUsers()) {
        value.output.ReplaceWith(carried.output);
        changed = true;
        break;
      }
    }
  }
  return changed;
}

/// If the predicate comes from a gamma that does nothing but choose a constant for it, branches on
/// that gamma's predicate instead. This gives `do … while (c)` its natural form.
template <class BranchNode>
bool BypassChoiceOfConstants(BranchNode &node) {
  Output &predicate = node.predicate().origin();
  const GammaNode *producer = As<GammaNode>(predicate.node());
  if (!producer || !predicate.OnlyUser() ||
      std::ranges::count_if(producer->outputs(), &Output::HasUsers) > 1)
    return false;
  std::vector<uint32_t> newArms;
  for (const Region &arm : producer->arms()) {
    const auto newArm = ArmForConstant(arm.result(predicate.index()).origin(), node.selector());
    if (!newArm)
      return false;
    newArms.push_back(*newArm);
  }
  // The producer's location and weights describe the new branch; loop hints stay.
  Annotations annotations = producer->annotations;
  if (Is<ThetaNode>(&node) && node.annotations.metadata) {
    for (const auto &[kind, handle] : *node.annotations.metadata) {
      if (!annotations.Find(kind))
        annotations.Set(kind, handle, node.region().graph());
    }
  }
  annotations.flags = node.annotations.flags;
  node.annotations = annotations;
  for (const Input &input : producer->inputs()) {
    if (input.type().HoldsBackBranches())
      RouteTo(node.subregions()[0], input.origin());
  }
  node.SetPredicate(producer->predicate().origin(),
                    producer->selector().Redirected(newArms, node.selector().NumArms()));
  return true;
}

} // namespace

bool RedirectInvariantExits(GammaNode &gamma) {
  bool changed = false;
  for (Output &exit : gamma.outputs()) {
    if (Output *common = exit.HasUsers() ? CommonResult(gamma, exit) : nullptr) {
      exit.ReplaceWith(RouteTo(gamma.region(), *common));
      changed = true;
    }
  }
  return changed;
}

bool RedirectInvariantLoopValues(ThetaNode &theta) {
  bool changed = false;
  for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
    const LoopValue value = theta.loop_value(i);
    // A loop value that is only ever set to its initial value is invariant too.
    if (!value.IsInvariant() && IsSameValue(value.post.origin(), value.input.origin())) {
      value.post.SetOrigin(value.pre);
      changed = true;
    }
    Output &last = value.post.origin();
    Output *known = ConstantOperationOf(last) ? &last : OuterValueOf(last);
    if (known && value.output.HasUsers()) {
      value.output.ReplaceWith(RouteTo(theta.region(), *known));
      changed = true;
    }
  }
  return changed;
}

void AddStructuralRules(RuleSet &rules) {
  rules.AddInPlace<GammaOperation>("gamma-known-predicate", "a gamma on a constant is its one arm",
                                   FoldKnownPredicate);
  rules.AddInPlace<GammaOperation>("gamma-decided-predicate",
                                   "a gamma that an enclosing gamma has decided is its one arm",
                                   FoldDecidedPredicate);
  rules.AddInPlace<GammaOperation>("gamma-equal-results",
                                   "a result that is equal in all arms bypasses the gamma",
                                   RedirectInvariantExits);
  rules.AddInPlace<GammaOperation>("gamma-constant-entry",
                                   "a constant is made again in an arm, not routed there",
                                   RemakeConstantsInside);
  rules.AddInPlace<GammaOperation>("gamma-chosen-predicate",
                                   "a gamma on a choice of constants makes that choice itself",
                                   BypassChoiceOfConstants<GammaNode>);
  rules.AddInPlace<GammaOperation>("gamma-unchosen-arm", "an arm that no value chooses disappears",
                                   DropUnchosenArms);
  rules.AddInPlace<ThetaOperation>("theta-single-iteration",
                                   "a theta that never repeats is its body", FoldSingleIteration);
  rules.AddInPlace<ThetaOperation>("theta-invariant-value",
                                   "an invariant loop value bypasses the theta",
                                   RedirectInvariantLoopValues);
  rules.AddInPlace<ThetaOperation>(
      "theta-equal-results", "loop values that end equal share one output", MergeEqualResults);
  rules.AddInPlace<ThetaOperation>("theta-constant-entry",
                                   "a constant is made again in the body, not routed there",
                                   RemakeConstantsInside);
  rules.AddInPlace<ThetaOperation>("theta-chosen-predicate",
                                   "a theta on a choice of constants makes that choice itself",
                                   BypassChoiceOfConstants<ThetaNode>);
}

} // namespace jlm::rvsdg
