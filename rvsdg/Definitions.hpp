#pragma once

/// \file
/// The nodes that define a module's functions and globals.

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// A structural node with one region, whose inputs are the other definitions that it depends on.
class DefinitionNode : public StructuralNode {
public:
  static bool IsKind(NodeKind kind) { return kind >= NodeKind::Lambda; }

  Region &body() const { return subregions()[0]; }
  /// Makes a value of the surrounding region available in the body.
  Argument &AddContext(Output &origin) { return AddEntry(body(), origin); }
  /// Completes the body with what it gives: a function's results, a global's initial value, or the
  /// definition of each recursion variable.
  void SetResults(OutputSpan results);

protected:
  /// \cond internal
  using StructuralNode::StructuralNode;
  /// \endcond
};

/// A function. Its body has an arena of its own, and its parameters as its first arguments.
class LambdaNode final : public DefinitionNode {
public:
  /// `type` is that of the node's one output, through which others refer to the function.
  static LambdaNode &Create(Region &region, std::string_view name, const TypePtr &type,
                            const Types &parameters);

  static bool IsKind(NodeKind kind) { return kind == NodeKind::Lambda; }
  std::string_view name() const { return output(0).name(); }
  size_t NumParameters() const { return body().narguments() - ninputs(); }

private:
  friend class StructuralNode;
  LambdaNode(const Operation &operation, Region &region)
      : DefinitionNode(NodeKind::Lambda, operation, region) {}
};

/// A global variable. Its body computes the initial value.
class DeltaNode final : public DefinitionNode {
public:
  /// `type` is that of the node's one output, through which others refer to the global.
  static DeltaNode &Create(Region &region, std::string_view name, const TypePtr &type);

  static bool IsKind(NodeKind kind) { return kind == NodeKind::Delta; }

private:
  friend class StructuralNode;
  DeltaNode(const Operation &operation, Region &region)
      : DefinitionNode(NodeKind::Delta, operation, region) {}
};

/// Definitions that refer to each other. Recursion variable `i` is argument `i` inside, is defined
/// by result `i`, and is output `i` outside.
class PhiNode final : public DefinitionNode {
public:
  static PhiNode &Create(Region &region, const Types &recursionVariables);

  static bool IsKind(NodeKind kind) { return kind == NodeKind::Phi; }

private:
  friend class StructuralNode;
  PhiNode(const Operation &operation, Region &region)
      : DefinitionNode(NodeKind::Phi, operation, region) {}
};

} // namespace jlm::rvsdg
