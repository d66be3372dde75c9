#pragma once

#include "jlm/llvm/rules/Pattern.hpp"

namespace jlm::llvm::pattern {

/// The `apply` of a rule that `Identity` has made. The rule checker reads the equation from it.
struct IdentityRewrite {
  bool operator()(Node &node) const;

  std::shared_ptr<const Equation> equation;
  /// Whether it has a C++ function as a condition, or in a `Value`.
  bool holdsFunctions;
};

} // namespace jlm::llvm::pattern
