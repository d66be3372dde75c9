#pragma once

#include "transforms/nests/Nest.hpp"

namespace jlm::transforms::vectors {

/// Takes each unknown stride that may well be one element, as in `x[i * step]`, for that in the
/// nest's addresses. Gives what must then be tested; nothing if there is no such stride.
std::optional<Assumptions> AssumeUnitStrides(Nest &nest);

} // namespace jlm::transforms::vectors
