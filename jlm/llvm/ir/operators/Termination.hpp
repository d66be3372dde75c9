#pragma once

/// \file
/// Operations at which a run may end. Each takes and gives all states, which keeps earlier effects
/// before it and later ones behind it.

#include "jlm/llvm/ir/operators/States.hpp"

namespace jlm::llvm {

/// No run gets here.
class UnreachableOperation final : public Declared<UnreachableOperation> {
public:
  UnreachableOperation() : Declared(States::All().After({}), States::All().After({})) {}

  std::string debug_string() const override { return "unreachable"; }
};

/// Passes an exception on to the caller, and does not return.
class ResumeOperation final : public Declared<ResumeOperation> {
public:
  explicit ResumeOperation(const Type &exception)
      : Declared(States::All().After({exception.shared()}), States::All().After({})) {}

  static Output &Exception(const Node &node) { return node.operand(0); }

  std::string debug_string() const override { return "resume"; }
};

/// Stands in a loop that is allowed to run forever. The states are then not invariant, so the loop
/// stays even if it does nothing else. It produces no code.
class MayNotEndOperation final : public Declared<MayNotEndOperation> {
public:
  MayNotEndOperation() : Declared(States::All().After({}), States::All().After({})) {}

  std::string debug_string() const override { return "may-not-end"; }
};

/// Whether control never gets past the node.
inline bool EndsTheRun(Node *node) {
  return Is<UnreachableOperation>(node) || Is<ResumeOperation>(node);
}

/// Whether the region's last effect is such a node.
bool DoesNotReturn(const Region &region);

} // namespace jlm::llvm
