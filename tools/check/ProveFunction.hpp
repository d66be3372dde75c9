#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "tools/check/solver/Verdict.hpp"

namespace jlm::transforms::check {

/// Whether `target` refines `source`. Both are functions with bodies, and have one type.
solver::Verdict ProveFunction(const llvm::Symbol &source, const llvm::Symbol &target);

} // namespace jlm::transforms::check
