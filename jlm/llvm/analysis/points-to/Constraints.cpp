// The constraints of values, loads and stores.

#include "jlm/llvm/analysis/points-to/Constraints.hpp"

#include "jlm/llvm/analysis/memory/IndexedOffset.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm::points_to {
namespace {

/// So many low bits of an address tell its alignment, and cannot be made into a pointer.
constexpr uint32_t MaxAlignmentBits = 12;

/// Whether it is known to have no bit set, or to be anything.
bool IsBlank(Output &origin) {
  const APInt *integer = IntegerValueOf(origin);
  const auto *floating = As<FloatConstantOperation>(origin.node());
  return (integer && integer->isZero()) || (floating && floating->bits().isZero()) ||
         Is<ZeroOperation>(origin.node()) || Is<UndefOperation>(origin.node()) || IsPoison(origin);
}

/// Whether it is loaded only to be stored elsewhere, as when a small `memcpy` has become a move.
bool IsOnlyMoved(const Output &value) {
  return Is<LoadNonVolatileOperation>(value.node()) &&
         std::ranges::all_of(value.users(), [](const Input &user) {
           return Is<StoreNonVolatileOperation>(user.node()) && user.index() == 1;
         });
}

/// Whether the pointers in its result are among those of its operands.
bool OnlyPicks(const Node *node) {
  return Is<SelectOperation>(node) || Is<FreezeOperation>(node) ||
         Is<ExtractValueOperation>(node) || Is<InsertValueOperation>(node) ||
         Is<ExtractElementOperation>(node) || Is<InsertElementOperation>(node) ||
         Is<ShuffleOperation>(node) || Is<ConstantAggregateOperation>(node);
}

/// The pointer whose address the number is, or null.
Output *ConvertedPointer(Output &number) {
  Node *node = TraceOrigin(number).node();
  const auto *cast = As<CastOperation>(node);
  return cast && Is<PointerType>(node->operand(0).type()) && Is<IntegerType>(number.type())
             ? &node->operand(0)
             : nullptr;
}

/// Whether a difference of addresses is only compared, or is that of two pointers into one array.
/// Any other may be added to an address again, and lead to the first object from the second.
bool OnlyCounts(const Output &difference) {
  return AllUsers(difference, [](const Input &user) {
    return Is<CompareOperation>(user.node()) ||
           (Is<BinaryOperation>(user.node()) && (user.node()->annotations.flags & flag::Exact));
  });
}

bool MayUnwind(Node &node) {
  const CallOperation *call = CallMadeBy(node.operation());
  return Is<ResumeOperation>(&node) || (call && call->site().effects.mayUnwind);
}

/// Calls `visit` for each scalar or vector in a value of that type.
void ForEachLeaf(const Type &type, Offsets offsets, const DataLayout &layout,
                 ::llvm::function_ref<void(const Type &, Offsets, uint64_t)> visit) {
  const auto size = layout.StoreSize(type);
  if (const auto *structure = size ? As<StructType>(type) : nullptr) {
    for (const auto &[field, start] :
         ::llvm::zip(structure->fields(), layout.FieldOffsets(*structure)))
      ForEachLeaf(*field, offsets + Offsets(static_cast<int64_t>(start), 0), layout, visit);
  } else if (const auto *array = size ? As<ArrayType>(type) : nullptr) {
    const uint64_t stride = array->length() > 1 ? layout.Stride(array->element()).value_or(1) : 0;
    ForEachLeaf(array->element(), offsets + Offsets(0, stride), layout, visit);
  } else {
    visit(type, offsets, size.value_or(ByteRange::ToEnd));
  }
}

} // namespace

bool Constraints::HoldsPointer(const Type &type) {
  if (const auto *structure = As<StructType>(type))
    return std::ranges::any_of(structure->fields(),
                               [](const TypePtr &field) { return HoldsPointer(*field); });
  return Is<ArrayType>(type) || Is<VectorType>(type) ? HoldsPointer(ElementType(type, 0))
                                                     : Is<PointerType>(type);
}

