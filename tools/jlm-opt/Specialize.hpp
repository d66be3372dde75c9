#pragma once

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::tool {

/// Obeys one `--specialize=FUNCTION:ARG=VALUE[,ARG=VALUE...]`. Throws a `UserError`.
void Specialize(llvm::Module &graph, const std::string &request);

} // namespace jlm::tool
