#pragma once

// The parts of the table, and the words in which they are written.

#include "jlm/llvm/ir/table/OperationInfo.hpp"

#include <span>

namespace jlm::llvm::table {

std::span<const OperationInfo> IntrinsicRows();
std::span<const OperationInfo> LibraryRows();

/// A row under construction.
struct Row : OperationInfo {
  constexpr Row(std::string_view name, Traits traits, CostClass cost)
      : OperationInfo{name, traits, cost} {}

  constexpr Row &Is(Builtin known) {
    builtin = known;
    return *this;
  }
  constexpr Row &Has(Traits more) {
    traits |= more;
    return *this;
  }
  constexpr Row &Types(std::string_view spelling) {
    types = spelling;
    return *this;
  }
  /// For an operation that may gather terms in any order.
  constexpr Row &Reduces(std::string_view intrinsic, NeutralElement neutral) {
    reduction = intrinsic;
    identity = neutral;
    return Has(trait::Commutative | trait::Associative);
  }
  constexpr Row &Touches(OtherMemory other, OperandUse first = {}, OperandUse second = {},
                         OperandUse third = {}) {
    otherMemory = other;
    operands = {first, second, third};
    return *this;
  }
  constexpr Row &TouchesOnly(OperandUse first = {}, OperandUse second = {}) {
    return Touches(OtherMemory::None, first, second);
  }
};

/// One that touches no memory, and is harmless on any operands.
constexpr Row Harmless(std::string_view name, CostClass cost) {
  return Row(name, trait::Speculatable, cost).TouchesOnly();
}
constexpr Row OnLanes(std::string_view name, CostClass cost) {
  return Harmless(name, cost).Has(trait::LaneWise);
}

constexpr OperandUse Ignores(uint8_t position) {
  return {position};
}
constexpr OperandUse Reads(uint8_t position, uint8_t size = OperandUse::None) {
  return {position, use::Reads, size};
}
constexpr OperandUse Writes(uint8_t position, uint8_t size = OperandUse::None) {
  return {position, use::Writes, size};
}
constexpr OperandUse Overwrites(uint8_t position, uint8_t size) {
  return {position, use::Writes, size, true};
}
constexpr OperandUse Updates(uint8_t position) {
  return {position, use::Reads | use::Writes};
}
constexpr OperandUse Frees(uint8_t position) {
  return {position, use::Frees};
}
constexpr OperandUse AndReturns(OperandUse operand) {
  operand.uses |= use::Returns;
  return operand;
}

} // namespace jlm::llvm::table
