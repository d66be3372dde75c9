#pragma once

#include "llvm-frontend/Import.hpp"

namespace jlm::driver {

/// The functions that the user wants to see.
class Selection {
public:
  /// All of them.
  Selection() = default;
  /// A name is mangled, or demangled with or without its parameters and scope, or a glob pattern
  /// for one of those. Throws a `UserError` with the nearest names if one matches nothing.
  Selection(const llvm::Module &module, std::span<const std::string> names);
  /// These and no others, even if there are none.
  explicit Selection(std::vector<const llvm::Symbol *> functions);

  bool IsNarrowed() const { return isNarrowed_; }
  /// What was named, even if a pass has removed it since.
  const std::vector<const llvm::Symbol *> &chosen() const { return chosen_; }
  bool Contains(const llvm::Symbol &function) const;
  /// Those that are in the graph now, in the module's order.
  std::vector<const llvm::Symbol *> In(const llvm::Module &module) const;

private:
  /// Sorted by index.
  std::vector<const llvm::Symbol *> chosen_;
  bool isNarrowed_ = false;
};

} // namespace jlm::driver
