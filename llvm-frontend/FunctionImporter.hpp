#pragma once

#include "llvm-frontend/ModuleContext.hpp"

namespace jlm::frontend {

/// Why the graph cannot hold the function, if it cannot.
std::optional<std::string> WhyNotConvertible(const ir::Function &function);

/// Gives the function's symbol a lambda, and says how many locals it promoted. `WhyNotConvertible`
/// must have had no objection.
size_t ImportFunction(ModuleContext &module, ir::Function &function, bool promoteLocals);

} // namespace jlm::frontend
