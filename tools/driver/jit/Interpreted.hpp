#pragma once

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "tools/driver/Program.hpp"
#include "tools/driver/jit/Host.hpp"

namespace jlm::driver::jit {

/// Interprets the entry of an excerpt, for one thread at a time.
class Interpreted {
public:
  /// Null unless compiled code can take over between any two calls. So the excerpt must keep no
  /// state, and have nothing that the interpreter might refuse halfway through a call.
  static std::unique_ptr<Interpreted> Of(const Excerpt &excerpt, const Host &host);

  explicit Interpreted(const Excerpt &excerpt);

  /// Gives the result, and the number of steps.
  std::pair<llvm::Value, uint64_t> Call(const llvm::Values &arguments);

private:
  LoadedModule loaded_;
  std::optional<Program> program_;
  const llvm::Symbol *entry_ = nullptr;
  std::optional<llvm::Interpreter> interpreter_;
  std::mutex mutex_;
};

} // namespace jlm::driver::jit
