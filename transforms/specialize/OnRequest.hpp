#pragma once

#include "transforms/Pass.hpp"
#include "transforms/Provenance.hpp"

namespace jlm::transforms {

/// A parameter, by its position, and a number or the address of a global.
using BoundArgument = std::pair<size_t, Provenance>;

/// Makes a clone of the function for those values. Calls that are known to pass them go to the
/// clone; for all others, the function begins with a test for them. Gives the reason if it cannot
/// be done.
std::optional<std::string_view> SpecializeOnRequest(Module &module, Symbol &function,
                                                    std::span<const BoundArgument> arguments);

} // namespace jlm::transforms
