#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms::specialize {

/// Makes `operand == constant ? call with constant : call`, and gives the second of these calls. A
/// test of the callee needs a call that takes the I/O state, or it might branch on poison early.
SimpleNode &SplitCall(SimpleNode &call, size_t operand, const rvsdg::SimpleOperation &constant);

} // namespace jlm::transforms::specialize
