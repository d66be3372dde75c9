#pragma once

#include "transforms/reorder/Moves.hpp"

namespace jlm::transforms {

/// The ways to run three nested loops as a library runs a matrix product. Each row of statements
/// gets loops of its own. Where `k` only adds to what `i` and `j` select, they are:
///
///     for each tile of k, and each tile of j:
///       copy to panels what changes with k and j
///       for `numRows` of i at a time, and for j in the lanes of vectors:
///         for k: the statements, with their sums in registers
///
/// Another way has tiles of i and j around all rows, so that sums can wait in a buffer.
std::vector<Schedule> AsPackedProducts(const Frame &frame, const Step &outer, uint32_t numRows,
                                       const Widths &widths);

} // namespace jlm::transforms
