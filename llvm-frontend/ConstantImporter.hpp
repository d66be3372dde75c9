#pragma once

#include "llvm-frontend/ModuleContext.hpp"
#include "rvsdg/flow/StructuredBuilder.hpp"

namespace jlm::frontend {

/// Makes a constant, a piece of inline assembly or a metadata operand in the current region.
Output &ImportConstant(ModuleContext &context, rvsdg::StructuredBuilder &builder,
                       const ir::Value &value);

} // namespace jlm::frontend
