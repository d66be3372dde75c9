#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string_view>

namespace jlm::llvm {

/// Runs `work` so that a failure says where it happened: an exception comes out as an
/// `rvsdg::Error` that names the step and the function, and LLVM's crash report names them too.
/// `function` is empty for work on a whole module.
void During(std::string_view step, std::string_view function, ::llvm::function_ref<void()> work);

} // namespace jlm::llvm
