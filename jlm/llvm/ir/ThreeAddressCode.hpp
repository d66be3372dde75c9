#pragma once

/// \file
/// The instructions of a `ControlFlowGraph`, for front ends that are not LLVM.

#include "jlm/llvm/ir/Vocabulary.hpp"

namespace jlm::llvm {

class ControlFlowGraph;

/// Holds a value or a state, and may be assigned any number of times. It is known by its address,
/// and must outlive the code that names it.
class Variable {
public:
  /// The name is for dumps and messages, and need not be unique.
  explicit Variable(const TypePtr &type, std::string name = {},
                    const ControlFlowGraph *owner = nullptr);
  Variable(const Variable &) = delete;
  Variable &operator=(const Variable &) = delete;

  const Type &type() const { return *type_; }
  const std::string &name() const { return name_; }
  /// The one graph that may use it, or null if any may.
  const ControlFlowGraph *owner() const { return owner_; }

private:
  TypePtr type_;
  std::string name_;
  const ControlFlowGraph *owner_;
};
/// The operands or results of a code.
using Variables = std::vector<const Variable *>;

/// `results = operation operands`. All operands are read before any result is assigned.
class ThreeAddressCode {
public:
  /// Throws unless the variables, states included, have the types of the operation's signature.
  ThreeAddressCode(const rvsdg::SimpleOperation &operation, Variables operands, Variables results);
  /// `target = source`
  static std::unique_ptr<ThreeAddressCode> Assignment(const Variable *target,
                                                      const Variable *source);

  const rvsdg::SimpleOperation &operation() const {
    return static_cast<const rvsdg::SimpleOperation &>(*operation_);
  }
  bool IsAssignment() const;
  const Variables &operands() const { return operands_; }
  const Variables &results() const { return results_; }
  size_t noperands() const { return operands_.size(); }
  size_t nresults() const { return results_.size(); }
  const Variable *operand(size_t index) const { return operands_.at(index); }
  const Variable *result(size_t index) const { return results_.at(index); }

  /// Its node gets these; see `flag`.
  Flags flags = 0;

private:
  std::unique_ptr<rvsdg::Operation> operation_;
  Variables operands_;
  Variables results_;
};

/// \cond internal
/// The type of the variable. Throws an error that names `user` if the pointer is null.
const Type &CheckedTypeOf(const Variable *variable, std::string_view user);
/// \endcond

} // namespace jlm::llvm
