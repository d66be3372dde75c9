#include "jlm/llvm/analysis/values/Conditions.hpp"

#include "jlm/llvm/analysis/values/Junction.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

void AppendImplied(Output &truth, bool holds, size_t depth, Conditions &conditions) {
  static const rvsdg::Selector ifElse = rvsdg::Selector::IfElse();
  if (const auto comparison = ComparisonFor(truth, ifElse, holds ? 0 : 1))
    return conditions.push_back(*comparison);
  const auto junction = depth > 0 ? Junction::Of(TraceOrigin(truth).node()) : std::nullopt;
  if (junction && junction->needsBoth == holds) {
    AppendImplied(*junction->first, holds, depth - 1, conditions);
    AppendImplied(*junction->second, holds, depth - 1, conditions);
  }
}

} // namespace

std::optional<Comparison> ConditionOf(const Region &arm) {
  const auto *gamma = As<rvsdg::GammaNode>(arm.owner());
  return gamma ? ComparisonFor(gamma->predicate().origin(), gamma->selector(), arm.index())
               : std::nullopt;
}

void AppendConditionsIf(Output &truth, bool holds, Conditions &conditions) {
  constexpr size_t MaxDepth = 3;
  AppendImplied(truth, holds, MaxDepth, conditions);
}

void AppendConditionsOf(const Region &arm, Conditions &conditions) {
  const auto *gamma = As<rvsdg::GammaNode>(arm.owner());
  if (!gamma || &gamma->predicate().type() != &BoolType())
    return;
  const bool ifTrue = gamma->selector().ArmFor(1) == arm.index();
  if (ifTrue != (gamma->selector().ArmFor(0) == arm.index()))
    AppendConditionsIf(gamma->predicate().origin(), ifTrue, conditions);
}

bool IsRuledOutBySwitch(Output &value, const APInt &constant) {
  for (Output *inner = &value; Output *outer = OuterValueOf(*inner); inner = outer) {
    const auto *gamma = As<rvsdg::GammaNode>(inner->region().owner());
    if (gamma && &gamma->predicate().origin() == outer &&
        gamma->selector().ArmFor(constant.getZExtValue()) != inner->region().index())
      return true;
  }
  return false;
}

Conditions ConditionsIn(const Region &region) {
  // Every question pays for each level, and a test further out seldom decides anything.
  constexpr size_t MaxLevels = 12;
  Conditions conditions;
  const Region *around = &region;
  for (size_t i = 0; i < MaxLevels && around->owner(); ++i, around = &around->owner()->region())
    AppendConditionsOf(*around, conditions);
  return conditions;
}

} // namespace jlm::llvm
