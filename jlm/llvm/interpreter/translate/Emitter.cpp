#include "jlm/llvm/interpreter/translate/Emitter.hpp"

#include "jlm/llvm/ir/operators/Meaning.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::llvm::interpreter {
namespace {

/// The marks that a scalar earns by taking part in a computation with these flags.
Tag MarksFor(const APInt &bits, const Type &type, Flags flags, bool isSealed) {
  const auto *floating = As<FloatType>(type);
  if (!floating)
    return 0;
  const APFloat number(floating->semantics(), bits);
  if (flags & meaning::BrokenFlags(number))
    return mark::Poison;
  return isSealed && !meaning::IsPortable(number) ? mark::Unknown : 0;
}

} // namespace

size_t Operand::NumLanes() const {
  const auto *vector = As<VectorType>(*type);
  return vector ? vector->length() : 1;
}

Operand Operand::Lane(size_t index) const {
  const auto *vector = As<VectorType>(*type);
  if (!vector)
    return *this;
  const size_t size = slots.size() / vector->length();
  return {&vector->element(), Slots(ArrayRef(slots).slice(index * size, size))};
}

Slots Flatten(ArrayRef<Operand> operands) {
  Slots slots;
  for (const Operand &operand : operands)
    slots.append(operand.slots);
  return slots;
}

Slot Emitter::NewSlot() {
  routine_.numSlots = std::max(routine_.numSlots, nextSlot_ + 1);
  return nextSlot_++;
}

Slots Emitter::NewSlots(const Type &type) {
  Slots slots(ShapeOf(type, layout()).size());
  std::ranges::generate(slots, [&] { return NewSlot(); });
  return slots;
}

Slot Emitter::Constant(const Cell &cell) {
  const auto [entry, isNew] = constants_.try_emplace({cell.bits, cell.tag});
  if (isNew)
    entry->second = routine_.AddConstant(cell);
  return entry->second;
}

Slots Emitter::Constants(ArrayRef<Cell> cells) {
  Slots slots;
  for (const Cell &cell : cells)
    slots.push_back(Constant(cell));
  return slots;
}

size_t Emitter::Emit(Instruction instruction) {
  instruction.node = node;
  routine_.instructions.push_back(instruction);
  return position() - 1;
}

Slot Emitter::EmitValue(Instruction instruction) {
  instruction.result = NewSlot();
  Emit(instruction);
  return instruction.result;
}

void Emitter::Emit(Action action) {
  Emit(Instruction{.opcode = Opcode::Action, .immediate = std::ssize(routine_.actions)});
  routine_.actions.push_back(std::move(action));
}

Slots Emitter::Emit(const Type &type, ArrayRef<Operand> operands,
                    std::function<Cells(Machine &, ArrayRef<Cell>)> action) {
  Slots results = NewSlots(type);
  Emit([results, sources = Flatten(operands), action = std::move(action)](Machine &machine,
                                                                          Cell *frame) {
    Scatter(frame, results, action(machine, Gather(frame, sources)));
  });
  return results;
}

void Emitter::Emit(ArrayRef<Operand> operands,
                   std::function<void(Machine &, ArrayRef<Cell>)> action) {
  Emit([sources = Flatten(operands), action = std::move(action)](Machine &machine, Cell *frame) {
    action(machine, Gather(frame, sources));
  });
}

void Emitter::EmitMoves(ArrayRef<Slot> targets, ArrayRef<Slot> sources) {
  // A source that an earlier move overwrites is saved first.
  Slots safeSources(sources);
  ::llvm::SmallDenseSet<Slot, 16> overwritten;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (overwritten.contains(sources[i]))
      safeSources[i] = EmitValue({.opcode = Opcode::Move, .a = sources[i]});
    if (targets[i] != sources[i])
      overwritten.insert(targets[i]);
  }
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i] != sources[i])
      Emit(Instruction{.opcode = Opcode::Move, .result = targets[i], .a = safeSources[i]});
  }
}

Slots Emitter::EmitComputation(const Type &type, ArrayRef<Operand> operands, Flags flags,
                               Computation computation) {
  ::llvm::SmallVector<const Type *, 3> types;
  for (const Operand &operand : operands)
    types.push_back(operand.type);
  // A product or a quotient takes time in the square of the width.
  const uint64_t numWords = std::max(operands[0].slots.size(), ShapeOf(type, layout()).size());
  const uint64_t steps = Machine::StepsPerComputation + (numWords * numWords);
  const bool isSealed = machine_.IsSealed();
  const bool mayMark = isSealed || (flags & (flag::NoNaNs | flag::NoInfinities));

  return Emit(
      type, operands,
      [=, &type, computation = std::move(computation)](Machine &machine, ArrayRef<Cell> cells) {
        machine.Spend(steps);
        Tag given = 0;
        Tag earned = 0;
        ::llvm::SmallVector<APInt, 3> values;
        for (const Type *operand : types) {
          values.push_back(TakeScalar(cells, WidthOf(*operand), given));
          earned |= mayMark ? MarksFor(values.back(), *operand, flags, isSealed) : 0;
        }
        std::optional<APInt> bits;
        if (!given && !earned) {
          bits = computation(values);
          earned = !bits ? mark::Poison : (mayMark ? MarksFor(*bits, type, flags, isSealed) : 0);
        }
        if (!given && earned)
          machine.NotePoison();

        Cells result;
        AppendScalar(result, bits.value_or(APInt(WidthOf(type), 0)), given ? given : earned);
        return result;
      });
}

Slots Emitter::ForEachLane(
    const Type &type, ArrayRef<Operand> operands,
    ::llvm::function_ref<Slots(const Type &, ArrayRef<Operand>)> emitScalar) {
  const auto *vector = As<VectorType>(type);
  if (!vector)
    return emitScalar(type, operands);
  Slots slots;
  for (size_t lane = 0; lane < vector->length(); ++lane) {
    Operands scalars;
    for (const Operand &operand : operands)
      scalars.push_back(operand.Lane(lane));
    slots.append(emitScalar(vector->element(), scalars));
  }
  return slots;
}

void Emitter::Aim(size_t from, size_t to) {
  routine_.instructions[from].b = static_cast<Slot>(to - from);
}

void Emitter::EmitIf(Slot condition, ::llvm::function_ref<void()> emit) {
  const size_t skip = Emit(Instruction{.opcode = Opcode::JumpIfEqual, .a = condition});
  emit();
  Aim(skip, position());
}

} // namespace jlm::llvm::interpreter
