#pragma once

/// \file
/// Addresses, and the bytes at them.

#include "jlm/llvm/ir/DataLayout.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

/// An address, taken apart through routing, barriers and address arithmetic.
class Address {
public:
  explicit Address(Output &address);

  /// The address is `base` plus `offset` bytes.
  Output &base() const { return *base_; }
  int64_t offset() const { return offset_; }
  /// What it points into, as far as that can be traced: `base` without its variable offsets.
  Output &object() const { return *object_; }

  /// \cond internal
  Address Plus(int64_t bytes) const {
    Address moved = *this;
    moved.offset_ += bytes;
    return moved;
  }
  /// How many bytes of its object are known to lie before it.
  uint64_t BytesBefore() const { return isInBounds_ && offset_ > 0 ? offset_ : 0; }
  /// \endcond

  /// How many bytes after `other` it lies, if that is known.
  std::optional<int64_t> DistanceFrom(const Address &other) const;
  /// Whether an access to that type is known to lie within an alloca.
  bool IsWithinAlloca(const Type &accessed) const;
  /// The same for a variable that this module defines.
  bool IsWithinGlobal(const Type &accessed) const;
  /// The same for the bytes that a parameter promises to be readable when its function is entered.
  bool IsWithinReadableParameter(const Type &accessed) const;

private:
  bool IsWithinObject(const Type &accessed) const;

  Output *base_;
  Output *object_;
  int64_t offset_ = 0;
  /// The base is in the same object.
  bool isInBounds_ = true;
};

/// Whether the two are known to be equal.
bool IsSameAddress(Output &a, Output &b);

/// Whether the value is the address of an object that its call has just made.
bool IsNewObject(const Output &value);

/// \cond internal
/// Whether it is that of an object which the function's caller and the globals have no other name
/// for: an alloca, a new object, or what a `noalias` parameter points to.
bool IsOwnObject(const Output &value);

/// That of an alloca, or of a variable that this module defines for good.
std::optional<uint64_t> SizeOfObject(Output &object);

using Choices = ::llvm::SmallVector<Output *, 4>;
/// What a select, or a port of a gamma or a theta, chooses among. Empty for any other value.
Choices ChoicesOf(Output &value);

/// For what `Address::object` gives: true only if the two are known to be different objects.
bool AreDifferentObjects(Output &a, Output &b);
/// \endcond

/// The bytes that an access touches.
struct Location {
  Address address;
  /// Without a size, any byte of the object.
  std::optional<uint64_t> size;

  static Location Of(Output &address, const Type &accessed) {
    return {Address(address), LayoutOf(address.region()).StoreSize(accessed)};
  }

  /// False only if their offsets or their objects show that the two have no byte in common. An
  /// `AliasQuery` knows more.
  bool MayOverlap(const Location &other) const;
  /// True only if it is known to hold every byte of the other.
  bool Covers(const Location &other) const;
};

} // namespace jlm::llvm
