#pragma once

/// \file
/// LLVM's types, and the two states. Make each with `Create`, as in `IntegerType::Create(32)`.

#include "jlm/llvm/ir/Vocabulary.hpp"

namespace llvm {
struct fltSemantics;
}

namespace jlm::llvm {

/// Orders accesses to memory.
class MemoryStateType final : public rvsdg::DeclaredType<MemoryStateType> {
public:
  std::string debug_string() const override { return "mem"; }
  bool IsState() const override { return true; }
};

/// Orders what the world can see: volatile accesses, calls with unknown effects, endless loops.
class IOStateType final : public rvsdg::DeclaredType<IOStateType> {
public:
  std::string debug_string() const override { return "io"; }
  bool HoldsBackBranches() const override { return true; }
  bool IsState() const override { return true; }
};

/// `iN`. It has no sign: operations say how they read the bits.
class IntegerType final : public rvsdg::DeclaredType<IntegerType> {
public:
  explicit IntegerType(uint32_t bits) : bits_(bits) {}

  uint32_t bits() const { return bits_; }
  bool IsPredicate() const override { return bits_ <= 64; }
  std::string debug_string() const override { return "i" + std::to_string(bits_); }
  auto Key() const { return std::tie(bits_); }

private:
  uint32_t bits_;
};

/// LLVM's floating-point formats.
enum class FloatFormat : uint8_t { Half, BFloat, Float, Double, X86Extended, Quad, DoubleDouble };

/// A floating-point number.
class FloatType final : public rvsdg::DeclaredType<FloatType> {
public:
  explicit FloatType(FloatFormat format) : format_(format) {}

  FloatFormat format() const { return format_; }
  const ::llvm::fltSemantics &semantics() const;
  uint32_t bits() const;
  std::string debug_string() const override;
  auto Key() const { return std::tie(format_); }

private:
  FloatFormat format_;
};

/// An address, whatever it points to.
class PointerType final : public rvsdg::DeclaredType<PointerType> {
public:
  explicit PointerType(uint32_t addressSpace = 0) : addressSpace_(addressSpace) {}

  uint32_t address_space() const { return addressSpace_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(addressSpace_); }

private:
  uint32_t addressSpace_;
};

/// A fixed number of elements of one type.
class ArrayType final : public rvsdg::DeclaredType<ArrayType> {
public:
  ArrayType(const TypePtr &element, uint64_t length) : element_(Intern(element)), length_(length) {}

  const Type &element() const { return *element_; }
  uint64_t length() const { return length_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(element_, length_); }

private:
  TypePtr element_;
  uint64_t length_;
};

/// Numbers or addresses that are operated on together.
class VectorType final : public rvsdg::DeclaredType<VectorType> {
public:
  /// A scalable vector has some multiple of `length` elements.
  VectorType(const TypePtr &element, uint32_t length, bool isScalable = false)
      : element_(Intern(element)), length_(length), isScalable_(isScalable) {}

  const Type &element() const { return *element_; }
  uint32_t length() const { return length_; }
  bool IsScalable() const { return isScalable_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(element_, length_, isScalable_); }

private:
  TypePtr element_;
  uint32_t length_;
  bool isScalable_;
};

/// Fields of any types.
class StructType final : public rvsdg::DeclaredType<StructType> {
public:
  /// A struct with a name differs from all with other names.
  explicit StructType(Types fields, bool isPacked = false, std::string name = {});
  /// Unlike the inherited one, this takes a list in braces.
  static std::shared_ptr<const StructType> Create(Types fields, bool isPacked = false,
                                                  std::string name = {});

  const Types &fields() const { return fields_; }
  bool IsPacked() const { return isPacked_; }
  const std::string &name() const { return name_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(fields_, isPacked_, name_); }

private:
  Types fields_;
  bool isPacked_;
  std::string name_;
};

/// The signature of a function, without the states.
class FunctionType final : public rvsdg::DeclaredType<FunctionType> {
public:
  /// `result` is null for `void`.
  FunctionType(const TypePtr &result, Types parameters, bool isVariadic = false);
  /// Unlike the inherited one, this takes a list in braces.
  static std::shared_ptr<const FunctionType> Create(const TypePtr &result, Types parameters,
                                                    bool isVariadic = false);

  const TypePtr &result() const { return result_; }
  const Types &parameters() const { return parameters_; }
  bool IsVariadic() const { return isVariadic_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(result_, parameters_, isVariadic_); }

private:
  TypePtr result_;
  Types parameters_;
  bool isVariadic_;
};

/// A type whose values are only passed on: tokens, metadata, opaque structs, a target's own types.
class ForeignType final : public rvsdg::DeclaredType<ForeignType> {
public:
  explicit ForeignType(std::string spelling) : spelling_(std::move(spelling)) {}

  std::string debug_string() const override { return spelling_; }
  auto Key() const { return std::tie(spelling_); }

private:
  std::string spelling_;
};

/// `i1`.
const Type &BoolType();

/// The pointer type of an address space; quicker than `PointerType::Create` for the usual one.
TypePtr PointerTypeIn(uint32_t addressSpace);

/// The type of element `index` of a struct, array or vector. Throws for any other type.
const Type &ElementType(const Type &aggregate, uint64_t index);

/// `element`, or a vector of it if `shape` is a vector.
TypePtr WithShapeOf(const Type &shape, const Type &element);

/// \cond internal
/// The element of a vector; any other type itself.
inline const Type &LaneTypeOf(const Type &type) {
  const auto *vector = As<VectorType>(type);
  return vector ? vector->element() : type;
}
/// The width of an integer or a float.
inline uint32_t BitsOfNumber(const Type &type) {
  const auto *integer = As<IntegerType>(type);
  return integer ? integer->bits() : As<FloatType>(type)->bits();
}
/// \endcond
/// The types of the values.
Types TypesOf(rvsdg::OutputSpan values);

} // namespace jlm::llvm
