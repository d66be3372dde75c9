#pragma once

#include <llvm/ADT/StringRef.h>

namespace jlm::plugin {

/// Whether the pass, as LLVM's pipeline text names it, is an optimization that ours stands in for.
bool IsReplaced(::llvm::StringRef pass);

} // namespace jlm::plugin
