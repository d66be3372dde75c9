#pragma once

#include "jlm/llvm/interpreter/Interpreter.hpp"

#include <unordered_map>

namespace jlm::driver {

/// Lets the interpreter hold the analyses to what a run really does.
class FactChecks {
public:
  /// What is said of one value needs nothing more. For what relates several, this adds nodes to all
  /// functions that give true if it holds: for trip counts, recurrences, and accesses that are said
  /// to be apart. Nothing uses those nodes.
  explicit FactChecks(llvm::Module &module);

  /// For `InterpreterOptions::claimAbout`.
  std::optional<llvm::Claim> ClaimAbout(rvsdg::Output &value) const;

private:
  /// Each added truth value, and what it stands for.
  std::unordered_map<const rvsdg::Output *, std::string> conditions_;
};

/// What the analyses of integers, pointers and floats say of a value; nothing if they know nothing.
std::optional<llvm::Claim> FactsAbout(rvsdg::Output &value);

} // namespace jlm::driver
