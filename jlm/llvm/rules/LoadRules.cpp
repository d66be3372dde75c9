#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Initializer.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/AccessRules.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using Load = LoadNonVolatileOperation;

/// The load's results once its value is known: its states just pass.
Replacement WithValue(const Node &load, Output *value) {
  if (!value)
    return std::nullopt;
  Outputs results = load.Operands();
  results[0] = &RouteTo(load.region(), *value);
  return results;
}

/// The bits of a number, or a vector of numbers, that fills its bytes completely.
std::optional<uint64_t> BitsInMemory(const Type &type, const DataLayout &layout) {
  const Type &scalar = Is<VectorType>(type) ? ElementType(type, 0) : type;
  const auto *floating = As<FloatType>(scalar);
  const bool isNumber = Is<IntegerType>(scalar) || (floating && floating->bits() <= 64);
  return isNumber && layout.BitSize(scalar).value_or(1) % 8 == 0 ? layout.BitSize(type)
                                                                 : std::nullopt;
}

/// What a load of `type` finds `offset` bytes into a stored value; null if that does not cover it.
Output *ReadStoredValue(Output &stored, int64_t offset, const Type &type, Region &region) {
  if (offset == 0 && &stored.type() == &type)
    return &stored;
  const DataLayout &layout = LayoutOf(region);
  // Unions and small copies take a pointer for an integer of its size, and the reverse.
  const auto isAddressIn = [&](const Type &pointer, const Type &integer) {
    return offset == 0 && &pointer == PointerType::Create().get() && Is<IntegerType>(integer) &&
           layout.BitSize(pointer) == layout.BitSize(integer);
  };
  if (isAddressIn(stored.type(), type))
    return &CastOperation::Create(CastKind::PtrToInt, RouteTo(region, stored), type);
  if (const APInt *number = IntegerValueOf(stored);
      number && number->isZero() && isAddressIn(type, stored.type()))
    return &ZeroOperation::Create(region, type);
  const auto storedBits = BitsInMemory(stored.type(), layout);
  const auto bits = BitsInMemory(type, layout);
  if (!storedBits || !bits || offset < 0 || (offset * 8) + *bits > *storedBits)
    return nullptr;
  if (bits == storedBits)
    return &CastOperation::Create(CastKind::BitCast, RouteTo(region, stored), type);
  // As one integer, a vector would spread the poison of any lane to all.
  if (Is<VectorType>(stored.type()))
    return nullptr;

  const Type &wide = *IntegerType::Create(*storedBits);
  const uint64_t shift = layout.IsBigEndian() ? *storedBits - *bits - (offset * 8) : offset * 8;
  Output &whole = CastOperation::Create(CastKind::BitCast, RouteTo(region, stored), wide);
  Output &shifted = BinaryOperation::Create(
      BinaryKind::LShr, whole,
      IntegerConstantOperation::Create(region, wide, static_cast<int64_t>(shift)));
  Output &part = CastOperation::Create(CastKind::Trunc, shifted, *IntegerType::Create(*bits));
  return &CastOperation::Create(CastKind::BitCast, part, type);
}

/// What a load finds `offset` bytes after an address in a constant global; null for any other.
Output *ReadConstant(const Address &address, int64_t offset, const Type &type, Region &region) {
  const Symbol *global = SymbolOf(address.base());
  if (const auto *foreign = As<ForeignValueOperation>(address.base().node());
      foreign && foreign->offset()) {
    global = foreign->symbols()[0];
    offset += foreign->offset().value();
  }
  if (!global || !global->isConstant || global->isInterposable)
    return nullptr;
  return ReadInitializer(*global, address.offset() + offset, type, region);
}

/// What a load finds where a constant byte or a constant global was written; null otherwise.
Output *ReadWrittenBlock(const BlockWrite &write, const Node &load) {
  const Location read = LocationOf(load);
  const Location written{Address(write.target.origin()), write.size};
  const Type &type = Load::LoadedValueOutput(load).type();
  if (!written.Covers(read))
    return nullptr;
  if (!write.IsFill()) {
    const int64_t offset = read.address.DistanceFrom(written.address).value();
    return ReadConstant(Address(write.source.origin()), offset, type, load.region());
  }
  const APInt *byte = IntegerValueOf(write.source.origin());
  const auto bits = BitsInMemory(type, LayoutOf(load.region()));
  if (byte && byte->isZero() && (bits || &type == PointerType::Create().get()))
    return &ZeroOperation::Create(load.region(), type);
  if (!byte || !bits || !Is<IntegerType>(type))
    return nullptr;
  return &IntegerConstantOperation::Create(load.region(), APInt::getSplat(*bits, *byte));
}

Replacement ReuseKnownContents(const Load &load, SimpleNode &node) {
  Node *last = FindLastAccess(node);
  if (!last)
    return std::nullopt;
  if (Is<Load>(last)) {
    last->annotations.IntersectWith(node.annotations, node.region().graph());
    return WithValue(node, &Load::LoadedValueOutput(*last));
  }
  if (const auto write = BlockWrite::Of(last))
    return WithValue(node, ReadWrittenBlock(*write, node));
  // Fresh memory is undef, never poison: bit-fields read it, and keep only some of the bits.
  if (!Is<StoreNonVolatileOperation>(last))
    return WithValue(node, &CreateValue(node.region(), UndefOperation(load.GetLoadedType())));

  const auto offset = Address(Load::AddressInput(node).origin())
                          .DistanceFrom(Address(StoreOperation::AddressInput(*last).origin()));
  if (!offset)
    return std::nullopt;
  return WithValue(node, ReadStoredValue(StoreOperation::StoredValueInput(*last).origin(), *offset,
                                         load.GetLoadedType(), node.region()));
}

