#pragma once

/// \file
/// Conversions between types.

#include "jlm/llvm/ir/Flags.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"

namespace jlm::llvm {

/// How a `CastOperation` converts, in the order of LLVM's opcodes.
enum class CastKind : uint8_t {
  // clang-format off
  Trunc, ZExt, SExt, FPToUI, FPToSI, UIToFP, SIToFP, FPTrunc, FPExt,
  PtrToInt, PtrToAddr, IntToPtr, BitCast, AddrSpaceCast
  // clang-format on
};

/// Whether it is `Trunc`, `ZExt` or `SExt`.
constexpr bool ResizesInteger(CastKind kind) {
  return kind == CastKind::Trunc || kind == CastKind::ZExt || kind == CastKind::SExt;
}

/// Converts a number or an address, or a vector of them.
class CastOperation final : public Declared<CastOperation, FlaggedOperation> {
public:
  CastOperation(CastKind kind, const Type &from, const Type &to)
      : Declared({from.shared()}, {to.shared()}), kind_(kind) {}

  /// Gives `value` itself if it already has the type.
  static Output &Create(CastKind kind, Output &value, const Type &to, Flags flags = 0);
  /// Truncates an integer, or extends it as `extension` says, as its width requires.
  static Output &Resize(CastKind extension, Output &value, const Type &to);

  CastKind kind() const { return kind_; }

  /// For a cast between numbers: the bits of the result from those of the operand, without regard
  /// to flags. Nothing if the result is poison.
  std::optional<APInt> Evaluate(const APInt &bits) const;

  uint32_t variant() const override { return static_cast<uint32_t>(kind_); }
  std::string debug_string() const override;
  auto Key() const { return std::tie(kind_); }

private:
  CastKind kind_;
};

} // namespace jlm::llvm
