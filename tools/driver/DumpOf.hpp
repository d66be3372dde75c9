#pragma once

#include "rvsdg/dump/Dump.hpp"
#include "tools/driver/Selection.hpp"

namespace jlm::driver {

/// What tells a dump of the module the names and the places in its source.
rvsdg::DumpOptions DumpOptionsFor(const llvm::Module &graph);

/// The chosen functions as they are now, with their names and places in the source. A commentator
/// that is a `JsonExtension` too adds its fields to JSON.
std::string DumpOf(const llvm::Module &graph, rvsdg::DumpFormat format,
                   const Selection &selection = {}, rvsdg::Commentator *commentator = nullptr);

} // namespace jlm::driver