Pointer Constraints::PointerOf(Output &value) {
  ::llvm::SmallVector<const Node *> steps;
  Output *origin = &TraceThroughBarriers(value);
  for (; !pointers_.Get(*origin) && Is<GetElementPtrOperation>(origin->node());
       origin = &TraceThroughBarriers(origin->node()->operand(0)))
    steps.push_back(origin->node());
  if (!pointers_.Get(*origin))
    pointers_[*origin] = PointerOfOrigin(*origin);
  Pointer pointer = pointers_.Get(*origin).value();
  for (const Node *step : ::llvm::reverse(steps)) {
    pointer.shift = pointer.shift + IndexedOffset::OfStep(*step);
    pointers_[step->output(0)] = pointer;
  }
  return pointer;
}

Pointer Constraints::PointerOfOrigin(Output &origin) {
  if (const Symbol *symbol = SymbolOf(origin))
    return {addresses_[symbol->index]};
  if (const auto *foreign = As<ForeignValueOperation>(origin.node()); foreign && foreign->offset())
    return {addresses_[foreign->symbols()[0]->index], {foreign->offset().value(), 0}};
  if (IsBlank(origin))
    return {Nothing};
  return {HoldsPointer(origin.type()) || IsOnlyMoved(origin) ? solver_.AddVariable() : Outside};
}

void Constraints::Connect(Output &to, Output &from) {
  if (HoldsPointer(to.type()) && HoldsPointer(from.type()))
    solver_.AddCopy(VariableOf(to), PointerOf(from));
}

NodeEffects &Constraints::AddEffects(Node *node) {
  return effects_[symbol_->index].emplace_back(
      NodeEffects{.node = node, .isDoomed = node && isDoomed_});
}

void Constraints::AddRegion(const Region &region, bool isDoomed) {
  isDoomed = isDoomed || (DoesNotReturn(region) && !AnyNode(region, MayUnwind));
  for (Node &node : region.nodes()) {
    if (const auto *gamma = As<rvsdg::GammaNode>(&node)) {
      for (const Region &arm : gamma->arms()) {
        AddRegion(arm, isDoomed);
        for (const Input &result : arm.results())
          Connect(gamma->output(result.index()), result.origin());
      }
    } else if (const auto *theta = As<rvsdg::ThetaNode>(&node)) {
      AddRegion(theta->body(), isDoomed);
      for (size_t i = 0; i < theta->NumLoopValues(); ++i) {
        const rvsdg::LoopValue value = theta->loop_value(i);
        if (!value.IsInvariant()) {
          Connect(value.pre, value.input.origin());
          Connect(value.pre, value.post.origin());
        }
        if (value.output.HasUsers())
          Connect(value.output, value.post.origin());
      }
    } else {
      isDoomed_ = isDoomed;
      AddSimple(node);
    }
  }
}

void Constraints::AddSimple(Node &node) {
  if (IsPlainAccess(&node))
    return AddAccess(node);
  if (CallMadeBy(node.operation()))
    return AddCall(node);
  if (Is<AllocaOperation>(&node) || Is<DynamicAllocaOperation>(&node)) {
    Output &address = node.output(0);
    solver_.AddAddress(VariableOf(address), AddObject({symbol_, &address, /*isOnStack=*/true}));
    if (Is<DynamicAllocaOperation>(&node))
      AddEffects(&node);
    return;
  }
  if (NumMemoryStateInputs(node) == 0)
    return AddPure(node);
  if (ArrangesStates(&node))
    return;
  AddOpaque(node);
  NodeEffects &effects = AddEffects(&node);
  effects.isUnmarked = EndsTheRun(&node);
  if (!effects.isUnmarked && !Is<MayNotEndOperation>(&node))
    effects.outside = Impact::Writes;
}

