#pragma once

#include "jlm/llvm/interpreter/Machine.hpp"
#include "jlm/llvm/interpreter/Shape.hpp"

namespace jlm::llvm::interpreter {

/// A value, by the slots of its pieces.
struct Operand {
  const Type *type;
  Slots slots;

  uint32_t width() const { return WidthOf(*type); }
  /// Of a value with one piece.
  Slot slot() const { return slots[0]; }
  /// 1 for anything but a vector.
  size_t NumLanes() const;
  /// Anything but a vector is the same in each lane.
  Operand Lane(size_t index) const;
};

using Operands = ::llvm::SmallVector<Operand, 3>;

/// Appends instructions to a routine.
class Emitter {
public:
  /// Gives the bits of a scalar from those of some others, or nothing for poison.
  using Computation = std::function<std::optional<APInt>(ArrayRef<APInt>)>;

  explicit Emitter(Machine &machine) : machine_(machine) {}

  Machine &machine() const { return machine_; }
  const DataLayout &layout() const { return machine_.module().layout(); }
  Routine &routine() { return routine_; }

  /// The node that the next instructions belong to.
  const Node *node = nullptr;

  // Slots.

  Slot NewSlot();
  Slots NewSlots(const Type &type);
  Slot Constant(const Cell &cell);
  Slots Constants(ArrayRef<Cell> cells);
  /// Later slots may be those of values that were made after `mark` was taken.
  Slot slot_mark() const { return nextSlot_; }
  void ReuseSlotsFrom(Slot mark) { nextSlot_ = mark; }

  // Instructions.

  /// Gives its position.
  size_t Emit(Instruction instruction);
  /// Gives the instruction a new slot for its result.
  Slot EmitValue(Instruction instruction);
  void Emit(Action action);
  /// An action that gives a value of that type from the cells of the operands.
  Slots Emit(const Type &type, ArrayRef<Operand> operands,
             std::function<Cells(Machine &, ArrayRef<Cell>)> action);
  void Emit(ArrayRef<Operand> operands, std::function<void(Machine &, ArrayRef<Cell>)> action);
  /// All at once, so a slot may be both read and written.
  void EmitMoves(ArrayRef<Slot> targets, ArrayRef<Slot> sources);

  /// A computation on scalars that passes on their marks, and obeys `nnan` and `ninf`.
  Slots EmitComputation(const Type &type, ArrayRef<Operand> operands, Flags flags,
                        Computation computation);
  /// Does the same to each lane, if `type` is a vector.
  static Slots ForEachLane(const Type &type, ArrayRef<Operand> operands,
                           ::llvm::function_ref<Slots(const Type &, ArrayRef<Operand>)> emitScalar);

  size_t position() const { return routine_.instructions.size(); }
  /// Lets the jump at `from` lead to `to`.
  void Aim(size_t from, size_t to);
  /// What `emit` appends runs only if the bit is set.
  void EmitIf(Slot condition, ::llvm::function_ref<void()> emit);

private:
  Machine &machine_;
  Routine routine_;
  Slot nextSlot_ = 0;
  std::map<std::pair<uint64_t, Tag>, Slot> constants_;
};

/// The slots of all the operands.
Slots Flatten(ArrayRef<Operand> operands);

} // namespace jlm::llvm::interpreter
