#pragma once

#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {

/// Two addresses with one base, as indices into the same array of several dimensions.
struct Subscripts {
  /// Finds the dimensions from the strides. That the indices of an inner dimension differ by less
  /// than its length is either known, or is added to `assumptions`.
  static Subscripts Of(const Nest &nest, const NestAccess &a, const NestAccess &b,
                       Assumptions &assumptions);

  /// The indices of the outer dimensions. The accesses meet only where each pair is equal.
  std::vector<std::array<Polynomial, 2>> indices;
  /// Their byte offsets within the innermost dimension.
  std::array<Polynomial, 2> offsets;
};

} // namespace jlm::transforms
