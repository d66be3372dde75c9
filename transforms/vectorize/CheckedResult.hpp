#pragma once

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "transforms/vectorize/Vectors.hpp"

namespace jlm::transforms::vectors {

class Draft;
class Recipe;

/// One of the two results of an intrinsic that reports overflow. Vectors have no flag for that, so
/// lanes compute it with plain arithmetic.
struct CheckedResult {
  /// Nothing unless the value is taken from the struct that such a call gives, and lanes can
  /// compute it.
  static std::optional<CheckedResult> Of(const Output &value);

  Outputs Operands() const;
  Recipe &Compute(Draft &draft, Recipe &left, Recipe &right) const;

  Node &call;
  BinaryKind kind;
  bool isSigned;
  bool isFlag;
};

} // namespace jlm::transforms::vectors
