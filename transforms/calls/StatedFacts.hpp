#pragma once

// What is known of the values that enter and leave a function becomes attributes: `range`,
// `nonnull` and `nofpclass`. The analyses then read those on the other side of the call.

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// For the pass's own function, which must be exact.
void StateResultFacts(PassContext &context);

/// `calls` must be all that the function has.
void StateParameterFacts(PassContext &context, Symbol &function,
                         std::span<const CallGraph::Call> calls);

} // namespace jlm::transforms
