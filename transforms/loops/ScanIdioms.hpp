#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Loop idiom recognition, for loops that only count how far their data goes: to the end of a
/// string, through the bits that are set, or until a shifted number is small. `strlen` or a count
/// of bits gives the trip count, and from that come the loop's results.
void RecognizeScanIdioms(PassContext &context);

} // namespace jlm::transforms
