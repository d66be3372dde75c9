#pragma once

#include "jlm/llvm/interpreter/Machine.hpp"

#include <csignal>

namespace jlm::llvm::interpreter {

/// `setjmp` and `longjmp`.
class Jumps {
public:
  explicit Jumps(Machine &machine) : machine_(machine) {}

  /// Null if the function is none of these.
  Intercept FindFunction(std::string_view name);

private:
  /// A frame as it was at a `setjmp`. Its slots are used again, much as registers are.
  struct Target {
    Frame frame;
    size_t stackHeight;
    std::vector<Cell> cells;
    std::optional<sigset_t> signalMask = std::nullopt;
  };

  void Set(Invocation &call, bool savesSignalMask);
  void Jump(Invocation &call, uint64_t value);

  Machine &machine_;
  /// A number for each buffer and each `setjmp` that has set it.
  std::map<std::pair<uint64_t, const Node *>, uint64_t> numbers_;
  /// By depth and that number; a copy of the buffer holds both.
  std::map<std::pair<uint64_t, uint64_t>, Target> targets_;
};

} // namespace jlm::llvm::interpreter
