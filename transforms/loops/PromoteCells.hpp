#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Scalar promotion. Keeps a memory cell that a loop accesses in a loop value, if its address is
/// invariant and the loop writes it only through stores to that very address. A cell that the loop
/// reads is loaded once before it. If every iteration stores to it and nothing else in the loop may
/// look, it is stored once after the loop.
void PromoteCells(PassContext &context);

} // namespace jlm::transforms
