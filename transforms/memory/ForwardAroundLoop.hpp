#pragma once

#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The part of `forward-loads` that follows a loop's back edge. Where selects choose the next value
/// of a position, and the loop has loaded from each place that they may choose, the next iteration
/// gets its value in a loop value. In `if (a[i] < a[best]) best = i` that is `a[best]`. It takes a
/// load off the way from one iteration to the next, and leaves a search that the vectorizer knows.
void ForwardAroundLoop(rvsdg::ThetaNode &theta, Counter &changes);

} // namespace jlm::transforms
