#pragma once

#include "jlm/llvm/ir/Address.hpp"

namespace jlm::llvm {

/// Whether a plain store may replace the bytes that a plain access touched before, at `location`.
/// Unlike `MayWrite`, this does not ask type tags. They only say that a load cannot read what a
/// store of another type left, and a store may give memory a new type.
bool MayOverwrite(const Node &store, const Node &earlier, const Location &location);

} // namespace jlm::llvm
