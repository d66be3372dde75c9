#pragma once

// Rewrites that leave an alloca with nothing but loads and stores of scalars and vectors.

#include "transforms/memory/AllocaUses.hpp"

namespace jlm::transforms {

/// Whether `SplitAggregateAccess` takes an access to this type.
bool IsSmallAggregate(const Type &type, const DataLayout &layout);

/// Replaces the load or store of a struct or array by one for each element.
void SplitAggregateAccess(Node &access);

/// Replaces a `BlockWrite` by the loads and stores of `slices`, which start at `offset`.
void SplitBlockWrite(Node &call, std::span<const Slice> slices, uint64_t offset);

/// `load (select c p q)  =>  gamma c (load p) (load q)`, and likewise for a store.
void SplitSelectedAccess(Node &access);

/// The same bytes as another type of the same size.
Output &Reinterpret(Output &value, const Type &type);

} // namespace jlm::transforms
