#pragma once

#include "transforms/reorder/Moves.hpp"

namespace jlm::transforms {

constexpr Option<bool> NestThreads{"threads", false, "also find loops for `parallelize`"};
constexpr Option<uint32_t> NestParallelWork{"parallel-work", 100'000,
                                            "the cycles that a loop must take to get threads"};

// These take each outermost nest that can be described, choose a schedule for it, and build that
// beside the original. Results stay the same bit for bit, unless flags allow to reassociate.

/// Makes the moves of those kinds that are expected to pay. Where a pragma asks for a move, it
/// makes only what is asked for.
void ReorderNests(PassContext &context, std::span<const MoveKind> kinds);

/// Makes legal moves at random, to test them. The choice depends only on the function.
void ScrambleNests(PassContext &context);

} // namespace jlm::transforms
