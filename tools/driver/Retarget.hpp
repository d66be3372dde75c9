#pragma once

// Compiling a module for another target than it names, as `opt -mtriple -mcpu -mattr` does.

#include <string>
#include <vector>

namespace llvm {
class Module;
}

namespace jlm::driver {

/// What is empty stays as the module has it.
struct TargetChoice {
  /// For `ReadModule`, since the defaults of alignments depend on it.
  std::string triple;
  /// For the functions that name none. `native` is the processor of this machine.
  std::string cpu;
  /// Such as `+avx2` or `-fma`. They overrule those of each function.
  std::vector<std::string> features;
  /// Such as `LIBMVEC`: where vector loops find mathematical functions.
  std::string vectorLibrary;
};

/// Gives the functions the processor, the features and the library. Throws a `UserError` if the
/// module's target has no such processor.
void SetProcessor(::llvm::Module &module, const TargetChoice &choice);

} // namespace jlm::driver
