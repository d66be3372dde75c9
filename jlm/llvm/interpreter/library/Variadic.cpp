#include "jlm/llvm/interpreter/library/Variadic.hpp"

#include "jlm/llvm/interpreter/library/Passing.hpp"

namespace jlm::llvm::interpreter {
namespace {

/// One class of registers: its place in the save area, and in the list that of its counter.
struct RegisterClass {
  uint64_t first;
  uint64_t end;
  uint64_t size;
  uint64_t counter;
};

constexpr std::array<RegisterClass, 2> Classes{{{0, 48, 8, 0}, {48, 176, 16, 4}}};
constexpr uint64_t OverflowField = 8;
constexpr uint64_t SaveAreaField = 16;

/// The room that an argument takes.
struct Room {
  /// Nothing if it is always in memory.
  std::optional<size_t> registers;
  uint64_t size;
  uint64_t alignment;

  uint64_t RegisterBytes() const { return ::llvm::alignTo(size, Classes[*registers].size); }
  bool FitsAt(uint64_t offset) const { return offset + RegisterBytes() <= Classes[*registers].end; }
};

Room RoomFor(const Type &type, const DataLayout &layout) {
  const uint64_t size = ::llvm::alignTo(layout.StoreSize(type).value_or(0), 8);
  const uint64_t alignment = std::max<uint64_t>(layout.AlignmentOf(type), 8);
  if (Is<IntegerType>(type) || Is<PointerType>(type))
    return {0, size, alignment};
  if (!Is<FloatType>(type) && !Is<VectorType>(type))
    Refuse("a variadic argument of the type " + type.debug_string());
  return {size <= 16 && WidthOf(type) != 80 ? std::optional(1) : std::nullopt, size, alignment};
}

struct Place {
  bool isInRegister;
  uint64_t offset;
};

/// Hands out registers and stack slots as a caller does.
struct Allocator {
  std::array<uint64_t, 2> next{Classes[0].first, Classes[1].first};
  uint64_t overflowBytes = 0;

  Place Take(const Room &room) {
    if (room.registers && room.FitsAt(next[*room.registers]))
      return {true,
              std::exchange(next[*room.registers], next[*room.registers] + room.RegisterBytes())};
    const uint64_t offset = ::llvm::alignTo(overflowBytes, room.alignment);
    overflowBytes = offset + room.size;
    return {false, offset};
  }
};

} // namespace

void RequireSystemV(const Machine &machine, const std::string &what) {
  const std::string triple = machine.module().source().TargetTriple();
  if (!triple.empty() &&
      !(triple.starts_with("x86_64-") && triple.find("-linux") != std::string::npos))
    Refuse(what + " for the target " + triple);
}

Cell PushVariadicArguments(Machine &machine, const FunctionType &callee, const CallPlan &plan,
                           ArrayRef<Cell> arguments) {
  constexpr uint64_t StackAlignment = 64;
  RequireSystemV(machine, "a variadic function");
  const DataLayout &layout = machine.module().layout();
  Memory &memory = machine.memory();

  Allocator allocator;
  Allocator afterFixed;
  std::vector<std::pair<Place, Passing>> places;
  for (const TypePtr &type : plan.argumentTypes) {
    const auto passing = Passing::Of(Attributes::Of(plan.site).Parameter(places.size()), layout);
    const Room room = passing.copiedBytes
                          ? Room{std::nullopt, ::llvm::alignTo(*passing.copiedBytes, 8),
                                 std::max<uint64_t>(passing.alignment, 8)}
                          : RoomFor(*type, layout);
    places.emplace_back(allocator.Take(room), passing);
    if (places.size() <= callee.parameters().size())
      afterFixed = allocator;
  }

  const Cell registers = memory.Push(Classes[1].end, StackAlignment, nullptr);
  const Cell overflow = memory.Push(allocator.overflowBytes, StackAlignment, nullptr);
  for (size_t i = 0; i < places.size(); ++i) {
    const auto &[place, passing] = places[i];
    const Cell address = (place.isInRegister ? registers : overflow).Plus(place.offset);
    const Shape shape = ShapeOf(*plan.argumentTypes[i], layout);
    if (passing.copiedBytes)
      memory.Copy(address, arguments[0], *passing.copiedBytes);
    else
      memory.StoreAll(address, shape, arguments);
    arguments = arguments.drop_front(shape.size());
  }

  const Cell list = memory.Push(VariadicListSize, 8, nullptr);
  for (size_t i = 0; i < Classes.size(); ++i)
    memory.Store(list.Plus(Classes[i].counter), 4, {afterFixed.next[i]});
  memory.StorePointer(list.Plus(OverflowField), overflow.Plus(afterFixed.overflowBytes));
  memory.StorePointer(list.Plus(SaveAreaField), registers);
  return list;
}

Cell TakeVariadicArgument(Machine &machine, const Cell &list, const Type &type) {
  Memory &memory = machine.memory();
  const Room room = RoomFor(type, machine.module().layout());
  if (room.registers) {
    const Cell counter = list.Plus(Classes[*room.registers].counter);
    if (const uint64_t offset = memory.Load(counter, 4).bits; room.FitsAt(offset)) {
      memory.Store(counter, 4, {offset + room.RegisterBytes()});
      return memory.LoadPointer(list.Plus(SaveAreaField)).Plus(offset);
    }
  }
  Cell address = memory.LoadPointer(list.Plus(OverflowField));
  address.bits = ::llvm::alignTo(address.bits, room.alignment);
  memory.StorePointer(list.Plus(OverflowField), address.Plus(room.size));
  return address;
}

} // namespace jlm::llvm::interpreter
