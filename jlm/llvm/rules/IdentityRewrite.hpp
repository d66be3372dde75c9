#pragma once

#include "jlm/llvm/rules/Pattern.hpp"

namespace jlm::llvm::pattern {

/// The `apply` of a rule that `Identity` has made. The rule checker reads the pattern from it.
struct IdentityRewrite {
  Pattern from;
  Pattern to;
  Condition condition;

  bool operator()(Node &node) const;
};

} // namespace jlm::llvm::pattern
