#pragma once

#include "jlm/llvm/ir/Symbol.hpp"

namespace jlm::llvm {

/// Makes in `region` the scalar that a load of `type` would find at `offset` in the variable's
/// initial value. Null, with nothing made, if that cannot be told.
Output *ReadInitializer(const Symbol &variable, int64_t offset, const Type &type, Region &region);

/// Makes a value in the variable's delta its initial one, and removes the nodes of the old. The
/// variable takes that value's type.
void ReplaceInitializer(Symbol &variable, Output &value);

} // namespace jlm::llvm
