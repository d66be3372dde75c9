#pragma once

#include "llvm-frontend/ModuleContext.hpp"
#include "rvsdg/flow/StructuredBuilder.hpp"

namespace jlm::frontend {

/// A constant, a piece of inline assembly or a metadata operand as one operation.
const rvsdg::SimpleOperation &OperationOf(ModuleContext &context, const ir::Value &value);

/// Makes such a value in the current region, with a node for each part that passes can read.
Output &ImportConstant(ModuleContext &context, rvsdg::StructuredBuilder &builder,
                       const ir::Value &value);

} // namespace jlm::frontend
