#pragma once

// Making one program of several modules.

#include "tools/driver/Input.hpp"

#include <span>

namespace jlm::driver {

/// Reads the modules and links them, in this order. A `UserError` names the file that does not fit.
std::unique_ptr<::llvm::Module> ReadAndLink(std::span<const std::string> paths,
                                            ::llvm::LLVMContext &context,
                                            const InputOptions &options);

/// Takes the module for a whole program, and makes its definitions local. These stay visible:
/// `main`, the `kept` names, and what libraries, the linker, the code generator or assembly may
/// refer to.
void Internalize(::llvm::Module &module, std::span<const std::string> kept);

} // namespace jlm::driver
