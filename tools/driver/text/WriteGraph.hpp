#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/TextDump.hpp"

namespace jlm::rvsdg {
struct RegionTexts;
} // namespace jlm::rvsdg

namespace jlm::driver::text {

/// A linked module as a text that loses nothing.
std::string WriteGraph(const llvm::Module &graph, rvsdg::Commentator *commentator = nullptr);

/// Some functions as a text of their own. They are exported, what they name is declared, and debug
/// info is left out.
std::string WriteFunctions(const llvm::Module &graph,
                           std::span<const llvm::Symbol *const> functions,
                           rvsdg::Commentator *commentator = nullptr);

/// A text from which `regions` cuts each region of the function, as a function that reads back.
std::string WriteRegions(const llvm::Module &graph, const llvm::Symbol &function,
                         rvsdg::RegionTexts &regions);

} // namespace jlm::driver::text
