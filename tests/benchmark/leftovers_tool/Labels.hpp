// The words for a single value, without its operands.

#pragma once

#include <llvm/IR/Value.h>

#include <string>

namespace leftovers {

/// Leaves out widths, flags and most constants, so that changes with one cause look the same.
std::string LabelOf(const llvm::Value &value);

/// Has what it takes to find the value in the file, and to see why it changed.
std::string DetailOf(const llvm::Value &value);

} // namespace leftovers
