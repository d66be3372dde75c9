#pragma once

#include "jlm/llvm/ir/Symbol.hpp"

namespace jlm::llvm {

/// Makes in `region` the scalar that a load of `type` would find at `offset` in the variable's
/// initial value. Null, with nothing made, if that cannot be told.
Output *ReadInitializer(const Symbol &variable, int64_t offset, const Type &type, Region &region);

/// One byte within the initial value of a variable that has a delta. Nothing for padding, or for a
/// part of an address.
std::optional<uint8_t> InitialByteOf(const Symbol &variable, uint64_t offset);

/// Makes a value in the variable's delta its initial one, and removes the nodes of the old. The
/// variable takes that value's type.
void ReplaceInitializer(Symbol &variable, Output &value);

} // namespace jlm::llvm
