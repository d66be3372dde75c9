#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms::provenance {

/// For `--print-provenance`: the callee of each indirect call, and what each object that is passed
/// to a function holds where that reads it. Empty if the function has neither.
std::string ReportOn(const Symbol &function);

} // namespace jlm::transforms::provenance
