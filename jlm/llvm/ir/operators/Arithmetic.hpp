#pragma once

/// \file
/// Arithmetic on numbers and on vectors of them.

#include "jlm/llvm/ir/Flags.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"

namespace jlm::llvm {

/// What a `BinaryOperation` computes, in the order of LLVM's opcodes.
enum class BinaryKind : uint8_t {
  // clang-format off
  Add, FAdd, Sub, FSub, Mul, FMul, UDiv, SDiv, FDiv, URem, SRem, FRem, Shl, LShr, AShr, And, Or, Xor
  // clang-format on
};

/// Two operands and a result of one type.
class BinaryOperation final : public Declared<BinaryOperation, FlaggedOperation> {
public:
  BinaryOperation(BinaryKind kind, const Type &type)
      : Declared({type.shared(), type.shared()}, {type.shared()}), kind_(kind) {}

  static Output &Create(BinaryKind kind, Output &left, Output &right, Flags flags = 0);

  static Output &Left(const Node &node) { return node.operand(0); }
  static Output &Right(const Node &node) { return node.operand(1); }

  BinaryKind kind() const { return kind_; }
  bool IsCommutative() const;
  /// An integer division or remainder: its divisor needs an I/O barrier, unless it is safe.
  bool MayTrap() const;

  /// The result without regard to flags. Nothing if it is poison or undefined.
  std::optional<APInt> Evaluate(const APInt &left, const APInt &right) const;
  /// The result in the default floating-point environment.
  APFloat Evaluate(APFloat left, const APFloat &right) const;

  uint32_t variant() const override { return static_cast<uint32_t>(kind_); }
  std::string debug_string() const override;
  auto Key() const { return std::tie(kind_); }

private:
  BinaryKind kind_;
};

/// The node that computes the value, if it is a binary operation of that kind.
inline const Node *AsBinary(const Output &value, BinaryKind kind) {
  const auto *binary = As<BinaryOperation>(value.node());
  return binary && binary->kind() == kind ? value.node() : nullptr;
}

/// Flips the sign of a floating-point number.
class NegateOperation final : public Declared<NegateOperation, FlaggedOperation> {
public:
  explicit NegateOperation(const Type &type) : Declared({type.shared()}, {type.shared()}) {}

  std::string debug_string() const override { return "fneg"; }
};

/// Chooses between two values that are both computed.
class SelectOperation final : public Declared<SelectOperation, FlaggedOperation> {
public:
  SelectOperation(const Type &condition, const Type &type)
      : Declared({condition.shared(), type.shared(), type.shared()}, {type.shared()}) {}

  static Output &Create(Output &condition, Output &ifTrue, Output &ifFalse);

  static Output &Condition(const Node &node) { return node.operand(0); }
  static Output &IfTrue(const Node &node) { return node.operand(1); }
  static Output &IfFalse(const Node &node) { return node.operand(2); }

  std::string debug_string() const override { return "select"; }
};

/// Turns poison and undef into one arbitrary value. A node must not be duplicated.
class FreezeOperation final : public Declared<FreezeOperation> {
public:
  explicit FreezeOperation(const Type &type) : Declared({type.shared()}, {type.shared()}) {}

  std::string debug_string() const override { return "freeze"; }
};

} // namespace jlm::llvm
