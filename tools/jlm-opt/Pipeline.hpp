#pragma once

#include "tools/jlm-opt/CommandLine.hpp"
#include "transforms/Registry.hpp"

namespace jlm::tool {

/// The passes that the flags ask for. Throws a `UserError` for a name that the registry lacks.
transforms::Pipeline ChoosePipeline(const CommandLine &line, const transforms::Registry &registry);

} // namespace jlm::tool
