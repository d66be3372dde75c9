#pragma once

/// \file
/// Named local rewrites, and sets of them.

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// One value for each output of a node, or nothing if the rule does not apply.
using Replacement = std::optional<Outputs>;

/// A named local rewrite. It must lower some measure of the graph, so that a fixpoint exists.
struct Rule {
  std::string name;
  /// One line for `--list-rules`.
  std::string summary;
  /// The class of the operations that it is tried on, and their variant if that matters.
  ClassId subject;
  std::optional<uint32_t> variant;
  /// Rewrites the node through the graph's ordinary interface, or returns false and changes
  /// nothing.
  std::function<bool(Node &)> apply;
};

/// Hands the users of each of the node's outputs to its replacement, and removes the node.
void ReplaceNode(Node &node, OutputSpan replacements);

/// Rules, in the order in which they are tried.
class RuleSet {
public:
  const std::vector<Rule> &rules() const { return rules_; }

  void Add(Rule rule) { rules_.push_back(std::move(rule)); }

  /// Adds a rule for simple nodes with operation `Op`. `rewrite` takes the operation, and either
  /// the node or its operands. It gives a `Replacement`, or for a node with one output an
  /// `Output *` that is null if the rule does not apply.
  template <class Op, class Function>
  void Add(std::string name, std::string summary, Function rewrite,
           std::optional<uint32_t> variant = std::nullopt) {
    static_assert(std::is_final_v<Op>, "a rule is tried on exactly one class");
    const auto apply = [rewrite](Node &node) {
      const auto &operation = static_cast<const Op &>(node.operation());
      if constexpr (std::is_invocable_v<Function, const Op &, SimpleNode &>)
        return Commit(node, rewrite(operation, static_cast<SimpleNode &>(node)));
      else
        return Commit(node, rewrite(operation, node.Operands()));
    };
    Add({std::move(name), std::move(summary), ClassIdOf<Op>(), variant, apply});
  }

  /// Adds a rule for nodes with operation `Op` that does its own rewriting, and says if it did.
  template <class Op, class NodeType>
  void AddInPlace(std::string name, std::string summary, bool (*rewrite)(NodeType &)) {
    const auto apply = [rewrite](Node &node) { return rewrite(static_cast<NodeType &>(node)); };
    Add({std::move(name), std::move(summary), ClassIdOf<Op>(), std::nullopt, apply});
  }

private:
  static bool Commit(Node &node, const Replacement &replacement);
  static bool Commit(Node &node, Output *replacement);

  std::vector<Rule> rules_;
};

} // namespace jlm::rvsdg
