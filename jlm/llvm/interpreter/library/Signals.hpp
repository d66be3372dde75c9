#pragma once

#include "jlm/llvm/interpreter/Machine.hpp"

#include <csignal>

namespace jlm::llvm::interpreter {

/// Decides when the program's signal handlers run. The interpreter allocates, so a handler must
/// wait if its signal has interrupted the interpreter, or what may be the C library's `malloc`.
class Signals {
public:
  explicit Signals(Machine &machine) : machine_(machine) {}

  /// For a native function that sets a handler, such as `sigaction`: the same, but each signal then
  /// comes here first. Any other function stays as it is.
  static Intercept Watching(std::string_view name, Intercept function);

  /// Native code, or else a signal, is calling the function. Gives whether that is put off until
  /// `RunDeferred`. This is safe within a signal handler.
  bool Defer(Function &function, const void *firstArgument, bool isInNativeCode);
  void RunDeferred();

  /// Ends the run as `abort` does, after the program's handler of `SIGABRT`.
  [[noreturn]] void Abort(std::string why);

private:
  struct Deferred {
    std::atomic<Function *> handler = nullptr;
    siginfo_t information = {};
  };

  Machine &machine_;
  /// By the number of the signal.
  std::vector<Deferred> deferred_ = std::vector<Deferred>(NSIG);
};

} // namespace jlm::llvm::interpreter
