#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Inlines each call that is marked `alwaysinline`, or whose callee is. Libraries rely on that:
/// some such functions have no definition to link with. A recursive one is inlined once.
void InlineRequiredCalls(PassContext &context);

/// Inlines the calls that `Profitability` approves. Callees are finished before their callers, so
/// the calls that come in with a body were judged already; only those that an argument has made
/// direct are judged again, by the next run of this pass.
void InlineProfitableCalls(PassContext &context);

/// Inlines only the small callees. That is done before a program is instrumented: it then has fewer
/// counters, and those of a wrapper tell its callers apart.
void InlineSmallCalls(PassContext &context);

} // namespace jlm::transforms
