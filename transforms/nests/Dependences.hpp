#pragma once

#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {

/// When, in one loop, the sink of a dependence runs, as seen from its source.
enum class Direction : uint8_t { Same, Later, Earlier };

using Directions = ::llvm::SmallVector<Direction, MaxNestDepth>;

/// Two accesses, of which one is a store, may touch the same byte: the source, and later the sink.
struct Dependence {
  const NestAccess *source;
  const NestAccess *sink;
  /// For the loops around both, from the outermost. It goes on through pairs of different loops
  /// that have the same trip count, as if they were fused.
  Directions directions;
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
/// The pairs in `unordered` may then also change places with each other.
std::optional<Assumptions> AssumptionsForLockstep(const Nest &nest, size_t width,
                                                  std::string_view &whyNot,
                                                  std::span<const AccessPair> unordered = {});

} // namespace jlm::transforms
