#pragma once

/// \file
/// What the host and an interpreted program hand each other.

#include "jlm/llvm/ir/Types.hpp"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APInt.h>

namespace jlm::llvm {

/// A value that passes between the host and an interpreted function: a number, an address, poison,
/// or the elements of a struct, array or vector. The accessors throw if it is of another kind.
class Value {
public:
  /// No value, as a function without a result gives.
  Value() = default;

  // NOLINTBEGIN(google-explicit-constructor): an argument list is written `{1, 2.5, &x}`.
  /// An integer fits a parameter of any width that can hold it.
  template <std::integral Integer>
  Value(Integer value) : Value(::llvm::APInt(64, value, std::is_signed_v<Integer>)) {}
  Value(const ::llvm::APInt &bits);
  Value(float number);
  Value(double number);
  /// Accesses to the host's own memory are not checked.
  Value(const void *address);
  // NOLINTEND(google-explicit-constructor)

  /// A scalar of that type.
  Value(const Type &type, ::llvm::APInt bits) : type_(&type), bits_(std::move(bits)) {}
  static Value Poison();
  static Value Aggregate(std::vector<Value> elements);

  bool IsPoison() const { return isPoison_; }
  /// The type of a scalar that is not poison; else null.
  const Type *type() const { return type_; }
  const ::llvm::APInt &bits() const;
  /// Empty for a scalar.
  const std::vector<Value> &elements() const { return elements_; }

  int64_t AsSigned() const;
  uint64_t AsUnsigned() const;
  double AsDouble() const;
  void *AsPointer() const;

  /// Such as "-3", "2.5", "poison" or "{1, 2}".
  std::string ToString() const;

private:
  void Expect(bool isOfKind, const std::string &kind) const;

  const Type *type_ = nullptr;
  ::llvm::APInt bits_;
  std::vector<Value> elements_;
  bool isPoison_ = false;
};

/// The arguments or results of something.
using Values = std::vector<Value>;

/// The interpreter runs an operation of yours if it also derives from this.
class Interpretable {
public:
  virtual ~Interpretable() = default;

  /// Gives the results from the operands, both without their states. An operation with states is
  /// never run at compile time.
  virtual Values Interpret(const Values &operands) const = 0;
};

} // namespace jlm::llvm
