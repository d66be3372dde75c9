#pragma once

#include "jlm/llvm/rules/Pattern.hpp"

namespace jlm::llvm::pattern {

/// What the analyses say of each lane of the value whenever the region runs. The question is not
/// that for the width. Nothing if it does not suit the value's type.
std::optional<APInt> Answer(Question question, Output &value, const Region &region);

} // namespace jlm::llvm::pattern
