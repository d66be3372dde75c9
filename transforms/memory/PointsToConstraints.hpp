#pragma once

#include "rvsdg/SideTable.hpp"
#include "transforms/Pass.hpp"
#include "transforms/memory/PointsToSolver.hpp"

namespace jlm::transforms {

/// A module as constraints. Only values of pointer type are followed: a pointer that becomes
/// anything else escapes, and one that comes from anything else is unknown. That goes for memory
/// too, so an object that is read or written with a type that could hide a pointer's bytes leaks
/// its contents, or has unknown ones.
class PointsToConstraints {
public:
  using Variable = PointsToSolver::Variable;

  /// What a node does to memory.
  struct Use {
    Node *node;
    std::optional<Variable> read = std::nullopt;
    std::optional<Variable> written = std::nullopt;
    /// It also does whatever this function does.
    const Symbol *callee = nullptr;
    /// It may touch all that has escaped, and call any function that has.
    bool callsOutside = false;
  };

  PointsToConstraints(Module &module, PointsToSolver &solver);

  /// By the index of the function's symbol.
  const std::vector<std::vector<Use>> &uses() const { return uses_; }
  /// Those of the symbols come first.
  const std::vector<Variable> &objects() const { return objects_; }
  /// Whether code outside the module, or an indirect call, may call the function.
  bool MayBeCalledFromOutside(const Symbol &function) const { return isOpen_[function.index]; }

private:
  struct Signature {
    std::vector<Variable> parameters;
    Variable result = 0;
  };

  void AddSymbol(const Symbol &symbol);
  void AddVariableDefinition(const Symbol &variable);
  void AddFunction(const Symbol &function);
  void AddNode(Node &node, std::vector<Use> &uses);
  void AddAccess(Node &node, std::vector<Use> &uses);
  void AddCall(Node &node, std::vector<Use> &uses);
  /// For a call that does what its footprint says, and no more.
  void AddFootprint(Node &node, std::vector<Use> &uses);
  void Join(std::optional<Variable> &all, Variable one);
  void AddOpaque(const Node &node);
  void Escape(const Symbol &symbol);
  void Connect(Output &to, Output &from);
  Variable VariableOf(Output &value);
  Variable NewObject();

  Module &module_;
  PointsToSolver &solver_;
  /// A pointer that leaks, and may point to all that has escaped.
  Variable outside_;
  std::vector<Variable> objects_;
  /// For each symbol, its object and a pointer to it.
  std::vector<std::pair<Variable, Variable>> symbols_;
  std::vector<Signature> signatures_;
  std::vector<bool> isOpen_;
  std::vector<std::vector<Use>> uses_;
  /// For the function at hand.
  rvsdg::SideTable<Output, std::optional<Variable>> variables_;
};

} // namespace jlm::transforms
