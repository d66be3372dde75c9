#pragma once

// From the flags that show the graph to the driver's `Inspector`, and the advice that goes with it.

#include "tools/driver/inspect/Inspector.hpp"
#include "tools/jlm-opt/CommandLine.hpp"

namespace jlm::tool {

/// Throws a `UserError` for a name that is no pass, and warns of a flag that will have no effect.
driver::InspectOptions ChooseInspection(const CommandLine &line,
                                        const transforms::Registry &registry,
                                        const transforms::Pipeline &pipeline);

/// Says what the dump lacks, and how to make a large page smaller.
void AdviseOnDump(const CommandLine &line, const driver::Selection &selection,
                  const llvm::Module &graph, size_t numBytes);

} // namespace jlm::tool
