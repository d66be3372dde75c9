#pragma once

#include "jlm/llvm/ir/Target.hpp"

namespace jlm::llvm {

/// What the target may make use of in a scalar operand.
OperandKind KindOfScalar(Output &operand);

} // namespace jlm::llvm
