// The intrinsics on memory and the stack, and those that only give hints.

#include "jlm/llvm/interpreter/library/Variadic.hpp"
#include "jlm/llvm/interpreter/translate/Operations.hpp"

#include <llvm/ADT/StringMap.h>

namespace jlm::llvm::interpreter {
namespace {

struct Call {
  Emitter &emitter;
  /// Null if there is no result.
  const Type *type;
  ArrayRef<Operand> arguments;

  const Operand &operator[](size_t index) const { return arguments[index]; }
  Slots Run(std::function<void(Machine &, ArrayRef<Cell>)> action) const {
    emitter.Emit(arguments, std::move(action));
    return {};
  }
  Slots Give(const Cell &cell) const { return {emitter.Constant(cell)}; }
};

Slots Nothing(const Call &call) {
  return call.type ? call.emitter.NewSlots(*call.type) : Slots();
}

Slots First(const Call &call) {
  return call[0].slots;
}

/// Operands: the target, the source or the byte, the size, and whether it is volatile.
template <void (Memory::*Write)(const Cell &, const Cell &, uint64_t)>
Slots BlockWrite(const Call &call) {
  return call.Run([](Machine &machine, ArrayRef<Cell> c) {
    if (c[3].bits != 0 && machine.IsSealed())
      Refuse("a volatile access");
    const uint64_t size = Need(c[2], "a size that is");
    (machine.memory().*Write)(c[0], c[1], size);
    machine.Spend(size / Machine::BytesPerStep);
  });
}

/// The address of one lane: its own, or the one after those of the lanes before it.
Slot AddressOfLane(const Call &call, const Operand &addresses, const Operand &vector, size_t lane) {
  if (Is<VectorType>(*addresses.type))
    return addresses.Lane(lane).slot();
  const uint32_t width = vector.Lane(0).width();
  if (width % 8 != 0)
    Refuse("a masked access to " + vector.type->debug_string());
  return EmitOffset(call.emitter, addresses.slot(), lane * width / 8);
}

/// Operands: the address or addresses, the mask, and the values of the lanes that are off.
Slots MaskedLoad(const Call &call) {
  Emitter &emitter = call.emitter;
  const Operand result{call.type, emitter.NewSlots(*call.type)};
  emitter.EmitMoves(result.slots, call[2].slots);
  for (size_t i = 0; i < result.NumLanes(); ++i) {
    const Operand lane = result.Lane(i);
    const Slot address = AddressOfLane(call, call[0], result, i);
    emitter.EmitIf(call[1].Lane(i).slot(),
                   [&] { emitter.EmitMoves(lane.slots, EmitLoad(emitter, address, *lane.type)); });
  }
  return result.slots;
}

/// Operands: the values, the address or addresses, and the mask.
Slots MaskedStore(const Call &call) {
  for (size_t i = 0; i < call[0].NumLanes(); ++i) {
    const Slot address = AddressOfLane(call, call[1], call[0], i);
    call.emitter.EmitIf(call[2].Lane(i).slot(),
                        [&] { EmitStore(call.emitter, address, call[0].Lane(i)); });
  }
  return {};
}

Slots Reverse(const Call &call) {
  Slots slots;
  for (size_t lane = call[0].NumLanes(); lane-- > 0;)
    slots.append(call[0].Lane(lane).slots);
  return slots;
}

/// What it gives is not an address, but one more than the height of the stack.
Slots SaveStack(const Call &call) {
  return call.emitter.Emit(*call.type, {}, [](Machine &machine, ArrayRef<Cell>) {
    return Cells{{machine.memory().stack_height() + 1, machine.memory().address_mark()}};
  });
}

Slots RestoreStack(const Call &call) {
  return call.Run([](Machine &machine, ArrayRef<Cell> c) {
    if (c[0].bits <= machine.frames().back().stackHeight || (c[0].tag & mark::Poison))
      Undefined("a stack is restored that this call has not saved");
    machine.memory().PopTo(c[0].bits - 1);
  });
}

Slots MaskPointer(const Call &call) {
  return Emitter::ForEachLane(
      *call.type, call.arguments, [&](const Type &type, ArrayRef<Operand> v) {
        return call.emitter.Emit(type, v, [](Machine &machine, ArrayRef<Cell> c) {
          return Cells{
              {c[0].bits & c[1].bits, c[0].tag | c[1].marks() | machine.memory().address_mark()}};
        });
      });
}

Slots Assume(const Call &call) {
  return call.Run([](Machine &, ArrayRef<Cell> c) {
    if (Need(c[0], "an assumption of") == 0)
      Undefined("an assumption that is false");
  });
}

Slots Trap(const Call & /*call*/) {
  Abort("the program has trapped");
}

/// An optimizer may answer these better, so at compile time the cautious answer is none.
Slots CautiousAnswer(const Call &call, uint64_t answer) {
  return call.Give({answer & ::llvm::maskTrailingOnes<uint64_t>(WidthOf(*call.type)),
                    call.emitter.machine().IsSealed() ? mark::Unknown : 0});
}

Slots ObjectSize(const Call &call) {
  const Cell *wantsLeast = call.emitter.routine().ConstantIn(call[1].slot());
  return CautiousAnswer(call, wantsLeast && wantsLeast->bits != 0 ? 0 : UINT64_MAX);
}

using Emit = Slots (*)(const Call &);

const ::llvm::StringMap<Emit> &Table() {
  static const ::llvm::StringMap<Emit> table{
      {"memcpy", BlockWrite<&Memory::CopyApart>},
      {"memcpy.inline", BlockWrite<&Memory::CopyApart>},
      {"memmove", BlockWrite<&Memory::Copy>},
      {"memset", BlockWrite<&Memory::Fill>},
      {"memset.inline", BlockWrite<&Memory::Fill>},
      {"masked.load", MaskedLoad},
      {"masked.gather", MaskedLoad},
      {"masked.store", MaskedStore},
      {"masked.scatter", MaskedStore},
      {"vector.reverse", Reverse},
      {"ptrmask", MaskPointer},

      {"stacksave", SaveStack},
      {"stackrestore", RestoreStack},
      {"va_start",
       [](const Call &call) {
         return call.Run([](Machine &machine, ArrayRef<Cell> c) {
           machine.memory().Copy(c[0], machine.frames().back().variadicArguments, VariadicListSize);
         });
       }},
      {"va_copy",
       [](const Call &call) {
         return call.Run([](Machine &machine, ArrayRef<Cell> c) {
           machine.memory().Copy(c[0], c[1], VariadicListSize);
         });
       }},
      {"va_end", Nothing},

      {"assume", Assume},
      {"trap", Trap},
      {"debugtrap", Trap},
      {"ubsantrap", Trap},
      {"is.constant", [](const Call &call) { return CautiousAnswer(call, 0); }},
      {"objectsize", ObjectSize},

      {"expect", First},
      {"expect.with.probability", First},
      {"annotation", First},
      {"ptr.annotation", First},
      {"arithmetic.fence", First},
      {"launder.invariant.group", First},
      {"strip.invariant.group", First},
      {"threadlocal.address", First},
      {"var.annotation", Nothing},
      {"invariant.start", Nothing},
      {"invariant.end", Nothing},
      {"experimental.noalias.scope.decl", Nothing},
      {"prefetch", Nothing},
      {"donothing", Nothing},
      {"fake.use", Nothing},
  };
  return table;
}

} // namespace

std::optional<Slots> EmitOtherIntrinsic(Emitter &emitter, std::string_view stem, const Type *type,
                                        ArrayRef<Operand> arguments) {
  const Emit emit = Table().lookup(stem);
  return emit ? std::optional(emit({emitter, type, arguments})) : std::nullopt;
}

} // namespace jlm::llvm::interpreter
