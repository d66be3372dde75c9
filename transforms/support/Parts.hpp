#pragma once

// For the passes that move a piece of a function into one of its own.

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// A new local function that is compiled as `original` is. `result` may be null.
Symbol &DeclarePartOf(Module &module, const Symbol &original, std::string_view suffix,
                      const TypePtr &result, const Types &parameters);

/// For the call that takes the place of a node of the function. With debug info, it needs one.
Handle LocationOfCallFor(const Node &node, const Symbol &function);

} // namespace jlm::transforms
