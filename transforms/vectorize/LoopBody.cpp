#include "transforms/vectorize/LoopBody.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/vectorize/CheckedResult.hpp"
#include "transforms/vectorize/LaneOperation.hpp"
#include "transforms/vectorize/LibraryCall.hpp"
#include "transforms/vectorize/Vectorize.hpp"

namespace jlm::transforms::vectors {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// Every lane runs all arms of a gamma, so a larger switch cannot pay.
constexpr size_t MaxCases = 16;
/// Enough for `(int)(2 * i + 1)`.
constexpr size_t MaxDepthFromIteration = 4;

} // namespace

std::optional<LoopBody> LoopBody::Of(const Nest &nest, const Target &target, std::string &whyNot) {
  LoopBody body(nest, target);
  body.AddSteps(body.theta().body(), Root);
  body.FindExits();
  ValueSet differing;
  for (Outputs pending = body.NeededValues(); !pending.empty();) {
    Output &value = *pending.back();
    pending.pop_back();
    const bool isInvariant = body.IsInvariant(value);
    if (!isInvariant && !body.values_.insert(&value))
      continue;
    whyNot = body.WhyNotInLanes(value);
    if (!whyNot.empty())
      return std::nullopt;
    if (isInvariant)
      continue;
    if (body.MakesLanesDiffer(value))
      differing.insert(&value);
    for (Output *source : body.SourcesOf(value)) {
      body.users_[source].push_back(&value);
      pending.push_back(source);
    }
  }
  body.varying_ = body.Dependents(std::move(differing));
  return body;
}

void LoopBody::AddSteps(const Region &region, LoopId loop) {
  for (Node *node : TopDown(region)) {
    if (const auto inner = nest_.IdOf(node)) {
      steps_[loop].push_back(node);
      AddSteps(theta(*inner).body(), *inner);
    } else if (const Region *taken = nest_.TakenArm(node)) {
      AddSteps(*taken, loop);
    } else if (const auto *gamma = As<GammaNode>(node)) {
      for (const Region &arm : gamma->arms())
        AddSteps(arm, loop);
    } else if (nest_.AccessOf(*node)) {
      steps_[loop].push_back(node);
    }
    positions_.try_emplace(node, positions_.size() + 1);
  }
}

void LoopBody::FindExits() {
  for (const Region *arm : nest_.repeat_arms()) {
    if (arm != nest_.counted_arm())
      stays_.push_back(ConditionOf(*arm));
  }
  Output &last = Resolve(theta().predicate().origin());
  if (nest_.counted_arm() && ArmForConstant(last, theta().selector()) != ThetaNode::Repeat)
    stays_.push_back({&last, &theta().selector(), ThetaNode::Repeat});
}

bool LoopBody::IsCarried(const rvsdg::LoopValue &value) const {
  // With several exits, the scalar loop runs last, and gives all results.
  return !value.pre.type().IsState() && !value.IsInvariant() &&
         (nest_.repeat_arms().empty() ||
          (value.pre.HasUsers() && &nest_.NextOf(value) != &value.pre));
}

Outputs LoopBody::NeededValues() const {
  Outputs needed;
  for (const Condition &condition : stays_)
    needed.push_back(condition.predicate);
  for (const NestAccess &access : nest_.accesses()) {
    if (!access.isStore)
      continue;
    needed.push_back(&StoredBy(access));
    std::ranges::copy(ControlsOf(access), std::back_inserter(needed));
  }
  for (size_t i = 0; i < theta().NumLoopValues(); ++i) {
    const rvsdg::LoopValue value = theta().loop_value(i);
    if (IsCarried(value) && !InductionOf(value.pre))
      needed.push_back(&Resolve(value.post.origin()));
  }
  return needed;
}

std::string LoopBody::WhyNotInLanes(Output &value) const {
  Node *node = value.node();
  const auto *gamma = IsInvariant(value) ? nullptr : As<GammaNode>(node);
  if (gamma && gamma->selector().cases().size() > MaxCases)
    return "it has a large switch";
  if (Is<rvsdg::ControlType>(value.type()))
    return gamma || ConstantOperationOf(value) ? "" : "it carries a helper predicate";
  if (!IsLaneType(value.type()))
    return "it has a value of type " + value.type().debug_string();
  if (!Is<SimpleNode>(node) || IsInvariant(value) || nest_.AccessOf(*node) ||
      LaneOperation::Of(node) || CheckedResult::Of(value) ||
      LibraryCall::Exists(node, MaxVectorWidth, target_))
    return "";
  const Symbol *callee = Is<CallOperation>(node) ? CallOperation::DirectCallee(*node) : nullptr;
  return callee ? "it calls " + callee->name : "it has a " + node->operation().debug_string();
}

bool LoopBody::MakesLanesDiffer(Output &value) const {
  Node *node = value.node();
  if (!node)
    return &value.region() == &theta().body();
  if (const NestAccess *load = nest_.AccessOf(*node))
    return load->isConditional || (load->IsAffine() && load->offset.Has(IterationOf(Root)));
  // The library has no function for one lane.
  if (Is<CallOperation>(node))
    return !LaneOperation::Of(node);
  return Is<GammaNode>(node) || (MayTrap(node) && MaskedArmAround(node->region()));
}

