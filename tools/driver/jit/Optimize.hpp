#pragma once

#include "transforms/Registry.hpp"
#include "transforms/specialize/Facts.hpp"

namespace llvm {
class Module;
}

namespace jlm::driver::jit {

/// Folds the facts into the entry of an excerpt, and optimizes that. Facts about memory are taken
/// to hold throughout, unless the entry itself may change those bytes.
void OptimizeFor(::llvm::Module &excerpt, transforms::specialize::Facts facts,
                 transforms::Level level);

} // namespace jlm::driver::jit
