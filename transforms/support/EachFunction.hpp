#pragma once

#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Lets a module pass work as a function pass does, on each function that may be optimized.
template <class Work>
void ForEachOptimizedFunction(PassContext &context, const Work &work) {
  for (Symbol *function : context.module.functions()) {
    if (function->isRemoved || function->traits.mustNotBeOptimized)
      continue;
    PassContext inner = context;
    const Hotness hotness(*function);
    inner.function = function;
    inner.hotness = &hotness;
    context.log.SetFunction(function->name);
    work(inner);
  }
  context.log.SetFunction(rvsdg::ChangeLog::WholeModule);
}

} // namespace jlm::transforms
