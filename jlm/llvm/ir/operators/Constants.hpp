#pragma once

/// \file
/// Constants. `rvsdg::PoisonOperation` is LLVM's `poison`.

#include "jlm/llvm/ir/Symbol.hpp"
#include "rvsdg/Control.hpp"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/Hashing.h>

namespace jlm::llvm {

using ::llvm::APFloat;
using ::llvm::APInt;

/// An integer of any width.
class IntegerConstantOperation final : public Declared<IntegerConstantOperation> {
public:
  /// `type` is the integer type of the value's width.
  IntegerConstantOperation(const Type &type, APInt value);

  static Output &Create(Region &region, const APInt &value);
  /// The value is sign-extended or truncated to the type.
  static Output &Create(Region &region, const Type &type, int64_t value);

  const APInt &value() const { return value_; }
  std::optional<uint64_t> PredicateValue() const override { return value_.tryZExtValue(); }
  /// \cond internal
  /// The values that many rules ask for.
  enum Variant : uint8_t { Other, Zero, OneOrAllOnes };
  uint32_t variant() const override {
    return value_.isZero() ? Zero : (value_.isOne() || value_.isAllOnes() ? OneOrAllOnes : Other);
  }
  /// \endcond
  std::string debug_string() const override;
  auto Key() const { return std::tie(value_); }

private:
  APInt value_;
};

/// A floating-point number, by its bits.
class FloatConstantOperation final : public Declared<FloatConstantOperation> {
public:
  FloatConstantOperation(const Type &type, APInt bits)
      : Declared({}, {type.shared()}), bits_(std::move(bits)) {}

  static Output &Create(Region &region, const Type &type, const APFloat &value);

  const APInt &bits() const { return bits_; }
  APFloat value() const { return {As<FloatType>(*result(0))->semantics(), bits_}; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(bits_); }

private:
  APInt bits_;
};

/// A null pointer, or an aggregate or vector of zeros. Numbers have their own constants.
class ZeroOperation final : public Declared<ZeroOperation> {
public:
  explicit ZeroOperation(const Type &type) : Declared({}, {type.shared()}) {}

  /// The zero of any type.
  static Output &Create(Region &region, const Type &type);

  std::string debug_string() const override {
    return Is<PointerType>(*result(0)) ? "null" : "zero";
  }
};

/// Arbitrary bits, as in fresh memory. Unlike poison, it does not spread.
class UndefOperation final : public Declared<UndefOperation> {
public:
  explicit UndefOperation(const Type &type) : Declared({}, {type.shared()}) {}

  std::string debug_string() const override { return "undef"; }
};

/// An array or vector of numbers of 8, 16, 32 or 64 bits, such as a string.
class DataOperation final : public Declared<DataOperation> {
public:
  /// The elements are packed, in the byte order of the host.
  DataOperation(const Type &type, std::string bytes)
      : Declared({}, {type.shared()}), bytes_(std::move(bytes)) {}

  const std::string &bytes() const { return bytes_; }
  uint32_t ElementBits() const;
  APInt BitsOfElement(size_t index) const;
  std::string debug_string() const override;
  auto Key() const { return std::tie(bytes_); }
  /// \cond internal
  std::string Spell(size_t maxElements) const;
  /// \endcond

private:
  std::string bytes_;
};

/// A struct, array or vector whose elements, the operands, are all constant.
class ConstantAggregateOperation final : public Declared<ConstantAggregateOperation> {
public:
  explicit ConstantAggregateOperation(const Type &type);

  std::string debug_string() const override { return "aggregate"; }
};

/// The address of a function or global.
class SymbolOperation final : public Declared<SymbolOperation> {
public:
  explicit SymbolOperation(Symbol &symbol)
      : Declared({}, {PointerTypeIn(symbol.addressSpace)}), symbol_(&symbol) {}

  Symbol &symbol() const { return *symbol_; }
  std::span<Symbol *const> symbols() const { return {&symbol_, 1}; }
  /// The `Builtin` that the symbol is.
  uint32_t variant() const override;
  std::string debug_string() const override;
  auto Key() const { return std::tie(symbol_); }

private:
  Symbol *symbol_;
};

/// \cond internal
/// A value of the source module that no pass looks into: inline assembly, a metadata operand, or a
/// constant expression that only the linker can evaluate.
class ForeignValueOperation final : public Declared<ForeignValueOperation> {
public:
  ForeignValueOperation(const Type &type, Handle value, std::string description,
                        std::vector<Symbol *> symbols, std::optional<int64_t> offset = std::nullopt)
      : Declared({}, {type.shared()}), value_(value), description_(std::move(description)),
        symbols_(std::move(symbols)), offset_(offset) {}

  Handle value() const { return value_; }
  std::span<Symbol *const> symbols() const { return symbols_; }
  /// If it is known to be an address so many bytes into its one symbol.
  std::optional<int64_t> offset() const { return offset_; }
  std::string debug_string() const override { return description_; }
  auto Key() const { return std::tie(value_); }

private:
  Handle value_;
  std::string description_;
  std::vector<Symbol *> symbols_;
  std::optional<int64_t> offset_;
};
/// \endcond

/// The integer that a value is, through all routing, or null.
const APInt *IntegerValueOf(Output &value);
/// The floating-point number that a value is, through all routing, or nothing.
std::optional<APFloat> FloatValueOf(Output &value);
/// The symbol whose address a value is, through all routing, or null.
Symbol *SymbolOf(Output &value);

/// \cond internal
/// The bits of a constant number, or of each lane of a constant vector whose lanes are equal.
std::optional<APInt> SplatBitsOf(Output &value);
/// The number with these bits, or a vector of a fixed length that has it in each lane.
Output &CreateSplat(Region &region, const Type &type, const APInt &bits);
/// A vector of the numbers with these bits.
Output &CreateConstantVector(Region &region, const VectorType &type, std::span<const APInt> lanes);
/// \endcond

} // namespace jlm::llvm
