#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

constexpr Option<uint32_t> NestGrowth{
    "growth", 16000, "the instructions that nests may add, beside half the module's size"};

/// Shares the module's room for growth out among its loop nests, the most frequent first. The
/// others are marked, and are neither reordered nor vectorized as a whole.
void BudgetNests(PassContext &context);

} // namespace jlm::transforms
