// Loads, stores, atomics, allocas and lifetime markers.

#include "jlm/llvm/interpreter/library/Variadic.hpp"
#include "jlm/llvm/interpreter/translate/Operations.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"

#include <llvm/ADT/StringSwitch.h>

namespace jlm::llvm::interpreter {
namespace {

Instruction Access(const Piece &piece, bool isStore) {
  Opcode opcode = Opcode::Load;
  if (piece.isPointer)
    opcode = Opcode::LoadPointer;
  else if (piece.width == 64)
    opcode = Opcode::Load64;
  else if (piece.width == 32)
    opcode = Opcode::Load32;
  else if (piece.width == 8)
    opcode = Opcode::Load8;
  constexpr int ToStore = static_cast<int>(Opcode::Store) - static_cast<int>(Opcode::Load);
  return {static_cast<Opcode>(static_cast<int>(opcode) + (isStore ? ToStore : 0)),
          static_cast<uint8_t>(piece.width)};
}

void CheckAddress(Emitter &emitter, const Operand &address, uint64_t alignment, bool isVisible) {
  if (As<PointerType>(*address.type)->address_space() != 0)
    Refuse("an access in another address space");
  if (isVisible && emitter.machine().IsSealed())
    Refuse("a volatile or atomic access");
  if (alignment > 1 && emitter.machine().options().isPedantic)
    emitter.Emit(address, [alignment](Machine &, ArrayRef<Cell> pointer) {
      if (!pointer[0].marks() && pointer[0].bits % alignment != 0)
        Undefined("an access that is not aligned to " + std::to_string(alignment) + " bytes");
    });
}

void EmitAccessCheck(Emitter &emitter, const Node &node, const Operand &address) {
  if (!emitter.machine().options().checkAccess || !IsPlainLoadOrStore(&node))
    return;
  emitter.Emit(address, [&node, size = LocationOf(node).size.value_or(0)](Machine &machine,
                                                                          ArrayRef<Cell> pointer) {
    const Object *object = machine.memory().ObjectOf(pointer[0]);
    if (!object || object->kind == Object::Kind::Foreign)
      return;
    if (const auto complaint = machine.options().checkAccess({node, object->tag, object->base,
                                                              pointer[0].bits - object->base, size,
                                                              object->writable > 0}))
      throw Fault{Stop::Reason::WrongClaim, *complaint};
  });
}

Slots EmitAlloca(Emitter &emitter, const Node &node, const StackObject &object,
                 const Operand &count) {
  const auto stride = emitter.layout().Stride(*object.type);
  if (!stride)
    Refuse("a variable of the type " + object.type->debug_string());
  const Slot result = emitter.NewSlot();
  emitter.Emit([=, &node, &object, count = count.slot()](Machine &machine, Cell *frame) {
    const uint64_t size = ::llvm::SaturatingMultiply(Need(frame[count], "a size that is"), *stride);
    frame[result] = machine.memory().Push(size, object.alignment, &node);
    machine.Spend(size / Machine::BytesPerStep);
  });
  return {result};
}

Slots EmitModification(Emitter &emitter, const std::string &name, const Operand &old,
                       const Operand &value) {
  using enum BinaryKind;
  if (name == "xchg")
    return value.slots;
  if (name == "nand") {
    Cells ones;
    AppendScalar(ones, APInt::getAllOnes(old.width()));
    return EmitBinary(emitter, Xor, {old.type, EmitBinary(emitter, And, old, value)},
                      {old.type, emitter.Constants(ones)});
  }
  for (const BinaryKind kind : {Add, Sub, And, Or, Xor, FAdd, FSub}) {
    if (BinaryOperation(kind, *old.type).debug_string() == name)
      return EmitBinary(emitter, kind, old, value);
  }
  const std::string_view intrinsic = ::llvm::StringSwitch<std::string_view>(name)
                                         .Case("max", "smax")
                                         .Case("min", "smin")
                                         .Case("fmax", "maxnum")
                                         .Case("fmin", "minnum")
                                         .Default(name);
  if (auto slots = EmitNumericIntrinsic(emitter, intrinsic, *old.type, {old, value}, 0))
    return *slots;
  Refuse("atomicrmw " + name);
}

/// A vectorized search may read past the end of its object. Those lanes are poison.
Slots EmitSpeculativeLoad(Emitter &emitter, const Operand &address, const VectorType &type) {
  const uint64_t size = emitter.layout().BitSize(type.element()).value() / 8;
  const Operand result{&type, emitter.NewSlots(type)};
  emitter.EmitMoves(result.slots, emitter.Constants(Cells(result.slots.size(), {0, mark::Poison})));
  const auto isWithin = [size](Machine &machine, ArrayRef<Cell> pointer) {
    const Object *object = machine.memory().ObjectOf(pointer[0]);
    // A pointer without an object is left to the load, which reports it.
    const bool holds =
        !object || object->kind == Object::Kind::Foreign ||
        (object->size >= size && pointer[0].bits - object->base <= object->size - size);
    return Cells{Cell{holds ? 1U : 0U}};
  };
  for (size_t i = 0; i < result.NumLanes(); ++i) {
    const Operand lane{address.type, {EmitOffset(emitter, address.slot(), i * size)}};
    emitter.EmitIf(emitter.Emit(*IntegerType::Create(1), lane, isWithin)[0], [&] {
      emitter.EmitMoves(result.Lane(i).slots, EmitLoad(emitter, lane.slot(), type.element()));
    });
  }
  return result.slots;
}

/// With one thread, an atomic operation is the plain one.
Slots EmitAtomic(Emitter &emitter, const Node &node, const AtomicOperation::Details &details,
                 ArrayRef<Operand> v) {
  using enum AtomicOperation::Kind;
  if (details.kind == Fence) {
    if (emitter.machine().IsSealed())
      Refuse("a fence");
    return {};
  }
  CheckAddress(emitter, v[0], details.alignment, /*isVisible=*/true);
  const Slot address = v[0].slot();
  if (details.kind == Load)
    return EmitLoad(emitter, address, node.output(0).type());
  if (details.kind == Store) {
    EmitStore(emitter, address, v[1]);
    return {};
  }

  Operand old{v[1].type, EmitLoad(emitter, address, *v[1].type)};
  if (details.kind == ReadModifyWrite) {
    const auto modify = [&](const Type &, ArrayRef<Operand> lane) {
      return EmitModification(emitter, details.modification, lane[0], lane[1]);
    };
    EmitStore(emitter, address, {old.type, Emitter::ForEachLane(*old.type, {old, v[1]}, modify)});
    return old.slots;
  }
  const Slot isEqual = EmitCompare(emitter, Relation::Eq, old, v[1])[0];
  emitter.EmitIf(isEqual, [&] { EmitStore(emitter, address, v[2]); });
  old.slots.push_back(isEqual);
  return old.slots;
}

} // namespace

Slots EmitLoad(Emitter &emitter, Slot address, const Type &type) {
  const Shape stored = ShapeInMemory(type, emitter.layout());
  Slots slots;
  for (const Piece &piece : stored) {
    Instruction load = Access(piece, /*isStore=*/false);
    load.a = EmitOffset(emitter, address, piece.offset());
    slots.push_back(emitter.EmitValue(load));
  }
  return EmitRepack(emitter, slots, stored, ShapeOf(type, emitter.layout()));
}

void EmitStore(Emitter &emitter, Slot address, const Operand &value) {
  const Shape stored = ShapeInMemory(*value.type, emitter.layout());
  const Slots slots =
      EmitRepack(emitter, value.slots, ShapeOf(*value.type, emitter.layout()), stored);
  for (size_t i = 0; i < stored.size(); ++i) {
    Instruction store = Access(stored[i], /*isStore=*/true);
    store.a = EmitOffset(emitter, address, stored[i].offset());
    store.b = slots[i];
    emitter.Emit(store);
  }
}

std::optional<Slots> EmitMemoryNode(Emitter &emitter, const Node &node,
                                    ArrayRef<Operand> operands) {
  const Type &type = node.output(0).type();
  if (const auto *load = As<LoadOperation>(&node)) {
    CheckAddress(emitter, operands[0], load->GetAlignment(), Is<LoadVolatileOperation>(*load));
    const auto *vector = As<VectorType>(type);
    if (vector && Is<LoadVolatileOperation>(*load) &&
        emitter.layout().BitSize(vector->element()).value_or(1) % 8 == 0)
      return EmitSpeculativeLoad(emitter, operands[0], *vector);
    Slots loaded = EmitLoad(emitter, operands[0].slot(), type);
    EmitAccessCheck(emitter, node, operands[0]);
    return loaded;
  }
  if (const auto *store = As<StoreOperation>(&node)) {
    CheckAddress(emitter, operands[0], store->GetAlignment(), Is<StoreVolatileOperation>(*store));
    EmitStore(emitter, operands[0].slot(), operands[1]);
    EmitAccessCheck(emitter, node, operands[0]);
    return Slots();
  }
  if (const auto *alloca = As<AllocaOperation>(&node))
    return EmitAlloca(emitter, node, alloca->object(), operands[0]);
  if (const auto *alloca = As<DynamicAllocaOperation>(&node))
    return EmitAlloca(emitter, node, alloca->object(), operands[0]);
  if (const auto *marker = As<LifetimeOperation>(&node)) {
    emitter.Emit([address = operands[0].slot(),
                  isAlive = marker->event() == LifetimeOperation::Event::Start](Machine &machine,
                                                                                Cell *frame) {
      machine.Spend(machine.memory().SetAlive(frame[address], isAlive) / Machine::BytesPerStep);
    });
    return Slots();
  }
  if (const auto *atomic = As<AtomicOperation>(&node))
    return EmitAtomic(emitter, node, atomic->details(), operands);
  if (As<VariadicArgumentOperation>(&node)) {
    const Slots address =
        emitter.Emit(*operands[0].type, operands, [&type](Machine &machine, ArrayRef<Cell> list) {
          return Cells{TakeVariadicArgument(machine, list[0], type)};
        });
    return EmitLoad(emitter, address[0], type);
  }
  return std::nullopt;
}

} // namespace jlm::llvm::interpreter
