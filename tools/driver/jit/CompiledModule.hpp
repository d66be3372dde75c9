#pragma once

#include "tools/driver/jit/Jit.hpp"

#include <cstdint>

namespace jlm::driver::jit {

/// A whole module as code in this process, for a caller that learns the signatures only at run
/// time.
class CompiledModule {
public:
  /// Takes the bits of each argument in a word, and gives those of the result.
  using Entry = uint64_t (*)(const uint64_t *arguments);

  /// Changes the module, and runs its static constructors.
  explicit CompiledModule(::llvm::Module &module);

  /// For a function whose parameters and result each fit in a word.
  Entry EntryOf(const std::string &function) const;

private:
  std::shared_ptr<Jit> jit_ = std::make_shared<Jit>();
  Jit::Code code_;
};

} // namespace jlm::driver::jit
