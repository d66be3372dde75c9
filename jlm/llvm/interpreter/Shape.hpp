#pragma once

// How a value of any type lies in cells.

#include "jlm/llvm/interpreter/Cell.hpp"

namespace jlm::llvm::interpreter {

/// The part of a value that one cell holds.
struct Piece {
  /// Where it lies when the value is in memory.
  uint64_t firstBit;
  uint32_t width;
  bool isPointer;

  uint64_t offset() const { return firstBit / 8; }
  uint32_t size() const { return (width + 7) / 8; }
  bool operator==(const Piece &) const = default;
};

/// The scalars in order, each from its low bits up. States, tokens and the like have no pieces.
using Shape = ::llvm::SmallVector<Piece, 1>;

/// Refuses a scalable vector, and a value of more than `MaxPieces`.
Shape ShapeOf(const Type &type, const DataLayout &layout);

/// The pieces in which it is loaded and stored. They differ if lanes share bytes.
Shape ShapeInMemory(const Type &type, const DataLayout &layout);

/// A value is moved cell by cell, so a large one makes long code.
constexpr size_t MaxPieces = 1U << 16U;

/// The number of a struct's, array's or vector's elements; nothing for other types.
std::optional<uint64_t> NumElements(const Type &type);

/// In bytes, within a struct or an array.
uint64_t OffsetOfElement(const Type &aggregate, uint64_t index, const DataLayout &layout);

/// The bits of a scalar; 0 for other types.
uint32_t WidthOf(const Type &type);

/// Takes a scalar off the front of `cells`, and adds its marks to `marks`.
APInt TakeScalar(ArrayRef<Cell> &cells, uint32_t width, Tag &marks);
void AppendScalar(Cells &cells, const APInt &bits, Tag marks = 0);

/// The same bits in other pieces, as after a store and a load.
Cells Repack(ArrayRef<Cell> cells, const Shape &from, const Shape &to);

/// Takes a value off the front of `cells`.
Value TakeValue(ArrayRef<Cell> &cells, const Type &declared);
/// Throws an `rvsdg::Error` unless the value fits the type. Pointers get no objects.
void AppendValue(Cells &cells, const Value &value, const Type &declared);

} // namespace jlm::llvm::interpreter
