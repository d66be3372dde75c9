#include "rvsdg/Definitions.hpp"

#include "rvsdg/Graph.hpp"

namespace jlm::rvsdg {
namespace {

class DefinitionOperation final : public Declared<DefinitionOperation, Operation> {
public:
  explicit DefinitionOperation(std::string_view keyword) : keyword_(keyword) {}

  std::string debug_string() const override { return std::string(keyword_); }
  auto Key() const { return std::tie(keyword_); }

private:
  std::string_view keyword_;
};

} // namespace

void DefinitionNode::SetResults(OutputSpan results) {
  body().RemoveResultsIf([](Input &) { return true; });
  for (Output *result : results)
    body().AddResult().SetOrigin(*result);
}

LambdaNode &LambdaNode::Create(Region &region, std::string_view name, const TypePtr &type,
                               const Types &parameters) {
  auto &lambda =
      Make<LambdaNode>(DefinitionOperation("lambda"), region, 1, region.graph().AddArena());
  lambda.AddOutput(*Intern(type)).SetName(name);
  for (const TypePtr &parameter : parameters)
    lambda.body().AddArgument(*Intern(parameter));
  return lambda;
}

DeltaNode &DeltaNode::Create(Region &region, std::string_view name, const TypePtr &type) {
  auto &delta = Make<DeltaNode>(DefinitionOperation("delta"), region, 1, region.arena());
  delta.AddOutput(*Intern(type)).SetName(name);
  return delta;
}

PhiNode &PhiNode::Create(Region &region, const Types &recursionVariables) {
  auto &phi = Make<PhiNode>(DefinitionOperation("phi"), region, 1, region.arena());
  for (const TypePtr &type : recursionVariables)
    phi.body().AddArgument(phi.AddOutput(*Intern(type)).type());
  return phi;
}

} // namespace jlm::rvsdg
