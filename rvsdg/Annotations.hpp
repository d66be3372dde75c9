#pragma once

/// \file
/// What a node carries beside its operation: a location, metadata and flags.

#include <cstdint>
#include <utility>
#include <vector>

namespace jlm::rvsdg {

class Graph;

/// Something that belongs to the front end. The graph carries and compares it, but never looks in.
using Handle = const void *;

/// Assumptions that a node may make, such as "does not overflow". Clearing a bit is always correct.
using Flags = uint32_t;

/// Handles by kind, sorted by kind. A graph interns these lists.
using Metadata = std::vector<std::pair<uint32_t, Handle>>;

/// What the source knew about a node beyond its operation.
struct Annotations {
  Handle location = nullptr;
  const Metadata *metadata = nullptr;
  Flags flags = 0;
  /// \cond internal
  /// A number by which a tool recognizes the node's instruction, or 0. No pass looks at it.
  uint32_t tag = 0;
  /// \endcond

  /// Keeps only what also holds for `other`, for a node that now does the work of both.
  void IntersectWith(const Annotations &other, Graph &graph);
  /// \cond internal
  /// The metadata of that kind, or null.
  Handle Find(uint32_t kind) const;
  /// Sets the metadata of that kind; a null handle removes it.
  void Set(uint32_t kind, Handle handle, Graph &graph);
  /// \endcond
};

} // namespace jlm::rvsdg
