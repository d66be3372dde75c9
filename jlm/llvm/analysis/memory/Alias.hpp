#pragma once

/// \file
/// Alias analysis: whether a node may touch some bytes.

#include "jlm/llvm/analysis/memory/Footprint.hpp"

namespace jlm::llvm {

/// Answers for one location. It asks offsets; the objects that addresses come from, through gammas
/// and thetas too; whether an object escapes; footprints; type tags and scopes; and the marks of
/// the points-to analysis. The graph must not change while it is in use.
///
/// It compares two addresses as they are in one iteration of the loops around both.
class AliasQuery {
public:
  /// For what a plain load or store touches.
  explicit AliasQuery(const Node &access);
  /// For one of the locations that the node touches, so that the node's marks hold of it.
  AliasQuery(const Node &accessor, const Location &location)
      : accessor_(&accessor), location_(location) {}
  /// For any bytes.
  explicit AliasQuery(const Location &location) : location_(location) {}

  const Location &location() const { return location_; }

  /// False only if the two are known to have no byte in common.
  bool MayOverlap(const Location &other) const;

  /// Whether a simple node may change what is read there afterwards. The end of an object's life
  /// need not count, since it is not read again.
  bool MayBeWrittenBy(const Node &node) const;
  /// Whether it may end the life of the object. A read that is to move past it must ask this too.
  bool MayBeEndedBy(const Node &node) const;
  /// Whether a simple node may read the bytes.
  bool MayBeReadBy(const Node &node) const;
  /// Whether a plain store may replace the bytes. Unlike `MayBeWrittenBy`, this does not ask type
  /// tags. They only say that a load cannot read what a store of another type left, and a store may
  /// give memory a new type.
  bool MayBeReplacedBy(const Node &store) const;

private:
  bool IsPrivate() const;
  bool MayBeErrno() const;
  bool MayBeTouchedByStore(const Node &store, bool asksTypes) const;
  bool MayBeTouchedBy(const Footprint &footprint, PointerUses uses) const;
  bool MayBeInClassesOf(const Node &node, bool isWrite) const;

  const Node *accessor_ = nullptr;
  Location location_;
  mutable std::optional<bool> isPrivate_;
};

/// \cond internal
/// Whether the node is a call that at most reads memory.
bool IsReadOnlyCall(const Node &node);
/// \endcond

} // namespace jlm::llvm
