#include "rvsdg/Gamma.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/Graph.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {

GammaNode &GammaNode::Create(Output &predicate, const Selector &selector) {
  const GammaOperation operation(selector);
  operation.CheckPredicate(predicate.type());
  Region &region = predicate.region();
  auto &gamma = Make<GammaNode>(operation, region, selector.NumArms(), region.arena());
  gamma.AddInput().SetOrigin(predicate);
  return gamma;
}

void GammaNode::SetPredicate(Output &predicate, const Selector &selector) {
  const GammaOperation operation(selector);
  operation.CheckPredicate(predicate.type());
  if (selector.NumArms() != arms().size())
    throw Error(fmt::format("gamma: expected a selector with {} arms, but got {}", arms().size(),
                            selector.NumArms()));
  operation_ = &region().graph().Intern(operation);
  input(0).Disconnect();
  input(0).SetOrigin(predicate);
}

Output &GammaNode::AddExit(OutputSpan values) {
  if (values.size() != arms().size())
    throw Error(fmt::format("gamma: expected a value for each of {} arms, but got {}",
                            arms().size(), values.size()));
  for (size_t i = 0; i < values.size(); ++i) {
    if (&values[i]->region() != &arm(i) || &values[i]->type() != &values[0]->type())
      throw Error(fmt::format("gamma: expected value {0} to come from arm {0} and have type {1}", i,
                              values[0]->type().debug_string()));
  }
  Output &exit = AddExit(values[0]->type());
  for (size_t i = 0; i < values.size(); ++i)
    arm(i).result(exit.index()).SetOrigin(*values[i]);
  return exit;
}

Output &GammaNode::AddExit(const Type &type) {
  for (Region &each : arms())
    each.AddResult();
  return AddOutput(type);
}

void GammaNode::RemoveExitsIf(const std::function<bool(Output &)> &isChosen) {
  if (std::ranges::none_of(outputs(), isChosen))
    return;
  std::vector<bool> chosen;
  for (Output &exit : outputs())
    chosen.push_back(isChosen(exit));
  for (Region &each : arms())
    each.RemoveResultsIf([&](Input &result) { return chosen[result.index()]; });
  RemoveOutputs(chosen);
}

} // namespace jlm::rvsdg
