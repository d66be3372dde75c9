#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Lets a module pass work as a function pass does, on each function that may be optimized.
template <class Work>
void ForEachOptimizedFunction(PassContext &context, const Work &work) {
  for (Symbol *function : context.module.functions()) {
    if (function->traits.mustNotBeOptimized)
      continue;
    PassContext inner = context;
    inner.function = function;
    context.log.SetFunction(function->name);
    work(inner);
  }
  context.log.SetFunction(rvsdg::ChangeLog::WholeModule);
}

} // namespace jlm::transforms