Output &LoopBody::Resolve(Output &value) const {
  Output *origin = &nest_.Trace(value);
  while (Is<PhiFlagsOperation>(origin->node()))
    origin = &nest_.Trace(origin->node()->operand(0));
  // A loop value that only an early exit changes.
  if (!origin->node() && &origin->region() == &theta().body() &&
      &nest_.NextOf(theta().loop_value(origin->index())) == origin)
    return Resolve(theta().operand(origin->index()));
  return *origin;
}

const AffineValue *LoopBody::InductionOf(const Output &value) const {
  return !value.node() && &value.region() == &theta().body() && IsLaneType(value.type())
             ? nest_.InductionOf(value)
             : nullptr;
}

bool LoopBody::FollowsFromIteration(Output &value, size_t depth) const {
  if (IsInvariant(value) || InductionOf(value))
    return true;
  const auto operation = LaneOperation::Of(value.node());
  return operation && !operation->MayTrap() && operation != LaneOperation::Freeze() &&
         depth < MaxDepthFromIteration &&
         std::ranges::all_of(
             SourcesOf(value),
             [&](Output *source) { return FollowsFromIteration(*source, depth + 1); });
}

Outputs LoopBody::SourcesOf(Output &value) const {
  Node *node = value.node();
  Outputs sources;
  if (const auto *loop = As<ThetaNode>(node ? node : value.region().owner())) {
    const rvsdg::LoopValue carried = loop->loop_value(value.index());
    if (loop != &theta())
      sources =
          node ? Outputs{&carried.pre} : Outputs{&carried.input.origin(), &carried.post.origin()};
  } else if (const auto *gamma = As<GammaNode>(node)) {
    sources.push_back(&gamma->predicate().origin());
    for (const Region &arm : gamma->arms())
      sources.push_back(&arm.result(value.index()).origin());
  } else if (const NestAccess *load = nest_.AccessOf(*node)) {
    return ControlsOf(*load);
  } else if (const auto checked = CheckedResult::Of(value)) {
    sources = checked->Operands();
  } else {
    const auto operation = LaneOperation::Of(node);
    sources = operation ? operation->OperandsOf(*node) : LibraryCall::ArgumentsOf(*node);
    if (MayTrap(node))
      std::ranges::copy(PredicatesAround(node->region()), std::back_inserter(sources));
  }
  for (Output *&source : sources)
    source = &Resolve(*source);
  return sources;
}

ValueSet LoopBody::Dependents(ValueSet values) const {
  for (size_t i = 0; i < values.size(); ++i) {
    if (const auto users = users_.find(values[i]); users != users_.end())
      values.insert_range(users->second);
  }
  return values;
}

ValueSet LoopBody::Ancestors(const Outputs &values) const {
  ValueSet found;
  const auto add = [&](Output *value) {
    if (!IsInvariant(*value))
      found.insert(value);
  };
  std::ranges::for_each(values, add);
  for (size_t i = 0; i < found.size(); ++i) {
    Output &value = *found[i];
    if (value.node() || &value.region() != &theta().body())
      std::ranges::for_each(SourcesOf(value), add);
    else if (!InductionOf(value))
      add(&Resolve(theta().loop_value(value.index()).post.origin()));
  }
  return found;
}

Outputs LoopBody::ControlsOf(const NestAccess &access) const {
  Outputs controls = PredicatesAround(access.node->region());
  if (!access.IsAffine())
    controls.push_back(&Resolve(access.node->operand(0)));
  return controls;
}

Output &LoopBody::StoredBy(const NestAccess &store) const {
  return Resolve(StoreOperation::StoredValueInput(*store.node).origin());
}

Outputs LoopBody::PredicatesAround(Region &region) const {
  Outputs predicates;
  for (Region *arm = MaskedArmAround(region); arm; arm = MaskedArmAround(arm->owner()->region()))
    predicates.push_back(ConditionOf(*arm).predicate);
  return predicates;
}

Region *LoopBody::MaskedArmAround(Region &region) const {
  // A gamma around a loop is a guard, so there is no such arm further out than either.
  return Is<GammaNode>(region.owner()) && !nest_.TakenArm(region.owner()) ? &region : nullptr;
}

Condition LoopBody::ConditionOf(const Region &arm) const {
  const GammaNode &gamma = *As<GammaNode>(arm.owner());
  const rvsdg::Selector &selector = gamma.selector();
  Output &predicate = Resolve(gamma.predicate().origin());
  const bool holds = selector.ArmFor(1) == arm.index();
  if (&predicate.type() == &BoolType() && holds != (selector.ArmFor(0) == arm.index()))
    return Condition::That(predicate, holds);
  return {&predicate, &selector, arm.index()};
}

bool MayTrap(const Node *node) {
  const auto *binary = As<BinaryOperation>(node);
  return binary && binary->MayTrap() &&
         !IsSafeAnywhere(TraceThroughBarriers(BinaryOperation::Right(*node)));
}

} // namespace jlm::transforms::vectors
