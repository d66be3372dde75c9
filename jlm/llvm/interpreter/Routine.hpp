#pragma once

// The form in which a lambda runs: a flat list of instructions on the cells of a frame. Routing,
// states and barriers are gone, and vectors and aggregates are taken apart.

#include "jlm/llvm/interpreter/Cell.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"

namespace jlm::llvm::interpreter {

class Machine;
struct Function;

/// A cell of the frame. The parameters come first, from 0 up; constants have negative numbers.
using Slot = int32_t;
using Slots = ::llvm::SmallVector<Slot, 2>;

enum class Opcode : uint8_t {
  // clang-format off
  // `a` with `b`, as integers of `width` bits, or as floats or doubles. In the order of `BinaryKind`.
  Add, FAdd, Sub, FSub, Mul, FMul, UDiv, SDiv, FDiv, URem, SRem, Shl = 12, LShr, AShr, And, Or, Xor,
  // Whether the outcome is among those in `immediate`.
  CompareUnsigned, CompareSigned, CompareFloats,
  // From `width` bits to `immediate` bits.
  Trunc, ZExt, SExt,
  Move, ToInteger, ToPointer,
  // `a ? b : immediate`
  Select,
  // `a + immediate`, and `a + b * immediate` for a signed `b` of `width` bits.
  Offset, Index,
  // At the address `a`; a store writes `b`. The general forms move `width` bits.
  Load8, Load32, Load64, LoadPointer, Load, Store8, Store32, Store64, StorePointer, Store,
  // To the instruction `b` places on; the last two compare `a` with `immediate`.
  Jump, JumpIfEqual, JumpIfUnequal,
  // `immediate` is an index into the routine's switches, calls or actions.
  Switch, Call, Action,
  Return,
  // clang-format on
};

struct Instruction {
  Opcode opcode;
  uint8_t width = 0;
  /// Those of an integer operation; the fast-math flags do not fit.
  uint8_t flags = 0;
  Slot result = 0;
  Slot a = 0;
  Slot b = 0;
  int64_t immediate = 0;
  const Node *node = nullptr;
};

/// Does what is too rare for an opcode of its own.
using Action = std::function<void(Machine &, Cell *frame)>;

struct SwitchPlan {
  const rvsdg::Selector *selector;
  /// For each arm, the distance to its first instruction.
  std::vector<int32_t> distances;
};

struct NativeSignature;

/// All that is fixed about one call.
struct CallPlan {
  /// Null for a call from the host.
  const Node *node = nullptr;
  CallSite site;
  /// With those of the variadic arguments.
  Types argumentTypes = {};
  /// Null if the callee is at `address`.
  Function *callee = nullptr;
  Slot address = 0;
  Slots arguments = {};
  Slots results = {};
  const LandingPad *pad = nullptr;
  /// With a pad: the outcome, and then the exception.
  Slots unwinding = {};
  /// Made at the first call into native code.
  mutable std::shared_ptr<NativeSignature> native = nullptr;
};

struct Routine {
  /// Null if it is not a whole function.
  const Symbol *symbol = nullptr;
  std::vector<Instruction> instructions;
  std::vector<SwitchPlan> switches;
  std::vector<CallPlan> calls;
  std::vector<Action> actions;

  /// Entry `i` is slot `-1 - i`.
  std::vector<Cell> constants;
  Slot numParameters = 0;
  Slot numSlots = 0;
  Slots results;
  bool isVariadic = false;
  /// It has something that cannot run.
  bool mayRefuse = false;

  /// A frame is used again, so that its constants are written only once.
  std::vector<std::vector<Cell>> frames;
  std::vector<Cell *> idleFrames;

  Slot AddConstant(const Cell &cell) {
    constants.push_back(cell);
    return -static_cast<Slot>(constants.size());
  }
  /// Null unless the slot holds a constant. Adding one moves them all.
  const Cell *ConstantIn(Slot slot) const { return slot < 0 ? &constants[-1 - slot] : nullptr; }
  uint64_t FrameBytes() const { return (constants.size() + numSlots) * sizeof(Cell); }
};

inline Cells Gather(const Cell *frame, ArrayRef<Slot> slots) {
  Cells cells;
  for (const Slot slot : slots)
    cells.push_back(frame[slot]);
  return cells;
}

/// A slot for which there is no cell gets poison, as after a call with the wrong signature.
inline void Scatter(Cell *frame, ArrayRef<Slot> slots, ArrayRef<Cell> cells) {
  for (size_t i = 0; i < slots.size(); ++i)
    frame[slots[i]] = i < cells.size() ? cells[i] : Cell{0, mark::Poison};
}

} // namespace jlm::llvm::interpreter
