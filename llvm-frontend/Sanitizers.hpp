#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Function.h>

namespace jlm::frontend {

/// From `-O2`, passes load early what the program might not have loaded, and branch on what it
/// might not have looked at. That is harmless, except that these sanitizers would report it.
inline bool IsWatchedBySanitizer(const ir::Function &function) {
  using ir::Attribute;
  return ir::any_of(std::array{Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
                               Attribute::SanitizeMemory, Attribute::SanitizeMemTag,
                               Attribute::SanitizeThread, Attribute::SanitizeType},
                    [&](Attribute::AttrKind kind) { return function.hasFnAttribute(kind); });
}

} // namespace jlm::frontend
