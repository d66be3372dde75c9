#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Loop idiom recognition. Where all that a counted loop does to memory is to fill an array with
/// one byte, to copy one, or to shift one, does that with `memset`, `memcpy` or `memmove` before
/// the loop. The loop may go up or down, and write each record field by field.
void RecognizeBlockIdioms(PassContext &context);

} // namespace jlm::transforms
