#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Replaces what spells out a minimum, maximum, absolute value, rotation or byte swap by the
/// intrinsic, and bytes that are loaded one by one and put together by one load. It runs late,
/// since the rules see less through an intrinsic.
void RecognizeIdioms(PassContext &context);

} // namespace jlm::transforms
