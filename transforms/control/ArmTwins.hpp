#pragma once

// Values that several arms of a gamma compute alike, such as an address.

#include "jlm/llvm/ir/Vocabulary.hpp"
#include "rvsdg/Gamma.hpp"

namespace jlm::transforms {

inline bool BranchesOnTruth(const rvsdg::GammaNode &gamma) {
  return gamma.arms().size() == 2 && &gamma.predicate().type() == &BoolType() &&
         gamma.selector().ArmFor(0) != gamma.selector().ArmFor(1);
}

inline bool IsInArm(const rvsdg::Output &value, const rvsdg::GammaNode &gamma) {
  return value.region().owner() == &gamma;
}

/// For values of two arms: whether they are computed in the same way from values that exist before
/// the gamma.
bool AreTwins(rvsdg::Output &first, rvsdg::Output &second);

/// Computes such values once, outside the gamma, without the flags that only some of them may have
/// had.
rvsdg::Output &ComputeBefore(const rvsdg::Outputs &twins, rvsdg::GammaNode &gamma);

} // namespace jlm::transforms
