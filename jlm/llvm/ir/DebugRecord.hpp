#pragma once

/// \file
/// LLVM's debug records, as the graph holds them.

#include "jlm/llvm/ir/Vocabulary.hpp"

namespace jlm::llvm {

/// The subject of a note: one of LLVM's debug records. The note holds its operands.
struct DebugRecord {
  /// As in `dbg_value`, `dbg_declare` and so on.
  enum class Kind : uint8_t { Value, Declare, DeclareValue, Assign, Label };

  Kind kind;
  /// The source variable, or the label.
  Handle variable;
  Handle expression = nullptr;
  bool hasArgumentList = false;
  /// For each operand: LLVM's constant, or null where the note has the value.
  std::vector<Handle> constants = {};
  /// An `Assign` has these, and the address as its last operand.
  Handle assignId = nullptr;
  Handle addressExpression = nullptr;
};

} // namespace jlm::llvm
