#pragma once

#include "llvm-backend/ModuleExporter.hpp"

namespace jlm::backend {

/// Gives `function`, which has no blocks, the lambda as its body.
void ExportFunction(ModuleExporter &module, const rvsdg::LambdaNode &lambda,
                    ir::Function &function);

} // namespace jlm::backend
