#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/TextDump.hpp"

namespace jlm::driver::text {

/// A linked module as a text that loses nothing.
std::string WriteGraph(const llvm::Module &graph, rvsdg::Commentator *commentator = nullptr);

/// Some functions as a text of their own. They are exported, what they name is declared, and debug
/// info is left out.
std::string WriteFunctions(const llvm::Module &graph,
                           std::span<const llvm::Symbol *const> functions,
                           rvsdg::Commentator *commentator = nullptr);

} // namespace jlm::driver::text
