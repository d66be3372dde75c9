#pragma once

#include "transforms/Pass.hpp"
#include "transforms/specialize/Facts.hpp"

namespace jlm::transforms {

/// Clones functions for the calls whose arguments, or the objects that those point to, hold
/// constants that would gain much. Calls with the same constants share a clone. The best gains for
/// their size come first, until a budget for growth is spent.
void SpecializeFunctions(PassContext &context);

/// The same, where the facts hold for every call of `root`.
void SpecializeFunctionsFrom(PassContext &context, const Symbol &root,
                             const specialize::Facts &facts);

} // namespace jlm::transforms
