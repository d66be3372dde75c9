#pragma once

/// \file
/// Named local rewrites, and sets of them.

#include "rvsdg/Region.hpp"

#include <array>

namespace jlm::rvsdg {

/// One value for each output of a node, or nothing if the rule does not apply.
using Replacement = std::optional<Outputs>;

/// \cond internal
/// The operation of a node, and those that compute its first operands through all routing, each by
/// its class and its variant. The class is 0 where there is none.
struct Outline {
  static constexpr size_t NumOperands = 3;
  using Head = std::pair<ClassId, uint32_t>;

  static Outline Of(const Node &node);
  bool operator==(const Outline &) const = default;
  friend size_t hash_value(const Outline &outline);

  Head root;
  std::array<Head, NumOperands> operands;
};
/// \endcond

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
  /// \cond internal
  /// If it is set, the rule is tried only on nodes whose outline it admits. The rewriter asks once
  /// for each outline, so the rules that cannot apply cost a node nothing.
  std::function<bool(const Outline &)> admits = nullptr;
  /// It is another case of the rule before it, and has that one's name.
  bool isFurtherCase = false;
  /// \endcond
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
