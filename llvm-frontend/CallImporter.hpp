#pragma once

#include "llvm-frontend/FunctionContext.hpp"

#include <llvm/IR/InstrTypes.h>

namespace jlm::frontend {

/// Adds the node for a call or an invoke. Null for a lifetime marker that is dropped.
SimpleNode *ImportCall(FunctionContext &context, const ir::CallBase &call);

} // namespace jlm::frontend
