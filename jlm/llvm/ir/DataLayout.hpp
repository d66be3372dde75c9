#pragma once

/// \file
/// The sizes and alignments of types.

#include "jlm/llvm/ir/Types.hpp"

#include <mutex>

namespace jlm::llvm {

/// Sizes, offsets and byte order. As it stands it describes a little-endian 64-bit target on which
/// everything is aligned to its size; the front end overrides that with the module's own layout.
class DataLayout {
public:
  DataLayout();
  virtual ~DataLayout() = default;

  virtual bool IsBigEndian() const { return false; }
  virtual uint32_t PointerBits(uint32_t /*addressSpace*/) const { return 64; }
  /// The width in which offsets are computed.
  virtual uint32_t IndexBits(uint32_t addressSpace) const { return PointerBits(addressSpace); }
  virtual uint32_t StackAddressSpace() const { return 0; }

  /// The bits that hold a scalar or a fixed vector; nothing for other types.
  std::optional<uint64_t> BitSize(const Type &type) const;
  /// The bytes that a store writes; nothing if that is not a constant.
  std::optional<uint64_t> StoreSize(const Type &type) const { return LayoutOf(type).storeSize; }
  uint64_t AlignmentOf(const Type &type) const { return LayoutOf(type).alignment; }
  /// The distance between the elements of an array of that type.
  std::optional<uint64_t> Stride(const Type &type) const;
  /// Empty if the struct has no constant size.
  const std::vector<uint64_t> &FieldOffsets(const StructType &type) const {
    return LayoutOf(type).fieldOffsets;
  }

protected:
  /// \cond internal
  /// The alignment of a scalar or a fixed vector.
  virtual uint64_t PrimitiveAlignment(const Type &type, uint64_t storeSize) const;
  /// The least alignment of a struct that is not packed.
  virtual uint64_t MinimumStructAlignment() const { return 1; }
  /// \endcond

private:
  struct TypeLayout {
    std::optional<uint64_t> storeSize = std::nullopt;
    uint64_t alignment = 1;
    std::vector<uint64_t> fieldOffsets = {};
  };

  const TypeLayout &LayoutOf(const Type &type) const;
  TypeLayout Compute(const Type &type) const;
  TypeLayout ComputeStruct(const StructType &type) const;

  uint64_t tableId_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<const Type *, TypeLayout> layouts_;
};

/// The layout of the module that the region is in; the default one in a plain graph.
const DataLayout &LayoutOf(const Region &region);

} // namespace jlm::llvm
