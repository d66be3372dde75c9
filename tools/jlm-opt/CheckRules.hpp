#pragma once

#include "tools/jlm-opt/CommandLine.hpp"
#include "transforms/Registry.hpp"

namespace jlm::tool {

/// `--check-rules`: prints a line for each rule. Throws a `Miscompile` unless all have passed.
void ReportOnRules(const CommandLine &line, const transforms::Registry &registry);

} // namespace jlm::tool
