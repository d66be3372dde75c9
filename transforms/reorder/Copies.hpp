#pragma once

#include "transforms/reorder/Schedule.hpp"

namespace jlm::transforms {

/// One of the copies that jamming makes of a statement: for each depth, how many iterations it is
/// ahead of the first.
using Copy = std::array<uint8_t, MaxNestDepth>;

/// The copies of each one, for one more jammed loop, in the order in which they run.
inline std::vector<Copy> Multiplied(std::span<const Copy> copies, size_t depth, uint32_t width) {
  std::vector<Copy> result;
  for (Copy copy : copies) {
    for (copy[depth] = 0; copy[depth] < width; ++copy[depth])
      result.push_back(copy);
  }
  return result;
}

/// The copy that shares with this one all that changes only in those loops.
inline Copy Within(DepthSet depths, Copy copy) {
  for (size_t depth = 0; depth < MaxNestDepth; ++depth)
    copy[depth] = depths >> depth & 1U ? copy[depth] : 0;
  return copy;
}

/// An affine value with its loops named by their depths, so that fused ones are alike.
struct Stream {
  Stream(const Nest &nest, const AffineValue &value)
      : base(value.base), start(nest.AtStart(value.offset)) {
    for (LoopId id = 0; id < nest.loops().size(); ++id) {
      Polynomial &stride = strides[nest.loops()[id].depth()];
      stride = stride + value.offset.CoefficientOf(IterationOf(id));
    }
  }

  Polynomial StartOf(const Copy &copy) const {
    Polynomial sum = start;
    for (size_t depth = 0; depth < MaxNestDepth; ++depth) {
      if (copy[depth] > 0)
        sum = sum + strides[depth] * copy[depth];
    }
    return sum;
  }

  bool operator==(const Stream &) const = default;

  Output *base;
  Polynomial start;
  std::array<Polynomial, MaxNestDepth> strides;
};

} // namespace jlm::transforms
