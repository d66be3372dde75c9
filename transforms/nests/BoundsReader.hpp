#pragma once

#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {

/// Finds the iterations that the loops of a new nest run, from their exit tests and guards. Gives
/// the reason if that fails.
std::optional<std::string_view> ReadBounds(Nest &nest, ScalarEvolution &evolution);

} // namespace jlm::transforms
