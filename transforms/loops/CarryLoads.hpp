#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// In `if (a[i] < a[best]) best = i`, keeps `a[best]` in a loop value, since the loop has loaded it
/// as `a[i]`. That takes a load off the way from one iteration to the next, and leaves a search
/// that the vectorizer knows. The choice must have become a select, and the loop must write
/// nothing.
void CarryLoads(PassContext &context);

} // namespace jlm::transforms
