#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

constexpr Option<bool> UnifyTargets{"unify", false,
                                    "use Steensgaard's analysis, which is less precise"};
constexpr Option<bool> DropUnreadStores{
    "drop-stores", true,
    "drop the stores that nothing reads, and the loads of what nothing changes"};

/// Marks accesses and calls with the memory that they may touch, for all later alias queries. Makes
/// the calls direct that can run only one function.
void ResolveCalls(PassContext &context);

/// Does the same, and drops the stores to bytes that nothing in the program reads. A load of bytes
/// that nothing changes becomes their initial value.
void AnalyzePointsTo(PassContext &context);

} // namespace jlm::transforms
