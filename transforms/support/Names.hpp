#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Whether the pass's function names a symbol that `isWanted` accepts. At the start of a row of
/// passes that is known without a walk.
inline bool NamesAny(const PassContext &context, const auto &isWanted) {
  return std::ranges::any_of(context.module.ReferencesOf(*context.function),
                             [&](const Symbol *symbol) { return isWanted(*symbol); });
}

} // namespace jlm::transforms
