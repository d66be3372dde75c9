#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Inference of function attributes. Narrows the effects of each direct call to what its callee's
/// body was found to do, and then finds that for this function. An invoke of a function that cannot
/// unwind becomes a call.
///
/// Only an exact definition is trusted: another copy of an inline function may be optimized less.
void InferEffects(PassContext &context);

/// Does that for functions that call each other, which must be looked at together.
void InferEffectsOfRecursions(PassContext &context);

/// What the function's body does, if its calls to itself count for nothing.
Effects EffectsApartFromRecursion(const Symbol &function);

} // namespace jlm::transforms
