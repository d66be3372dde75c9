// Arithmetic, comparisons, casts, selects and addresses. Common scalars have opcodes; the rest is
// computed as the constant folder does.

#include "jlm/llvm/interpreter/library/Rounding.hpp"
#include "jlm/llvm/interpreter/translate/Operations.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/Meaning.hpp"

namespace jlm::llvm::interpreter {
namespace {

using Result = std::optional<APInt>;

static_assert(static_cast<int>(Opcode::Shl) == static_cast<int>(BinaryKind::Shl) &&
              static_cast<int>(Opcode::Xor) == static_cast<int>(BinaryKind::Xor));

APFloat NumberOf(const Type &type, const APInt &bits) {
  return {As<FloatType>(type)->semantics(), bits};
}

/// Whether the host's own arithmetic will do, which checks neither flags nor portability.
bool IsHostNumber(const Emitter &emitter, const Operand &number, Flags flags) {
  return (number.width() == 32 || number.width() == 64) && !emitter.machine().IsSealed() &&
         !(flags & (flag::NoNaNs | flag::NoInfinities));
}

Slots EmitOpcode(Emitter &emitter, Opcode opcode, const Operand &a, Slot b, int64_t immediate,
                 Flags flags) {
  return {emitter.EmitValue({.opcode = opcode,
                             .width = static_cast<uint8_t>(a.width()),
                             .flags = static_cast<uint8_t>(flags),
                             .a = a.slot(),
                             .b = b,
                             .immediate = immediate})};
}

Slots EmitWideBinary(Emitter &emitter, BinaryKind kind, const Operand &left, const Operand &right,
                     Flags flags) {
  if (meaning::IsDivision(kind))
    emitter.Emit({left, right}, [kind, width = left.width()](Machine &, ArrayRef<Cell> cells) {
      std::array<Tag, 2> marks{};
      const APInt dividend = TakeScalar(cells, width, marks[0]);
      const APInt divisor = TakeScalar(cells, width, marks[1]);
      CheckDivision(kind, dividend, marks[0], divisor, marks[1]);
    });
  return emitter.EmitComputation(
      *left.type, {left, right}, flags, [=](ArrayRef<APInt> v) -> Result {
        if (!meaning::HasResult(kind, v[0], v[1]))
          return std::nullopt;
        APInt result = meaning::Compute(kind, v[0], v[1]);
        return flags & meaning::BrokenFlags(kind, v[0], v[1], result) ? Result() : result;
      });
}

/// At compile time, only addresses within one object can be compared, or such a one with null.
bool AreComparable(const Memory &memory, const Cell &a, const Cell &b) {
  const auto isWithinObject = [&](const Cell &pointer) {
    const Object *object = memory.ObjectOf(pointer);
    return object && pointer.bits - object->base <= object->size;
  };
  const auto isNull = [](const Cell &pointer) { return pointer.bits == 0 && pointer.tag == 0; };
  if (a.tag == b.tag)
    return a.tag == 0 || (isWithinObject(a) && isWithinObject(b));
  return (isNull(a) && isWithinObject(b)) || (isNull(b) && isWithinObject(a));
}

Slots EmitCast(Emitter &emitter, CastKind kind, const Operand &value, const Type &type,
               Flags flags);

/// Truncates an integer or extends it with zeros.
Slots EmitResize(Emitter &emitter, const Operand &value, const Type &type) {
  if (value.width() == WidthOf(type))
    return value.slots;
  return EmitCast(emitter, value.width() < WidthOf(type) ? CastKind::ZExt : CastKind::Trunc, value,
                  type, 0);
}

Slots EmitCast(Emitter &emitter, CastKind kind, const Operand &value, const Type &type,
               Flags flags) {
  using enum CastKind;
  static const Type &address = *IntegerType::Create(64);
  if (kind == AddrSpaceCast)
    Refuse("a cast between address spaces");
  if (kind == PtrToInt || kind == PtrToAddr)
    return EmitResize(emitter, {&address, EmitOpcode(emitter, Opcode::ToInteger, value, 0, 0, 0)},
                      type);
  if (kind == IntToPtr)
    return EmitOpcode(emitter, Opcode::ToPointer, {&address, EmitResize(emitter, value, address)},
                      0, 0, 0);
  if (ResizesInteger(kind) && std::max(value.width(), WidthOf(type)) <= 64) {
    const Opcode opcode =
        kind == Trunc ? Opcode::Trunc : (kind == ZExt ? Opcode::ZExt : Opcode::SExt);
    return EmitOpcode(emitter, opcode, value, 0, WidthOf(type), flags);
  }
  return emitter.EmitComputation(
      type, value, flags,
      [=, &type, &from = *value.type, cast = CastOperation(kind, *value.type, type),
       isSealed = emitter.machine().IsSealed()](ArrayRef<APInt> v) {
        const Result rounded = isSealed ? Result() : RoundedAsAsked(kind, v[0], from, type);
        const Result result = rounded ? rounded : cast.Evaluate(v[0]);
        return result && (flags & meaning::BrokenFlags(kind, v[0], *result)) ? Result() : result;
      });
}

Slots EmitFreeze(Emitter &emitter, const Operand &value) {
  return emitter.Emit(
      *value.type, value,
      [shape = ShapeOf(*value.type, emitter.layout())](Machine &machine, ArrayRef<Cell> cells) {
        Cells frozen(cells);
        for (size_t i = 0; i < cells.size(); ++i) {
          if (cells[i].marks() == mark::Poison)
            frozen[i] = machine.ArbitraryCell(shape[i].width);
        }
        return frozen;
      });
}

/// Gives a number, or poison if it is one that the flags rule out.
Slots EmitFlagCheck(Emitter &emitter, const Operand &number, Flags flags) {
  if (!(flags & (flag::NoNaNs | flag::NoInfinities)) || !Is<FloatType>(*number.type))
    return number.slots;
  return emitter.EmitComputation(*number.type, number, flags,
                                 [](ArrayRef<APInt> v) { return v[0]; });
}

/// Whether `base + index * stride` keeps the promises of an address computation's flags.
bool KeepsFlags(const Memory &memory, const Cell &base, const APInt &index, uint64_t stride,
                Flags flags) {
  constexpr uint32_t Exact = 132;
  const APInt step = index.sextOrTrunc(64);
  const APInt offset = step.sext(Exact) * stride;
  if ((flags & flag::NoSignedWrap) && !(offset.isSignedIntN(64) && (offset + base.bits).isIntN(64)))
    return false;
  if ((flags & flag::NoUnsignedWrap) && !((step.zext(Exact) * stride) + base.bits).isIntN(64))
    return false;
  const Object *object = memory.ObjectOf(base);
  if (!(flags & flag::InBounds) || offset.isZero() || !object)
    return !(flags & flag::InBounds) || offset.isZero() || base.bits != 0;
  const uint64_t start = base.bits - object->base;
  return start <= object->size && (offset + start).ule(object->size);
}

Slot EmitStep(Emitter &emitter, Slot base, const Operand &index, uint64_t stride, Flags flags) {
  if (flags && emitter.machine().options().isPedantic) {
    const Operand pointer{PointerTypeIn(0).get(), {base}};
    base =
        emitter.Emit(*pointer.type, {pointer, index},
                     [=, width = index.width()](Machine &machine, ArrayRef<Cell> cells) {
                       Cell address = cells.consume_front();
                       Tag marks = address.marks();
                       const APInt count = TakeScalar(cells, width, marks);
                       if (!marks && !KeepsFlags(machine.memory(), address, count, stride, flags)) {
                         machine.NotePoison();
                         address.tag |= mark::Poison;
                       }
                       return Cells{address};
                     })[0];
  }
  return emitter.EmitValue({.opcode = Opcode::Index,
                            .width = static_cast<uint8_t>(std::min(index.width(), 64U)),
                            .a = base,
                            .b = index.slot(),
                            .immediate = static_cast<int64_t>(stride)});
}

Slot EmitAddress(Emitter &emitter, const Type &element, ArrayRef<Operand> operands, Flags flags) {
  static const Type &offsetType = *IntegerType::Create(64);
  const DataLayout &layout = emitter.layout();
  const bool isChecked = flags && emitter.machine().options().isPedantic;
  Slot address = operands[0].slot();
  uint64_t constantOffset = 0;
  const Type *type = &element;
  for (size_t i = 1; i < operands.size(); ++i) {
    Operand index = operands[i];
    const Cell *constant = emitter.routine().ConstantIn(index.slot());
    std::optional<uint64_t> stride = 1;
    if (const auto *structure = i > 1 ? As<StructType>(*type) : nullptr) {
      type = &ElementType(*type, constant->bits);
      index = {&offsetType,
               {emitter.Constant({OffsetOfElement(*structure, constant->bits, layout)})}};
      constant = emitter.routine().ConstantIn(index.slot());
    } else {
      type = i > 1 ? &ElementType(*type, 0) : type;
      stride = layout.Stride(*type);
    }
    if (!stride)
      Refuse("an index into " + type->debug_string());

    if (constant && !constant->marks() && !isChecked)
      constantOffset +=
          ::llvm::SignExtend64(constant->bits, std::min(index.width(), 64U)) * *stride;
    else
      address = EmitStep(emitter, address, index, *stride, flags);
  }
  return EmitOffset(emitter, address, constantOffset);
}

std::optional<Slots> EmitLane(Emitter &emitter, const Node &node, const Type &type,
                              ArrayRef<Operand> v) {
  const Flags flags = node.annotations.flags;
  if (const auto *binary = As<BinaryOperation>(&node))
    return EmitBinary(emitter, binary->kind(), v[0], v[1], flags);
  if (const auto *compare = As<CompareOperation>(&node))
    return EmitCompare(emitter, compare->relation(), v[0], v[1], flags);
  if (const auto *cast = As<CastOperation>(&node))
    return EmitCast(emitter, cast->kind(), v[0], type, flags);
  if (const auto *address = As<GetElementPtrOperation>(&node))
    return Slots{EmitAddress(emitter, address->element_type(), v, flags)};
  if (As<SelectOperation>(&node))
    return EmitFlagCheck(emitter, {&type, EmitSelect(emitter, v[0].slot(), v[1].slots, v[2].slots)},
                         flags);
  if (As<PhiFlagsOperation>(&node))
    return EmitFlagCheck(emitter, v[0], flags);
  if (As<FreezeOperation>(&node))
    return EmitFreeze(emitter, v[0]);
  if (As<NegateOperation>(&node))
    return emitter.EmitComputation(type, v, flags, [&type](ArrayRef<APInt> bits) {
      return (-NumberOf(type, bits[0])).bitcastToAPInt();
    });
  return std::nullopt;
}

} // namespace

Slots EmitBinary(Emitter &emitter, BinaryKind kind, const Operand &left, const Operand &right,
                 Flags flags) {
  const Type &type = *left.type;
  const auto opcode = static_cast<Opcode>(kind);
  if (!Is<FloatType>(type))
    return left.width() <= 64 ? EmitOpcode(emitter, opcode, left, right.slot(), 0, flags)
                              : EmitWideBinary(emitter, kind, left, right, flags);
  if (IsHostNumber(emitter, left, flags) && kind != BinaryKind::FRem)
    return EmitOpcode(emitter, opcode, left, right.slot(), 0, 0);
  // A remainder takes a subtraction for each power of two between its operands.
  if (kind == BinaryKind::FRem && emitter.machine().IsSealed())
    emitter.Emit([steps = 8 * APFloat::semanticsMaxExponent(As<FloatType>(type)->semantics())](
                     Machine &machine, Cell *) { machine.Spend(steps); });
  return emitter.EmitComputation(
      type, {left, right}, flags,
      [&type, binary = BinaryOperation(kind, type),
       isSealed = emitter.machine().IsSealed()](ArrayRef<APInt> v) {
        const APFloat a = NumberOf(type, v[0]);
        const APFloat b = NumberOf(type, v[1]);
        const Result rounded = isSealed ? Result() : RoundedAsAsked(binary.kind(), a, b);
        return rounded ? *rounded : binary.Evaluate(a, b).bitcastToAPInt();
      });
}

Slots EmitCompare(Emitter &emitter, Relation relation, const Operand &left, const Operand &right,
                  Flags flags) {
  const Type &type = *left.type;
  if (Is<FloatType>(type)) {
    if (IsHostNumber(emitter, left, flags))
      return EmitOpcode(emitter, Opcode::CompareFloats, left, right.slot(), OutcomesOf(relation),
                        0);
    return emitter.EmitComputation(BoolType(), {left, right}, flags, [=, &type](ArrayRef<APInt> v) {
      return APInt(1, Holds(relation, NumberOf(type, v[0]), NumberOf(type, v[1])));
    });
  }
  if (left.width() > 64)
    return emitter.EmitComputation(BoolType(), {left, right}, flags, [=](ArrayRef<APInt> v) {
      return flags & meaning::BrokenFlagsOfOrder(v[0], v[1])
                 ? Result()
                 : APInt(1, Holds(relation, v[0], v[1]));
    });

  const bool isSigned = IsSigned(relation);
  if (Is<PointerType>(type) && emitter.machine().IsSealed())
    emitter.Emit({left, right}, [=](Machine &machine, ArrayRef<Cell> c) {
      if (isSigned || !AreComparable(machine.memory(), c[0], c[1]))
        Refuse("a comparison of addresses that are known only at run time");
    });
  return EmitOpcode(emitter, isSigned ? Opcode::CompareSigned : Opcode::CompareUnsigned, left,
                    right.slot(), OutcomesOf(relation), flags & flag::SameSign);
}

Slot EmitOffset(Emitter &emitter, Slot address, uint64_t offset) {
  if (offset == 0)
    return address;
  if (const Cell *constant = emitter.routine().ConstantIn(address))
    return emitter.Constant(constant->Plus(offset));
  return emitter.EmitValue(
      {.opcode = Opcode::Offset, .a = address, .immediate = static_cast<int64_t>(offset)});
}

Slots EmitSelect(Emitter &emitter, Slot condition, ArrayRef<Slot> ifTrue, ArrayRef<Slot> ifFalse) {
  Slots slots;
  for (size_t i = 0; i < ifTrue.size(); ++i)
    slots.push_back(emitter.EmitValue(
        {.opcode = Opcode::Select, .a = condition, .b = ifTrue[i], .immediate = ifFalse[i]}));
  return slots;
}

Slots EmitRepack(Emitter &emitter, const Slots &slots, const Shape &from, const Shape &to) {
  if (from == to)
    return slots;
  Slots results(to.size());
  std::ranges::generate(results, [&] { return emitter.NewSlot(); });
  emitter.Emit([=](Machine &, Cell *frame) {
    Scatter(frame, results, Repack(Gather(frame, slots), from, to));
  });
  return results;
}

std::optional<Slots> EmitComputingNode(Emitter &emitter, const Node &node,
                                       ArrayRef<Operand> operands) {
  if (As<ViewOperation>(&node))
    return operands[0].slots;
  const Type &type = node.output(0).type();
  if (const auto *cast = As<CastOperation>(&node); cast && cast->kind() == CastKind::BitCast)
    return EmitRepack(emitter, operands[0].slots, ShapeOf(*operands[0].type, emitter.layout()),
                      ShapeOf(type, emitter.layout()));

  bool isComputation = true;
  Slots slots =
      Emitter::ForEachLane(type, operands, [&](const Type &scalar, ArrayRef<Operand> lane) {
        const auto result = isComputation ? EmitLane(emitter, node, scalar, lane) : std::nullopt;
        isComputation = result.has_value();
        return result.value_or(Slots());
      });
  return isComputation ? std::optional(std::move(slots)) : std::nullopt;
}

} // namespace jlm::llvm::interpreter
