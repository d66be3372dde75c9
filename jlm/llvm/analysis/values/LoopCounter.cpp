#include "jlm/llvm/analysis/values/LoopCounter.hpp"

#include "jlm/llvm/analysis/values/Conditions.hpp"
#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/rewrite/Branches.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// The path is looked for often, so it goes through only so many gammas, of so many arms.
constexpr size_t MaxExits = 8;
constexpr size_t MaxArms = 8;

/// The only arm in which the gamma's output may make the loop repeat, or null.
Region *RepeatingArm(const Output &predicate, const ThetaNode &theta) {
  const GammaNode *gamma = As<GammaNode>(predicate.node());
  if (!gamma || gamma->arms().size() > MaxArms)
    return nullptr;
  Region *only = nullptr;
  for (Region &arm : gamma->arms()) {
    const Output &result = arm.result(predicate.index()).origin();
    const bool leaves =
        ArmForConstant(result, theta.selector()) == ThetaNode::Exit || IsPoison(result);
    if (!leaves && std::exchange(only, &arm))
      return nullptr;
  }
  return only;
}

} // namespace

RepeatPath::RepeatPath(const ThetaNode &theta) {
  const auto note = [&](const std::optional<Comparison> &condition) {
    if (condition)
      conditions_.push_back(*condition);
  };
  Output *predicate = &theta.predicate().origin();
  while (Region *arm = arms_.size() < MaxExits ? RepeatingArm(*predicate, theta) : nullptr) {
    arms_.push_back(arm);
    note(ConditionOf(*arm));
    predicate = &arm->result(predicate->index()).origin();
  }
  note(ComparisonFor(*predicate, theta.selector(), ThetaNode::Repeat));
  endsInConstant_ = ArmForConstant(*predicate, theta.selector()) == ThetaNode::Repeat;
}

std::optional<Comparison> RepeatPath::OnlyCondition() const {
  const bool hasOneTest = arms_.empty() || (arms_.size() == 1 && endsInConstant_ &&
                                            arms_[0]->owner()->subregions().size() == 2);
  return hasOneTest && conditions_.size() == 1 ? std::optional(conditions_[0]) : std::nullopt;
}

Output &RepeatPath::TraceExit(const Input &result) const {
  Output &value = result.origin();
  if (arms_.empty() || value.node() != arms_[0]->owner())
    return TraceOrigin(value);
  const Region &leaving = arms_[0]->owner()->subregions()[1 - arms_[0]->index()];
  return TraceOrigin(leaving.result(value.index()).origin());
}

Output &RepeatPath::Trace(const Input &result) const {
  Output *value = &result.origin();
  for (const Region *arm : arms_) {
    if (value->node() == arm->owner())
      value = &arm->result(value->index()).origin();
  }
  return TraceOrigin(*value);
}

Output &RepeatPath::CarryOut(Output &value) const {
  Output *carried = &value;
  for (const Region *own : ::llvm::reverse(arms_)) {
    if (&carried->region() != own)
      continue;
    GammaNode &gamma = *As<GammaNode>(own->owner());
    Outputs results;
    for (Region &arm : gamma.arms())
      results.push_back(&arm == own ? carried : &rvsdg::PoisonOperation::Create(arm, value.type()));
    carried = &gamma.AddExit(results);
  }
  return *carried;
}

std::optional<LoopCounter> LoopCounter::Of(const ThetaNode &theta, size_t index) {
  const rvsdg::LoopValue value = theta.loop_value(index);
  const Input &post = value.post;
  Output &next =
      Is<GammaNode>(post.origin().node()) ? RepeatPath(theta).Trace(post) : post.origin();
  const auto *address = As<GetElementPtrOperation>(next.node());
  if (!AsBinary(next, BinaryKind::Add) && !(address && address->IsByteOffset()))
    return std::nullopt;
  const APInt *step = IntegerValueOf(next.node()->operand(1));
  if (!step || step->isZero() || &TraceOrigin(next.node()->operand(0)) != &value.pre)
    return std::nullopt;
  const auto *pointer = As<PointerType>(next.type());
  if (address && (!pointer || LayoutOf(next.region()).IndexBits(pointer->address_space()) !=
                                  step->getBitWidth()))
    return std::nullopt;
  return LoopCounter{value, next, *step};
}

std::optional<LoopCounter> LoopCounter::At(Output &value) {
  const ThetaNode *theta = value.node() ? nullptr : As<ThetaNode>(value.region().owner());
  return theta ? Of(*theta, value.index()) : std::nullopt;
}

bool LoopCounter::NeverWraps(bool isSigned) const {
  const Flags flags = FlagsOf(next);
  // On an address, that flag means a signed offset to an unsigned number.
  if (Is<PointerType>(next.type()))
    return !isSigned && (flags & flag::NoSignedWrap);
  return isSigned ? flags & flag::NoSignedWrap
                  : (flags & flag::NoUnsignedWrap) && !step.isNegative();
}

} // namespace jlm::llvm
