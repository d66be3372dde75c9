#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Turns the stores and fills in a row that give adjacent bytes one constant into a `memset`, which
/// the code generator expands to the widest stores that the target has. Other passes see less of a
/// `memset` than of the stores, so this is meant to run late.
void MergeFills(PassContext &context);

} // namespace jlm::transforms
