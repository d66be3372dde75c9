// Writes a change as two operand trees: as a shape to count by, or in full as an example.

#pragma once

#include "tests/benchmark/leftovers_tool/Snapshot.hpp"

namespace leftovers {

/// Such as `sub(add(x, y), y) => x`. `from` is a node of `before`, and `to` one of the next
/// snapshot, or null if nothing took its place.
std::string ShapeOf(const Snapshot &before, const Node &from, const Node *to);

std::string ExampleOf(const Node &node);

} // namespace leftovers
