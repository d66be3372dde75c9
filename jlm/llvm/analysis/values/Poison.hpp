#pragma once

#include "jlm/llvm/ir/Vocabulary.hpp"

namespace jlm::llvm {

/// Whether the value is known to have no poison and no undef in it.
bool IsNeverPoison(Output &value);

} // namespace jlm::llvm