void Constraints::AddPure(Node &node) {
  if (node.noutputs() == 1) {
    Output &result = node.output(0);
    const auto *foreign = As<ForeignValueOperation>(&node);
    if (Is<GetElementPtrOperation>(&node) || Is<SymbolOperation>(&node) ||
        Is<IOBarrierOperation>(&node) || Is<CompareOperation>(&node) ||
        (foreign && foreign->offset()) || (node.ninputs() == 0 && IsBlank(result)))
      return;
    if (OnlyPicks(&node)) {
      for (const Input &operand : node.inputs())
        Connect(result, operand.origin());
      return;
    }
    if (Is<CastOperation>(&node) && ConvertedPointer(result))
      return AddConversion(node);
  }
  AddOpaque(node);
}

void Constraints::AddConversion(Node &node) {
  const Variable pointer = VariableOf(node.operand(0));
  const auto isHarmless = [&](const Input &user) {
    const auto *binary = As<BinaryOperation>(user.node());
    if (!binary)
      return Is<CompareOperation>(user.node());
    Output &other = user.node()->operand(1 - user.index());
    if (const APInt *mask = IntegerValueOf(other))
      return binary->kind() == BinaryKind::And && mask->isIntN(MaxAlignmentBits);
    Output *counterpart = binary->kind() == BinaryKind::Sub && OnlyCounts(user.node()->output(0))
                              ? ConvertedPointer(other)
                              : nullptr;
    if (counterpart && user.index() == 0)
      solver_.AddDifference(pointer, VariableOf(*counterpart));
    return counterpart != nullptr;
  };
  AllUsers(node.output(0), [&](const Input &user) {
    if (!isHarmless(user))
      solver_.AddCopy(Outside, {pointer});
    return true;
  });
}

void Constraints::AddPartialWrite(Pointer address, uint64_t size) {
  if (size * 8 >= module_.layout().PointerBits(0))
    return;
  solver_.AddLoad(Outside, address, size);
  solver_.AddStore(address, size, {Outside});
}

void Constraints::AddAccess(Node &node) {
  const Pointer address = PointerOf(node.operand(0));
  if (Is<LifetimeOperation>(&node)) {
    AddEffects(&node).accesses = {
        {{address.variable, Offsets::Any()}, ByteRange::ToEnd, /*writes=*/true}};
    return;
  }
  const bool isStore = Is<StoreNonVolatileOperation>(&node);
  Output &value = isStore ? StoreOperation::StoredValueInput(node).origin() : node.output(0);
  const Pointer contents = PointerOf(value);
  const bool isMixed = contents.variable != Nothing && HoldsPointer(value.type());
  const DataLayout &layout = module_.layout();
  ForEachLeaf(value.type(), address.shift, layout,
              [&](const Type &leaf, Offsets at, uint64_t size) {
                const Pointer part = isMixed && !HoldsPointer(leaf) ? Pointer{Outside} : contents;
                if (!isStore)
                  return solver_.AddLoad(part.variable, {address.variable, at}, size);
                solver_.AddStore({address.variable, at}, size, part);
                AddPartialWrite({address.variable, at}, size);
              });
  AddEffects(&node).accesses = {
      {address, layout.StoreSize(value.type()).value_or(ByteRange::ToEnd), isStore}};
}

void Constraints::LeakOperands(const Node &node) {
  for (const Symbol *symbol : SymbolsNamedBy(node.operation()))
    solver_.Escape(symbol->index);
  for (const Input &input : node.inputs()) {
    if (HoldsPointer(input.type()))
      solver_.AddCopy(Outside, PointerOf(input.origin()));
  }
}

void Constraints::AddOpaque(const Node &node) {
  LeakOperands(node);
  for (Output &output : node.outputs()) {
    if (HoldsPointer(output.type()))
      solver_.AddCopy(VariableOf(output), {Outside});
  }
}

} // namespace jlm::llvm::points_to
