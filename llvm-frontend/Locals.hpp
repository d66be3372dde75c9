#pragma once

#include "llvm-frontend/FunctionContext.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::frontend {

/// A function's static allocas and its debug records.
///
/// An alloca that is only loaded and stored can be promoted: it is then a variable of the builder,
/// and its `#dbg_declare` turns into a `#dbg_value` at each assignment and each join.
class Locals {
public:
  /// Adds the allocas that stay, and merges their states into the function's.
  Locals(FunctionContext &context, const ir::Function &function, bool promote);

  size_t NumPromoted() const { return promoted_.size(); }

  /// Deals with the instruction if it is a static alloca, or uses a promoted one.
  bool Absorb(const ir::Instruction &instruction);
  /// Notes the debug records that stand before the instruction.
  void ImportDebugRecords(const ir::Instruction &instruction);

private:
  struct Promoted {
    Variable variable;
    std::string_view name;
    /// The record and the location for each source variable that lives here.
    std::vector<std::pair<const DebugRecord *, Handle>> descriptions = {};
  };

  void Promote(const ir::AllocaInst &alloca);
  void Report(const ir::Instruction &access, const Output &value) const;
  /// Says that the local has this value from the end of `notes`, or from its start.
  static void Describe(const Promoted &local, Output &value, rvsdg::NoteList &notes, bool atStart);
  void ImportVariableRecord(const ir::DbgVariableRecord &source);
  void AddNote(DebugRecord record, const ir::DbgRecord &source, const Outputs &values);
  const Promoted *Find(const ir::Value *address) const;

  FunctionContext &context_;
  ir::DenseMap<const ir::Value *, Variable> variables_;
  ir::DenseMap<Variable, Promoted> promoted_;
};

} // namespace jlm::frontend
