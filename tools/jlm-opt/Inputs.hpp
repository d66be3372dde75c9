#pragma once

#include "tools/driver/Input.hpp"
#include "tools/jlm-opt/CommandLine.hpp"

namespace jlm::tool {

/// The inputs as one, and as the flags change them. A graph stays one unless a step needs LLVM IR.
driver::Input ReadInputs(const CommandLine &line, const transforms::Registry &registry,
                         ::llvm::LLVMContext &context);

} // namespace jlm::tool
