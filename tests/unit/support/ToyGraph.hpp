// A tiny dialect, so that the graph is tested without LLVM's.
#pragma once

#include "rvsdg/Control.hpp"
#include "rvsdg/Definitions.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Graph.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Verifier.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {

using namespace rvsdg;

class NumberType final : public DeclaredType<NumberType> {
public:
  std::string debug_string() const override { return "number"; }
};

class EffectType final : public DeclaredType<EffectType> {
public:
  std::string debug_string() const override { return "effect"; }
  bool IsState() const override { return true; }
};

/// An operation that is nothing but a name and a signature.
class ToyOperation final : public Declared<ToyOperation> {
public:
  ToyOperation(std::string name, Types operands, Types results)
      : Declared(std::move(operands), std::move(results)), name_(std::move(name)) {}

  std::string debug_string() const override { return name_; }
  auto Key() const { return std::tie(name_); }

private:
  std::string name_;
};

/// Applies a toy operation that gives a value of its first operand's type.
inline Output &Apply(std::string name, const Outputs &operands) {
  Types types;
  for (const Output *operand : operands)
    types.push_back(operand->type().shared());
  const ToyOperation operation(std::move(name), types, {types[0]});
  return SimpleNode::Create(operands[0]->region(), operation, operands).output(0);
}

inline Output &Constant(Region &region, std::string name) {
  return CreateValue(region, ToyOperation(std::move(name), {}, {NumberType::Create()}));
}

/// The names of the nodes' operations, with spaces between them.
inline std::string NamesOf(const std::vector<Node *> &nodes) {
  std::string names;
  for (const Node *node : nodes)
    names += (names.empty() ? "" : " ") + node->operation().debug_string();
  return names;
}

/// The same for a region's nodes, in their preferred order.
inline std::string NamesIn(const Region &region) {
  std::vector<Node *> nodes;
  for (Node &node : region.nodes())
    nodes.push_back(&node);
  return NamesOf(nodes);
}

/// A graph with a few imports to build on.
class ToyGraph : public testing::Test {
protected:
  GammaNode &IfElse() { return GammaNode::Create(choice, Selector::IfElse()); }

  /// A loop without loop values that exits at once.
  static ThetaNode &LoopIn(Region &region) {
    ThetaNode &theta = ThetaNode::Create(region);
    theta.SetPredicate(CreateValue(theta.body(), LabelOperation(0)), Selector::IfElse());
    return theta;
  }

  const TypePtr number = NumberType::Create();
  Graph graph;
  Region &root = graph.root();
  Output &x = graph.AddImport(number, "x");
  Output &y = graph.AddImport(number, "y");
  Output &choice = graph.AddImport(ControlType::Create(), "choice");
  Output &effect = graph.AddImport(EffectType::Create(), "effect");
};

} // namespace jlm::tests