/// Among the loads that directly precede one, that of the same type from an address; or null.
Node *FindRecentLoad(const Node &load, Output &address) {
  constexpr size_t MaxLoadsSkipped = 6;
  const Node *current = &load;
  for (size_t i = 0; i < MaxLoadsSkipped && NumMemoryStateInputs(*current) > 0; ++i) {
    const auto states = MemoryStateInputs(*current);
    Node *earlier = TraceOrigin(states[0].origin()).node();
    const auto isFromIt = [&](const Input &state) {
      return TraceOrigin(state.origin()).node() == earlier;
    };
    if (!Is<Load>(earlier) || !std::ranges::all_of(states, isFromIt))
      return nullptr;
    if (&earlier->output(0).type() == &load.output(0).type() &&
        IsSameAddress(earlier->operand(0), address))
      return earlier;
    current = earlier;
  }
  return nullptr;
}

/// `std::max(a[i], b[i])` compares two elements, chooses an address, and loads from that again.
Replacement ChooseLoadedValue(const Load & /*load*/, SimpleNode &node) {
  Node *select = TraceThroughBarriers(Load::AddressInput(node).origin()).node();
  if (!Is<SelectOperation>(select))
    return std::nullopt;
  Node *ifTrue = FindRecentLoad(node, SelectOperation::IfTrue(*select));
  Node *ifFalse = ifTrue ? FindRecentLoad(node, SelectOperation::IfFalse(*select)) : nullptr;
  if (!ifFalse)
    return std::nullopt;
  Region &region = node.region();
  for (Node *earlier : {ifTrue, ifFalse})
    earlier->annotations.IntersectWith(node.annotations, region.graph());
  Output &condition = RouteTo(region, SelectOperation::Condition(*select));
  Output &first = RouteTo(region, ifTrue->output(0));
  return WithValue(node,
                   &SelectOperation::Create(condition, first, RouteTo(region, ifFalse->output(0))));
}

/// Whether nothing can end the run between the start of the arm and a node that waits for `io`.
bool LeadsStraightTo(const Region &arm, Output &io) {
  const auto isIO = [](const Input &result) { return Is<IOStateType>(result.type()); };
  const auto entersAs = [&](const rvsdg::Argument &argument) {
    return &argument.entry()->origin() == &io;
  };
  return std::ranges::none_of(arm.results(),
                              [&](const Input &end) { return isIO(end) && end.origin().node(); }) &&
         (io.node() == arm.owner() ||
          std::ranges::any_of(arm.owner()->subregions(), [&](const Region &any) {
            return std::ranges::any_of(any.arguments(), entersAs);
          }));
}

/// That is left of Rust's `next().unwrap_unchecked()`, once the test for `None` has gone.
bool DropArmThatGivesNull(Node &load) {
  const Node *barrier = Load::AddressInput(load).origin().node();
  if (!Is<IOBarrierOperation>(barrier) || LocationOf(load).size.value_or(0) == 0)
    return false;
  const Output &address = IOBarrierOperation::ValueInput(*barrier).origin();
  auto *gamma = As<rvsdg::GammaNode>(address.node());
  if (!gamma || gamma->arms().size() != 2 || &address.type() != PointerType::Create().get())
    return false;
  const auto dead = std::ranges::find_if(gamma->arms(), [&](const Region &arm) {
    return rvsdg::TraceOperation<ZeroOperation>(arm.result(address.index()).origin()) &&
           LeadsStraightTo(arm, IOBarrierOperation::IOStateInput(*barrier).origin());
  });
  const Symbol *function = dead != gamma->arms().end() ? FunctionAround(load.region()) : nullptr;
  if (!function || function->traits.isNullValid)
    return false;
  ReplaceNode(*gamma, Dissolve(gamma->arm(1 - dead->index())));
  return true;
}

Replacement FoldConstantGlobal(const Load &load, SimpleNode &node) {
  const Address address(Load::AddressInput(node).origin());
  return WithValue(node, ReadConstant(address, 0, load.GetLoadedType(), node.region()));
}

Replacement RemoveUnusedLoad(const Load &load, SimpleNode &node) {
  if (Load::LoadedValueOutput(node).HasUsers())
    return std::nullopt;
  return WithValue(node, &rvsdg::PoisonOperation::Create(node.region(), load.GetLoadedType()));
}

Replacement BypassBarrier(const Load &load, const Outputs &operands) {
  return BypassBarrierWithinAlloca(load, operands, load.GetLoadedType());
}

} // namespace

void AddLoadRules(RuleSet &rules) {
  rules.Add<Load>("load-unused", "a load whose value is not used disappears", RemoveUnusedLoad);
  rules.Add<Load>("load-constant", "a load of a constant global is its value", FoldConstantGlobal);
  rules.Add<Load>("load-known", "a load reuses a store or an equal load; fresh memory is undef",
                  ReuseKnownContents);
  rules.Add<Load>("load-choice",
                  "a load from one of two addresses that were just loaded from is a select",
                  ChooseLoadedValue);
  rules.AddInPlace<Load>("load-null", "an arm that gives null for a load's address is not taken",
                         DropArmThatGivesNull);
  rules.Add<Load>("load-barrier", "a load within an alloca needs no barrier", BypassBarrier);
  AddAccessRule<Load>(rules, "load-foreign-states",
                      "a load from one alloca drops the states of other memory", DropForeignStates);
  AddStateRules<Load>(rules, "load");
}

} // namespace jlm::llvm
