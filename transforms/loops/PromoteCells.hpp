#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Keeps a memory cell that a loop reads in a loop value, if its address is invariant and the loop
/// writes it only through stores to that very address. The cell is loaded once before the loop. The
/// stores stay, so memory is right whenever something else looks.
void PromoteCells(PassContext &context);

} // namespace jlm::transforms
