#pragma once

// Nodes that make no code of their own, and only keep what the source said about its control flow.

#include "jlm/llvm/ir/Flags.hpp"

namespace jlm::llvm {

/// Holds the location of a jump, in a function that must not be optimized, so that a debugger can
/// stop at a `break` or a `goto`.
class JumpOperation final : public Declared<JumpOperation> {
public:
  JumpOperation() : Declared({}, {}) {}

  std::string debug_string() const override { return "jump"; }
};

/// Gives its operand, and holds the fast-math flags of the phi that the operand was.
class PhiFlagsOperation final : public Declared<PhiFlagsOperation, FlaggedOperation> {
public:
  explicit PhiFlagsOperation(const Type &type) : Declared({type.shared()}, {type.shared()}) {}

  std::string debug_string() const override { return "phi-flags"; }
};

} // namespace jlm::llvm
