#include "rvsdg/Theta.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/Graph.hpp"

namespace jlm::rvsdg {

ThetaNode &ThetaNode::Create(Region &region) {
  auto &theta = Make<ThetaNode>(ThetaOperation(Selector::IfElse()), region, 1, region.arena());
  theta.body().AddResult();
  region.arena().RecordLoop();
  return theta;
}

void ThetaNode::SetPredicate(Output &predicate, const Selector &selector) {
  const ThetaOperation operation(selector);
  operation.CheckPredicate(predicate.type());
  if (selector.NumArms() != 2)
    throw Error("theta: expected a selector with 2 arms, but got " +
                std::to_string(selector.NumArms()));
  operation_ = &region().graph().Intern(operation);
  body().result(0).Disconnect();
  body().result(0).SetOrigin(predicate);
}

LoopValue ThetaNode::AddLoopValue(Output &initial) {
  Argument &pre = AddEntry(body(), initial);
  AddOutput(initial.type());
  body().AddResult().SetOrigin(pre);
  return loop_value(pre.index());
}

LoopValue ThetaNode::AddLoopValue(const Type &type) {
  AddEntry(body(), type);
  body().AddResult();
  return loop_value(AddOutput(type).index());
}

void ThetaNode::RemoveLoopValuesIf(const std::function<bool(const LoopValue &)> &isChosen) {
  std::vector<bool> chosen;
  for (size_t i = 0; i < NumLoopValues(); ++i) {
    const LoopValue value = loop_value(i);
    chosen.push_back(isChosen(value));
    if (chosen.back() && value.IsInvariant())
      region().arena().RecordReplacement(value.pre, value.input.origin());
  }
  body().RemoveResultsIf([&](Input &post) { return post.index() > 0 && chosen[post.index() - 1]; });
  RemoveEntriesIf([&](Argument &pre) { return chosen[pre.index()]; });
  RemoveOutputs(chosen);
}

} // namespace jlm::rvsdg
