#pragma once

#include "jlm/llvm/analysis/loops/Polynomial.hpp"
#include "jlm/llvm/ir/Vocabulary.hpp"

#include <vector>

namespace jlm::transforms {

/// Conditions on the invariants of a nest, to be tested before it runs. All must hold.
class Assumptions {
public:
  /// A magnitude below `2^SmallBits` leaves room to add a few such numbers without overflow.
  static constexpr unsigned SmallBits = 61;

  /// The pointers that a table holds at the offsets from `first` to `last`, in bytes.
  struct Rows {
    Polynomial first;
    Polynomial last;
    int64_t stride;
  };

  /// `second - first`, modulo the size of the address space, is not in `[low, high]`. Where one of
  /// them is a table, that goes for each of its rows. An entry is not compared with itself if both
  /// are the same table.
  struct Gap {
    llvm::Output *first;
    llvm::Output *second;
    Polynomial low;
    Polynomial high;
    std::optional<Rows> firstRows = std::nullopt;
    std::optional<Rows> secondRows = std::nullopt;

    bool HasRows() const { return firstRows || secondRows; }
  };

  void RequireNonNegative(const Polynomial &value);
  /// The same for a condition that often fails. The others are not computed then.
  void RequireFirst(const Polynomial &value);
  void RequireSmall(const Polynomial &value);
  void RequireGap(Gap gap);
  void Add(const Assumptions &others);

  /// Some condition can never hold.
  bool IsRefuted() const { return isRefuted_; }
  /// About how many comparisons the test takes.
  size_t NumChecks() const { return nonNegative_.size() + gaps_.size(); }

  std::span<const Polynomial> non_negative() const { return nonNegative_; }
  std::span<const Polynomial> first() const { return first_; }
  std::span<const Polynomial> small() const { return small_; }
  std::span<const Gap> gaps() const { return gaps_; }

private:
  std::vector<Polynomial> nonNegative_;
  std::vector<Polynomial> first_;
  std::vector<Polynomial> small_;
  std::vector<Gap> gaps_;
  bool isRefuted_ = false;
};

} // namespace jlm::transforms
