#include "jlm/llvm/builder/Expansion.hpp"

#include "jlm/llvm/builder/CodeBuilder.hpp"
#include "jlm/llvm/ir/Activity.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Rule.hpp"

#include <fmt/core.h>

namespace jlm::llvm {
namespace {

using rvsdg::Error;

/// An expansion may use other custom operations. One that goes deeper than this uses itself.
constexpr size_t MaxDepth = 16;

/// Gives the nodes of an expansion the place of their original, and finds the custom ones.
class NewNodes final : rvsdg::Observer {
public:
  explicit NewNodes(const Node &original) : original_(original) {
    original.region().arena().SetObserver(this);
  }
  NewNodes(const NewNodes &) = delete;
  NewNodes &operator=(const NewNodes &) = delete;
  ~NewNodes() override { original_.region().arena().SetObserver(nullptr); }

  std::vector<Node *> custom;

private:
  void OnPlace(Node &node) override {
    node.annotations.location = original_.annotations.location;
    node.annotations.tag = original_.annotations.tag;
    if (Is<CustomOperation>(&node))
      custom.push_back(&node);
  }
  void OnConnect(Input & /*input*/) override {}
  void OnUserLost(Output & /*output*/) override {}

  const Node &original_;
};

Outputs BuildExpansion(const Node &node) {
  const CustomOperation &operation = *As<CustomOperation>(&node);
  Wires operands;
  Wires states;
  for (const Input &input : node.inputs())
    (input.type().IsState() ? states : operands).emplace_back(input.origin());
  CodeBuilder builder(node.region(), states);
  for (Wire &operand : operands) {
    if (const auto *type = As<CustomType>(operand.type()))
      operand = builder.View(operand, type->representation());
  }

  Wires results = operation.Expand(builder, operands);
  if (results.size() + states.size() != node.noutputs())
    throw Error(fmt::format("expected {} results, but got {}", node.noutputs() - states.size(),
                            results.size()));
  for (size_t i = 0; i < results.size(); ++i) {
    const TypePtr &type = operation.result(i);
    if (!Is<CustomType>(*type) && &results[i].type() != type.get())
      throw Error(fmt::format("expected result {} to have type {}, but got {}", i,
                              type->debug_string(), results[i].type().debug_string()));
    results[i] = builder.View(results[i], type);
  }
  return builder.Finish(results);
}

/// Gives the custom nodes that the expansion holds.
std::vector<Node *> Replace(Node &node, std::string_view function, size_t depth) {
  const rvsdg::InsertBefore position(node);
  NewNodes made(node);
  During("the expansion of " + node.operation().debug_string(), function, [&] {
    if (depth == MaxDepth)
      throw Error("it never ends; build it from simpler operations than itself");
    ReplaceNode(node, BuildExpansion(node));
  });
  return std::move(made.custom);
}

void Expand(Node &node, std::string_view function, rvsdg::ChangeLog::Counter *changes,
            size_t depth = 0) {
  if (changes && !changes->TryChange())
    return;
  for (Node *inner : Replace(node, function, depth))
    Expand(*inner, function, changes, depth + 1);
}

/// `view (view x)  =>  x`, so that rules see through from one expansion to the next.
void CancelViews(const Region &body) {
  ForEachNode(body, [](Node &outer) {
    Node *inner = Is<ViewOperation>(&outer) ? TraceOrigin(outer.operand(0)).node() : nullptr;
    if (Is<ViewOperation>(inner) && &inner->operand(0).type() == &outer.output(0).type())
      ReplaceNode(outer, Outputs{&RouteTo(outer.region(), inner->operand(0))});
  });
}

} // namespace

void ExpandCustomOperations(Module &module, rvsdg::ChangeLog::Counter *changes) {
  if (!module.HasOperation([](const rvsdg::Operation &each) { return Is<CustomOperation>(each); }))
    return;
  // A pass may have built functions that are not linked yet.
  module.Link();
  for (const Symbol *function : module.functions()) {
    std::vector<Node *> nodes;
    ForEachNode(function->definition->body(), [&](Node &node) {
      if (Is<CustomOperation>(&node))
        nodes.push_back(&node);
    });
    for (Node *node : nodes)
      Expand(*node, function->name, changes);
    if (std::ranges::any_of(nodes, &Node::IsRemoved))
      CancelViews(function->definition->body());
  }
  module.Link();
}

} // namespace jlm::llvm
