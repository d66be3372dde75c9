#pragma once

#include "jlm/llvm/ir/Symbol.hpp"

namespace jlm::llvm {

/// Makes in `region` the scalar that a load of `type` would find at `offset` in the variable's
/// initial value. Null, with nothing made, if that cannot be told.
Output *ReadInitializer(const Symbol &variable, int64_t offset, const Type &type, Region &region);

} // namespace jlm::llvm
