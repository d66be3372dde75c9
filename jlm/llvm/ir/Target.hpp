#pragma once

#include "jlm/llvm/ir/Types.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Operation.hpp"

#include <limits>

namespace jlm::llvm {

/// How long something keeps the processor busy, where an addition takes 1.
using Cost = double;
constexpr Cost Impossible = std::numeric_limits<Cost>::infinity();

/// What is known of an operand. All but `Any` are the same in every lane.
enum class OperandKind : uint8_t { Any, Uniform, Constant, PowerOfTwo };

constexpr bool IsConstant(OperandKind kind) {
  return kind == OperandKind::Constant || kind == OperandKind::PowerOfTwo;
}

enum class MaskedAccess : uint8_t { Load, Store, Gather, Scatter };

/// The processor that a function is compiled for. As it stands it has no vector registers, and
/// everything costs the same.
class Target {
public:
  virtual ~Target() = default;

  /// The width of the vectors that code should use; 0 if it should use none.
  virtual uint32_t VectorBits() const { return 0; }
  virtual uint32_t NumVectorRegisters() const { return 0; }
  /// How many independent vectors it pays to work on in one iteration of a loop.
  virtual uint32_t MaxInterleaving() const { return 1; }

  /// The size of the data cache of level 1 or 2, and of one line in it.
  virtual uint32_t CacheBytes(uint32_t level) const { return level == 1 ? 32 * 1024 : 256 * 1024; }
  virtual uint32_t CacheLineBytes() const { return 64; }
  /// If one byte of an aligned block of this size may be read, then so may the others, and nothing
  /// reports it. 0 if there is no such size.
  virtual uint32_t PageBytes() const { return 0; }

  /// For arithmetic, comparisons, casts, plain loads and stores, and operations on the elements of
  /// vectors. `right` describes the second operand. Both are `Impossible` for vectors that would
  /// give other results than scalars.
  virtual Cost CostOf(const rvsdg::SimpleOperation & /*operation*/, OperandKind /*right*/) const {
    return 1;
  }
  virtual Cost IntrinsicCost(const OperationInfo & /*intrinsic*/, const Type & /*result*/,
                             const Types & /*operands*/) const {
    return 1;
  }
  /// The function of the vector library that applies a mathematical function, such as `sinf` or
  /// `llvm.sin.f32`, to so many lanes. Empty if there is none.
  virtual std::string_view VectorFunction(std::string_view /*scalar*/, uint32_t /*width*/) const {
    return {};
  }
  /// `Impossible` unless it has an instruction for that.
  virtual Cost MaskedCost(MaskedAccess /*access*/, const VectorType & /*type*/,
                          size_t /*alignment*/) const {
    return Impossible;
  }
  /// For one access to `whole`, which holds records of `factor` fields, with the shuffles between
  /// it and a vector for each of `fields`.
  virtual Cost InterleavedCost(bool /*isStore*/, const VectorType & /*whole*/, uint32_t factor,
                               std::span<const uint32_t> fields, size_t /*alignment*/) const {
    return factor + static_cast<Cost>(fields.size());
  }
};

} // namespace jlm::llvm
