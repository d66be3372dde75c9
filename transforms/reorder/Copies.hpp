#pragma once

#include "transforms/reorder/Frame.hpp"

namespace jlm::transforms {

/// One of the copies that jamming makes of a statement: for each axis, how many iterations it is
/// ahead of the first.
using Copy = std::array<uint8_t, MaxNestDepth>;

/// The copies of each one, for one more jammed loop, in the order in which they run.
inline std::vector<Copy> Multiplied(std::span<const Copy> copies, size_t axis, uint32_t width) {
  std::vector<Copy> result;
  for (Copy copy : copies) {
    for (copy[axis] = 0; copy[axis] < width; ++copy[axis])
      result.push_back(copy);
  }
  return result;
}

/// The copy that shares with this one all that changes only along those axes.
inline Copy Within(DepthSet axes, Copy copy) {
  for (size_t axis = 0; axis < MaxNestDepth; ++axis)
    copy[axis] = Has(axes, axis) ? copy[axis] : 0;
  return copy;
}

/// A polynomial of a copy's coordinates, as one of the first copy's.
inline Polynomial InCopy(Polynomial value, const Copy &copy) {
  for (size_t axis = 0; axis < MaxNestDepth; ++axis) {
    if (copy[axis] > 0)
      value = value + value.CoefficientOf(AxisOf(axis)) * copy[axis];
  }
  return value;
}

} // namespace jlm::transforms
