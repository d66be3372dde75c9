#pragma once

/// \file
/// Which bytes a node reads, writes and frees, and which pointers it may keep. The answers come
/// from the table of operations, and from the attributes of calls.

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

/// Some bytes of one object: a run of them, or the lines of an array with padding between.
struct Extent {
  /// False only if offsets show that the two have no byte in common.
  bool MayReach(const Location &other) const;
  /// True only if it is known to hold every byte of the other.
  bool Covers(const Extent &other) const;

  /// From its first byte to its last.
  Location bounds;
  /// Even without a size, it has no byte before its address.
  bool startsAtAddress = false;
  /// In bytes, if there is known to be padding.
  uint64_t lineSize = 0;
  uint64_t pitch = 0;
  /// \cond internal
  /// Two extents at one address are equal if these are, and the shape is not empty.
  uint64_t elementSize = 1;
  ::llvm::SmallVector<Output *, 3> shape = {};
  /// \endcond
};

/// What one node may do to memory.
struct Footprint {
  /// What it does through one of its operands.
  struct Part {
    Input *pointer;
    PointerUses uses;
    Extent bytes;
    /// It is sure to write all of those bytes.
    bool writesAll = false;
  };

  /// For a simple node.
  static Footprint Of(const Node &node);

  bool Writes() const;
  /// Whether it may end the life of an object, or let another thread do so.
  bool MayFree() const;
  /// The part that it writes, if it does nothing else that matters, and gives no value; or null.
  const Part *OnlyTarget() const;

  ::llvm::SmallVector<Part, 2> parts = {};
  /// It may also read all that has escaped.
  bool readsOther = false;
  OtherMemory writesOther = OtherMemory::None;
  /// It takes the I/O state, and may also write memory that the program cannot name.
  bool isObservable = false;
  /// It reads no byte that it is sure to write, whatever its other operands are.
  bool readsMissTarget = false;
  /// It may return twice, and by then its own function may have written anything.
  bool mayResume = false;
};

/// What the user may do with a pointer. It does not look into callees, as `AddressFlow` does.
PointerUses UsesOf(const Input &pointer);

} // namespace jlm::llvm
