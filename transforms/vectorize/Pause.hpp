#pragma once

#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms::vectors {

/// Numbers a loop's iterations from `first`, and ends it before iteration `stop`. A new output,
/// after the present ones, says whether it would have gone on. Up to there, the arm of its
/// `RepeatPath` with the index `counted` must be sure to be taken, if there is such an arm.
void PauseAt(rvsdg::ThetaNode &theta, Output &first, Output &stop, size_t counted);

} // namespace jlm::transforms::vectors
