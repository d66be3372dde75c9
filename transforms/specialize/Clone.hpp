#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms::specialize {

/// Why there can be no second function with this one's body, if there cannot.
std::optional<std::string_view> WhyNotClonable(const Symbol &function);

/// Adds a local function with the same signature and body. `nodes` are some of the original's, each
/// with a result; they are replaced by their copies.
Symbol &CloneFunction(Module &module, const Symbol &original, std::string name,
                      std::span<const Node *> nodes = {});

} // namespace jlm::transforms::specialize
