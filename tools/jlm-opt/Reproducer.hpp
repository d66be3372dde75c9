#pragma once

#include "tools/jlm-opt/CommandLine.hpp"

namespace jlm::tool {

/// After an internal error: does the work again, and writes the graph as it is before the step that
/// fails to a temporary file. Gives the arguments that take that step on that file; none if the
/// error comes before there is a graph, or does not come again.
///
/// Throws a `UserError` if the cause is an input graph that cannot be lowered as it is.
std::vector<std::string> WriteReproducer(const CommandLine &line);

} // namespace jlm::tool
