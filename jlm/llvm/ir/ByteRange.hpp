#pragma once

// Offsets into an object, as far as a congruence can tell them. Fields differ in their first
// offset, and the elements of an array in a multiple of the stride.

#include <compare>
#include <cstdint>
#include <cstdlib>
#include <numeric>

namespace jlm::llvm {

/// `first` plus any multiple of `stride`, also a negative one. With a stride of 0 it is one offset.
class Offsets {
public:
  constexpr Offsets() = default;
  /// What is too large to hold becomes any offset.
  constexpr Offsets(int64_t first, uint64_t stride) {
    if (stride > Limit || (stride == 0 && (first > Limit || first < -Limit)))
      stride = 1;
    stride_ = stride;
    first_ = static_cast<int32_t>(stride == 0 ? first : ((first % stride_) + stride_) % stride_);
  }
  static constexpr Offsets Any() { return {0, 1}; }

  int64_t first() const { return first_; }
  uint64_t stride() const { return stride_; }
  bool IsExact() const { return stride_ == 0; }

  Offsets operator+(const Offsets &other) const {
    return {first() + other.first(), std::gcd(stride_, other.stride_)};
  }
  Offsets operator-(const Offsets &other) const {
    return {first() - other.first(), std::gcd(stride_, other.stride_)};
  }
  /// The fewest that include those of both.
  Offsets Or(const Offsets &other) const {
    const uint64_t distance = std::abs(first() - other.first());
    return {first(), std::gcd(std::gcd(stride(), other.stride()), distance)};
  }
  auto operator<=>(const Offsets &) const = default;

private:
  static constexpr int64_t Limit = 1 << 30;

  int32_t first_ = 0;
  uint32_t stride_ = 0;
};

/// So many bytes from any of the offsets.
struct ByteRange {
  /// The size of one that goes on to the end of its object.
  static constexpr uint32_t ToEnd = UINT32_MAX;

  /// One that leaves no gaps becomes the whole.
  static ByteRange Of(Offsets start, uint64_t size) {
    if (!start.IsExact() && size > start.stride())
      return Whole();
    return {start, size < ToEnd ? static_cast<uint32_t>(size) : ToEnd};
  }
  static constexpr ByteRange Whole() { return {Offsets::Any(), ToEnd}; }

  bool Overlaps(const ByteRange &other) const {
    const Offsets distance = other.start - start;
    const auto stride = static_cast<int64_t>(distance.stride());
    if (stride == 0)
      return distance.first() < int64_t{size} && -distance.first() < int64_t{other.size};
    return distance.first() < int64_t{size} || stride - distance.first() < int64_t{other.size};
  }
  auto operator<=>(const ByteRange &) const = default;
  friend size_t hash_value(const ByteRange &range) {
    return (range.start.first() * 31) + (range.start.stride() << 20U) + (size_t{range.size} << 40U);
  }

  Offsets start;
  uint32_t size;
};

} // namespace jlm::llvm
