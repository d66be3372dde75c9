#pragma once

/// \file
/// Alias analysis: whether a node may touch some bytes.

#include "jlm/llvm/analysis/memory/Footprint.hpp"

namespace jlm::llvm {

/// Answers for one location. It asks offsets; the objects that addresses come from, through gammas
/// and thetas too; whether an object escapes; footprints; type tags, scopes and `restrict`; the
/// marks of the points-to analysis; and the analyses that users add. The graph must not change
/// while it is in use.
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
  /// Says that only one run of the region is of interest, and not one of the whole function. What
  /// `restrict` promised for one call of an inlined function may then hold.
  AliasQuery &Within(const Region &region) {
    within_ = &region;
    return *this;
  }

  /// False only if the two are known to have no byte in common.
  bool MayOverlap(const Location &other) const;

  /// Whether a simple node may change what is read there afterwards. The end of an object's life
  /// need not count, since it is not read again.
  bool MayBeWrittenBy(const Node &node) const;
  /// Whether it may end the life of the object. A read that is to move past it must ask this too.
  bool MayBeEndedBy(const Node &node) const;
  /// Whether a simple node may read the bytes.
  bool MayBeReadBy(const Node &node) const;
  /// Whether a plain store may replace the bytes, or a plain load read them. Unlike
  /// `MayBeWrittenBy`, this does not ask type tags. They only say that a load cannot read what a
  /// store of another type left, and a store may give memory a new type.
  bool MayBeReplacedBy(const Node &store) const;
  /// What shows that a plain store cannot write what is read there: "offsets", "points-to",
  /// "types", "scopes", "restrict", "objects", or the name of an added analysis. Empty if nothing
  /// does.
  std::string_view WhyNotWrittenBy(const Node &store) const {
    return WhyApartFrom(store, /*asksTypes=*/true);
  }
  /// The same for `MayOverlap`.
  std::string_view WhyApartFrom(const Location &other) const;
  /// \cond internal
  /// The same for `MayBeReplacedBy`.
  std::string_view WhyNotReplacedBy(const Node &store) const {
    return WhyApartFrom(store, /*asksTypes=*/false);
  }
  /// \endcond

private:
  bool IsPrivate() const;
  bool MayBeErrno() const;
  std::string_view WhyApartFrom(const Node &access, bool asksTypes) const;
  bool MayBeTouchedBy(const Footprint &footprint, PointerUses uses) const;

  const Node *accessor_ = nullptr;
  Location location_;
  const Region *within_ = nullptr;
  mutable std::optional<bool> isPrivate_;
};

/// \cond internal
using Objects = ::llvm::SmallVector<Output *, 10>;
/// The objects that a value may point into. Where there are too many, a merge stands for its own.
Objects UnderlyingObjects(Output &object);

/// Whether a simple node may read or write the query's bytes, or is a lifetime marker of them.
bool MayTouch(const AliasQuery &query, const Node &node);

/// Whether the node is a call that at most reads memory.
bool IsReadOnlyCall(const Node &node);
/// \endcond

} // namespace jlm::llvm
