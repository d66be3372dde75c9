#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms::specialize {

/// Makes `operand == constant ? node with constant : node`, for a call or a division, and gives the
/// second of these. A test of a callee needs a call that takes the I/O state, or it might branch on
/// poison early.
SimpleNode &SplitOnOperand(SimpleNode &node, size_t operand,
                           const rvsdg::SimpleOperation &constant);

} // namespace jlm::transforms::specialize
