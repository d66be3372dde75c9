#include "transforms/memory/SplitAccesses.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms {
namespace {

constexpr size_t MaxElementsSplit = 16;

/// Makes accesses one after another, in the place of an old one.
class AccessChain {
public:
  /// `guarded` is the operand by which a barrier held the old access back, if one did.
  AccessChain(Node &old, Output &guarded)
      : old_(old), position_(old), states_(MemoryStatesOf(old)) {
    if (Output *io = AwaitedIOState(guarded))
      ioState_ = &RouteTo(old.region(), *io);
  }

  Output &Load(Output &base, size_t alignment, uint64_t offset, const Type &type) {
    SimpleNode &load = LoadNonVolatileOperation::CreateNode(
        At(base, offset), states_, type.shared(), ::llvm::MinAlign(alignment, offset));
    Continue(load);
    return LoadOperation::LoadedValueOutput(load);
  }

  void Store(Output &base, size_t alignment, uint64_t offset, Output &value) {
    Continue(StoreNonVolatileOperation::CreateNode(At(base, offset), value, states_,
                                                   ::llvm::MinAlign(alignment, offset)));
  }

  /// Replaces the old node; a load by `value`.
  void Finish(Output *value = nullptr) {
    if (value)
      states_.insert(states_.begin(), value);
    rvsdg::ReplaceNode(old_, states_);
  }

private:
  Output &At(Output &base, uint64_t offset) const {
    Output &address = GetElementPtrOperation::CreateOffset(base, static_cast<int64_t>(offset),
                                                           flag::InBounds | flag::NoSignedWrap);
    return ioState_ ? IOBarrierOperation::Create(address, *ioState_) : address;
  }

  void Continue(SimpleNode &access) {
    access.annotations.location = old_.annotations.location;
    for (const Input &state : MemoryStateInputs(access))
      states_[state.index() - (access.ninputs() - states_.size())] = &StateOutputOf(state);
  }

  Node &old_;
  rvsdg::InsertBefore position_;
  Outputs states_;
  Output *ioState_ = nullptr;
};

Output &Repeated(Output &byte, const Slice &slice) {
  const APInt *known = IntegerValueOf(byte);
  if (known && known->isZero())
    return ZeroOperation::Create(byte.region(), *slice.type);
  const APInt ones = APInt::getSplat(slice.size * 8, APInt(8, 1));
  Output &factor = IntegerConstantOperation::Create(byte.region(), ones);
  Output &wide = CastOperation::Create(CastKind::ZExt, byte, factor.type());
  return Reinterpret(BinaryOperation::Create(BinaryKind::Mul, wide, factor), *slice.type);
}

} // namespace

bool IsSmallAggregate(const Type &type, const DataLayout &layout) {
  size_t count = 0;
  return (Is<StructType>(type) || Is<ArrayType>(type)) &&
         ForEachLeaf(type, layout, [&](auto &&...) { return ++count <= MaxElementsSplit; });
}

void SplitAggregateAccess(Node &access) {
  Region &region = access.region();
  Output &address = access.operand(0);
  AccessChain chain(access, address);
  const auto *load = As<LoadNonVolatileOperation>(&access);
  const size_t alignment = AlignmentOf(access);
  Output *whole = load ? &rvsdg::PoisonOperation::Create(region, load->GetLoadedType())
                       : &StoreOperation::StoredValueInput(access).origin();
  ForEachLeaf(whole->type(), LayoutOf(region),
              [&](const ElementPath &path, uint64_t offset, const Type &leaf) {
                if (load)
                  whole = &CreateValue(region, InsertValueOperation(whole->type(), path),
                                       {whole, &chain.Load(address, alignment, offset, leaf)});
                else
                  chain.Store(
                      address, alignment, offset,
                      CreateValue(region, ExtractValueOperation(whole->type(), path), {whole}));
                return true;
              });
  chain.Finish(load ? whole : nullptr);
}

void SplitBlockWrite(Node &call, std::span<const Slice> slices, uint64_t offset) {
  const BlockWrite write = BlockWrite::Of(&call).value();
  AccessChain chain(call, CallOperation::Callee(call));
  // All is read before anything is written, since the two may overlap.
  Outputs values;
  for (const Slice &slice : slices)
    values.push_back(write.IsFill() ? &Repeated(write.source.origin(), slice)
                                    : &chain.Load(write.source.origin(),
                                                  ValueAttributes::Of(write.source).Alignment(),
                                                  slice.offset - offset, *slice.type));
  for (size_t i = 0; i < slices.size(); ++i)
    chain.Store(write.target.origin(), ValueAttributes::Of(write.target).Alignment(),
                slices[i].offset - offset, *values[i]);
  chain.Finish();
}

void SplitSelectedAccess(Node &access) {
  Output &address = access.operand(0);
  const Node &select = *TraceThroughBarriers(address).node();
  Output *io = AwaitedIOState(address);
  const rvsdg::InsertBefore position(access);
  auto &gamma = rvsdg::GammaNode::Create(
      RouteTo(access.region(), SelectOperation::Condition(select)), rvsdg::Selector::IfElse());
  gamma.annotations.location = access.annotations.location;
  for (const Output &output : access.outputs())
    gamma.AddExit(output.type());
  for (Region &arm : gamma.arms()) {
    Outputs operands = access.Operands();
    operands[0] =
        arm.index() == 0 ? &SelectOperation::IfTrue(select) : &SelectOperation::IfFalse(select);
    for (Output *&operand : operands)
      operand = &RouteTo(arm, *operand);
    if (io)
      operands[0] = &IOBarrierOperation::Create(*operands[0], RouteTo(arm, *io));
    SimpleNode &copy = Remake(*As<SimpleNode>(&access), arm, operands);
    for (Output &output : copy.outputs())
      arm.result(output.index()).SetOrigin(output);
  }
  rvsdg::ReplaceNode(access, gamma.Results());
}

Output &Reinterpret(Output &value, const Type &type) {
  if (&value.type() == &type)
    return value;
  const Type &bits = *IntegerType::Create(LayoutOf(value.region()).BitSize(type).value());
  if (Is<PointerType>(value.type()))
    return Reinterpret(CastOperation::Create(CastKind::PtrToInt, value, bits), type);
  // A pointer that was copied as an integer comes back as itself.
  const Node *producer = TraceOrigin(value).node();
  if (const auto *cast = As<CastOperation>(producer);
      cast && cast->kind() == CastKind::PtrToInt && cast->argument(0).get() == &type)
    return RouteTo(value.region(), producer->operand(0));
  if (Is<PointerType>(type))
    return CastOperation::Create(CastKind::IntToPtr, Reinterpret(value, bits), type);
  return CastOperation::Create(CastKind::BitCast, value, type);
}

} // namespace jlm::transforms
