#pragma once

#include "transforms/nests/Nest.hpp"

#include "transforms/nests/IterationPairs.hpp"

namespace jlm::transforms {

/// For some loops from the outermost: how many iterations after its source the sink of a
/// dependence runs.
using Distances = ::llvm::SmallVector<Interval, 4>;

namespace distance {
constexpr Interval Same{0, 0};
constexpr Interval Later{1, Interval::NoMost};
constexpr Interval Earlier{Interval::NoLeast, -1};
} // namespace distance

/// Two accesses, of which one is a store, may touch the same byte: the source, and later the sink.
struct Dependence {
  const NestAccess *source;
  const NestAccess *sink;
  /// One of the three in `distance` for each loop around both. It goes on through pairs of
  /// different loops that have the same trip count, as if they were fused.
  Distances distances;
  /// The iterations of the two.
  IterationPairs pairs;
};

struct Dependences {
  /// Nothing if an access that is not affine may be in one.
  static std::optional<Dependences> Of(const Nest &nest, std::string_view &whyNot);

  std::vector<Dependence> all;
  /// Under these there are no others: the nest's own, that indices stay within their dimensions,
  /// and that what is reached from different pointers does not overlap.
  Assumptions assumptions;
};

/// Requires that the ranges which two affine accesses cover in the whole nest do not overlap.
void RequireApart(const Nest &nest, const NestAccess &a, const NestAccess &b,
                  Assumptions &assumptions);

using AccessPair = std::pair<const NestAccess *, const NestAccess *>;

/// What must hold for `width` consecutive iterations of a nest's root to run in lockstep: each
/// access in all of them, in their order, before the next access in any. This includes the nest's
/// own assumptions. It says nothing of the values that loops carry.
///
/// The pairs in `unordered` may then also change places with each other. In the pairs in `swapped`,
/// the later access runs first.
std::optional<Assumptions> AssumptionsForLockstep(const Nest &nest, size_t width,
                                                  std::string_view &whyNot,
                                                  std::span<const AccessPair> unordered = {},
                                                  std::span<const AccessPair> swapped = {});

} // namespace jlm::transforms
