#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The uses of an alloca whose address goes nowhere but into accesses at constant offsets.
struct AllocaUses {
  struct Access {
    /// A plain load or store, or a `BlockWrite`.
    Node *node;
    uint64_t offset;
    uint64_t size;
    /// Null for a `BlockWrite`.
    const Type *type;
  };

  /// Nothing if the address escapes, or an access is variable or out of bounds.
  static std::optional<AllocaUses> Of(const Node &alloca);

  std::vector<Access> accesses;
  std::vector<Node *> markers;
  /// Loads and stores whose address is a select between this alloca and something else.
  std::vector<Node *> selectedAccesses;
};

/// A part of an alloca that every access covers either whole or not at all.
struct Slice {
  uint64_t offset;
  uint64_t size;
  const Type *type;
};

/// The slices, in order. Nothing if there are too many, or if some access cannot be put together
/// from its slices.
std::optional<std::vector<Slice>> SlicesOf(const Node &alloca, const AllocaUses &uses);

/// Those that the access covers.
std::span<const Slice> SlicesIn(const std::vector<Slice> &slices, const AllocaUses::Access &access);

/// Calls `visit` with the path, the offset and the type of each scalar or vector in `type`, for as
/// long as that gives true. Says whether it got through all.
bool ForEachLeaf(
    const Type &type, const DataLayout &layout,
    const std::function<bool(const std::vector<uint32_t> &, uint64_t, const Type &)> &visit);

} // namespace jlm::transforms
