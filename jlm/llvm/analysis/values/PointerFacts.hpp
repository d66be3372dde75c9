#pragma once

/// \file
/// Whether a pointer is null, and how it is aligned.

#include "jlm/llvm/ir/Vocabulary.hpp"

namespace jlm::llvm {

/// What is known of a pointer that is not poison. The defaults claim nothing.
struct PointerFacts {
  /// What holds of a pointer whenever its own region runs. It looks where `IntegerFacts::Of` does.
  static PointerFacts Of(Output &value, size_t budget = 12) {
    return In(value.region(), value, budget);
  }
  /// The same whenever `region` runs, which is the value's own or lies below it.
  static PointerFacts In(const Region &region, Output &value, size_t budget = 12);

  /// For a value that has these facts or the others.
  PointerFacts Or(const PointerFacts &other) const {
    return {isNonNull && other.isNonNull, std::min(alignment, other.alignment)};
  }
  bool Allows(uint64_t address) const {
    return (address != 0 || !isNonNull) && address % alignment == 0;
  }
  /// Such as "not null, aligned to 8". Empty if nothing is known.
  std::string ToString() const;
  bool operator==(const PointerFacts &) const = default;

  bool isNonNull = false;
  /// A power of two.
  uint64_t alignment = 1;
};

} // namespace jlm::llvm
