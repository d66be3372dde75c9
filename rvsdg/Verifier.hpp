#pragma once

/// \file
/// The invariants of a graph, and their check.

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// Checks the region and all below it, and throws an `Error` that names the first node and
/// invariant at fault. The invariants:
///
/// - Every input is connected, to a live output of its own region.
/// - An output's users are exactly the inputs that have it as their origin.
/// - Ports know their owners and positions, and no region has a cycle.
/// - A simple node's ports have the types of its operation's signature.
/// - An entry has the type of its argument; a predicate has a predicate type.
/// - The arms of a gamma, the body of a theta and that of a phi fit the node's outputs.
void Verify(const Region &region);

} // namespace jlm::rvsdg
