#pragma once

/// \file
/// LLVM's wrap, exactness and fast-math flags.

#include "jlm/llvm/ir/Vocabulary.hpp"

namespace jlm::llvm {

/// LLVM's instruction flags, as bits of a node's annotations. Breaking one gives poison.
namespace flag {
constexpr Flags NoUnsignedWrap = 1U << 0U;
/// On an address computation, this is `nusw`.
constexpr Flags NoSignedWrap = 1U << 1U;
constexpr Flags Exact = 1U << 2U;
constexpr Flags Disjoint = 1U << 3U;
constexpr Flags NonNegative = 1U << 4U;
constexpr Flags SameSign = 1U << 5U;
constexpr Flags InBounds = 1U << 6U;
constexpr Flags Reassociate = 1U << 7U;
constexpr Flags NoNaNs = 1U << 8U;
constexpr Flags NoInfinities = 1U << 9U;
constexpr Flags NoSignedZeros = 1U << 10U;
constexpr Flags Reciprocal = 1U << 11U;
constexpr Flags Contract = 1U << 12U;
constexpr Flags Approximate = 1U << 13U;
} // namespace flag

/// The base of the operations whose nodes may carry these flags.
class FlaggedOperation : public rvsdg::SimpleOperation {
public:
  using SimpleOperation::SimpleOperation;

  std::string DescribeFlags(Flags flags) const override;
};

/// The flags of the node that computes the value.
inline Flags FlagsOf(const Output &value) {
  return value.node() ? value.node()->annotations.flags : 0;
}

} // namespace jlm::llvm
