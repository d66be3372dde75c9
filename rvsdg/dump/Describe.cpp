#include "rvsdg/dump/Describe.hpp"

#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

#include <array>

namespace jlm::rvsdg {

EdgeKind EdgeKindOf(const Type &type) {
  if (type.IsState())
    return type.HoldsBackBranches() ? EdgeKind::IO : EdgeKind::Memory;
  return Is<ControlType>(type) ? EdgeKind::Predicate : EdgeKind::Value;
}

EdgeKind EdgeKindOf(const Input &input) {
  const bool branches =
      input.node() ? Is<GammaNode>(input.node()) : Is<ThetaNode>(input.region().owner());
  return branches && input.index() == 0 ? EdgeKind::Predicate : EdgeKindOf(input.type());
}

std::string_view NameOf(EdgeKind kind) {
  constexpr std::array names{"value", "memory", "io", "predicate"};
  return names[static_cast<size_t>(kind)];
}

std::string_view NameOf(NodeKind kind) {
  constexpr std::array names{"simple", "gamma", "theta", "lambda", "delta", "phi"};
  return names[static_cast<size_t>(kind)];
}

std::string OperationText(const Node &node) {
  return node.operation().debug_string() + node.operation().DescribeFlags(node.annotations.flags);
}

std::string LabelOf(const Region &region) {
  if (const GammaNode *gamma = As<GammaNode>(region.owner()))
    return "when " + gamma->selector().DescribeArm(region.index());
  if (const ThetaNode *theta = As<ThetaNode>(region.owner()))
    return "repeat when " + theta->selector().DescribeArm(ThetaNode::Repeat);
  return {};
}

std::span<Region> RegionsOf(const Node &node) {
  return StructuralNode::IsKind(node.kind())
             ? static_cast<const StructuralNode &>(node).subregions()
             : std::span<Region>();
}

bool IsIdleContext(const Argument &argument) {
  return argument.entry() && !argument.HasUsers() && Is<LambdaNode>(argument.region().owner());
}

std::vector<const LambdaNode *> LambdasIn(const Region &region) {
  std::vector<const LambdaNode *> lambdas;
  ForEachNode(region, [&](Node &node) {
    if (const LambdaNode *lambda = As<LambdaNode>(&node))
      lambdas.push_back(lambda);
  });
  return lambdas;
}

} // namespace jlm::rvsdg
