#pragma once

#include "llvm-backend/ModuleExporter.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::backend {

/// LLVM's values for the operands of a node that are not states.
using Operands = ir::ArrayRef<ir::Value *>;

/// The instruction for a simple node, not yet inserted or annotated; or a constant, if the node is
/// an offset from one. An invoke gets its two `successors`.
ir::Value *ExportNode(ModuleExporter &module, SimpleNode &node, Operands operands,
                      ir::ArrayRef<ir::BasicBlock *> successors = {});

/// The landing pad that an invoke asks for, not yet inserted.
ir::LandingPadInst *ExportLandingPad(ModuleExporter &module, const Node &invoke);

} // namespace jlm::backend
