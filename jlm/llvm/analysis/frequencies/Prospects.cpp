#include "jlm/llvm/analysis/frequencies/Prospects.hpp"

#include "jlm/llvm/ir/Symbol.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/rewrite/Branches.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;
using rvsdg::Selector;
using rvsdg::ThetaNode;

constexpr double ToException = 1e-7;
constexpr double ToFailure = 1e-6;
constexpr double ToColdCall = 1.0 / 16;

} // namespace

double Prospects::Of(const Region &arm) const {
  const double prospect = prospects_.lookup_or(&arm, 1);
  // A program may do all its work on the way to `exit`.
  return prospect == ToFailure && holdsLoop_.contains(&arm) ? 1 : prospect;
}

void Prospects::Visit(const Region &region) {
  if (DoesNotReturn(region))
    Lower(region, ToFailure);
  for (Node *node = region.last_node(); node; node = node->previous()) {
    if (const auto *gamma = As<GammaNode>(node)) {
      VisitGamma(*gamma);
    } else if (const auto *theta = As<ThetaNode>(node)) {
      Spread(theta->predicate().origin(), theta->selector(),
             [](size_t arm) { return arm == ThetaNode::Exit ? OutOfLoop : 1; });
      Visit(theta->body());
      for (const Region *around = &region; around && holdsLoop_.insert(around).second;)
        around = around->owner() ? &around->owner()->region() : nullptr;
    } else if (Is<CallOperation>(node)) {
      if (const Symbol *callee = CallOperation::DirectCallee(*node);
          callee && callee->traits.isCold)
        Lower(region, ToColdCall);
    }
  }
}

void Prospects::VisitGamma(const GammaNode &gamma) {
  const Output &predicate = TraceOrigin(gamma.predicate().origin());
  if (Is<CallOperation>(predicate.node()) && Is<rvsdg::ControlType>(predicate.type())) {
    if (const auto arm = gamma.selector().ArmFor(CallOperation::Unwound))
      Lower(gamma.arm(*arm), ToException);
  }
  double best = 0;
  for (const Region &arm : gamma.arms()) {
    Visit(arm);
    best = std::max(best, Of(arm));
  }
  Lower(gamma.region(), best);
  if (std::ranges::any_of(gamma.arms(), [&](const Region &arm) { return Of(arm) < best; }))
    Spread(predicate, gamma.selector(), [&](size_t arm) { return Of(gamma.arm(arm)); });
}

void Prospects::Spread(const Output &predicate, const Selector &selector,
                       ::llvm::function_ref<double(size_t)> prospectOf) {
  const auto *chooser = As<GammaNode>(predicate.node());
  if (!chooser)
    return;
  for (const Region &arm : chooser->arms()) {
    const Output &result = arm.result(predicate.index()).origin();
    if (const auto target = ArmForConstant(result, selector))
      Lower(arm, prospectOf(*target));
    else
      Spread(result, selector, prospectOf);
  }
}

void Prospects::Lower(const Region &region, double prospect) {
  if (prospect < prospects_.lookup_or(&region, 1))
    prospects_[&region] = prospect;
}

} // namespace jlm::llvm
