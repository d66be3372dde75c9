#include "transforms/loops/BlockIdioms.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/loops/Evolution.hpp"
#include "transforms/loops/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

class BlockLoop {
public:
  BlockLoop(PassContext &context, ThetaNode &theta)
      : context_(context), theta_(theta), preheader_(theta) {}

  void Replace(const CountedLoop &loop) {
    if (!FindEffects())
      return;
    Output &value = StoreOperation::StoredValueInput(*store_).origin();
    const auto size = context_.module.layout().StoreSize(value.type());
    const Node *target = size ? Sweep(*store_, *size) : nullptr;
    const Node *source = target && load_ && value.node() == load_ && value.OnlyUser()
                             ? Sweep(*load_, *size)
                             : nullptr;
    if (!target || (load_ ? !source || MayOverlap(*source, *target) : !IsRepeatedByte(value)) ||
        !context_.changes.TryChange())
      return;
    context_.Remark(theta_, load_ ? "turned a loop into memcpy" : "turned a loop into memset");

    Output &count = loop.MakeTripCount(*IntegerType::Create(64));
    Output &length = BinaryOperation::Create(
        BinaryKind::Mul, count, IntegerConstantOperation::Create(count.region(), APInt(64, *size)));
    CurrentStates states{&io_->origin(), &memory_->origin()};
    Output &start = FirstAddress(*target);
    CreateBlockWrite(context_.module, start, source ? FirstAddress(*source) : ByteOf(value), length,
                     states)
        .annotations.location = store_->annotations.location;
    memory_->SetOrigin(*states.memory);
    BypassStates(*store_);
    theta_.body().Remove(*store_);
  }

private:
  /// There must be one store, perhaps one load, and nothing else with a state.
  bool FindEffects() {
    for (Node &node : theta_.body().nodes()) {
      if (const SimpleNode *simple = As<SimpleNode>(&node); simple && simple->operation().IsPure())
        continue;
      Node *&slot = Is<StoreNonVolatileOperation>(&node) ? store_ : load_;
      if ((!Is<StoreNonVolatileOperation>(&node) && !Is<LoadNonVolatileOperation>(&node)) ||
          std::exchange(slot, &node))
        return false;
    }
    for (Input &input : theta_.inputs()) {
      Input *&slot = Is<IOStateType>(input.type()) ? io_ : memory_;
      if (input.type().IsState() && std::exchange(slot, &input))
        return false;
    }
    return store_ && io_ && memory_;
  }

  /// The access's `gep`, if that goes through an invariant array one element at a time.
  const Node *Sweep(const Node &access, uint64_t size) const {
    const Node *address = TraceThroughBarriers(access.operand(0)).node();
    const auto *gep = As<GetElementPtrOperation>(address);
    if (!gep || &address->region() != &theta_.body() || address->ninputs() < 2)
      return nullptr;
    const auto counter = LoopCounter::At(address->operand(address->ninputs() - 1));
    const Type *element = &gep->element_type();
    for (size_t i = 0; i + 1 < address->ninputs(); ++i) {
      if (!preheader_.Outside(address->operand(i)) || (i > 0 && !Is<ArrayType>(*element)))
        return nullptr;
      element = i > 0 ? &ElementType(*element, 0) : element;
    }
    const DataLayout &layout = context_.module.layout();
    const bool isDense = counter && counter->step.isOne() && layout.Stride(*element) == size &&
                         counter->step.getBitWidth() == layout.IndexBits(0) &&
                         address->output(0).type() == *PointerType::Create();
    return isDense ? address : nullptr;
  }

  static bool MayOverlap(const Node &a, const Node &b) {
    return Location{Address(a.output(0)), std::nullopt}.MayOverlap(
        {Address(b.output(0)), std::nullopt});
  }

  Output &FirstAddress(const Node &sweep) const {
    Outputs operands = sweep.Operands();
    for (Output *&operand : std::span(operands).first(operands.size() - 1))
      operand = &RouteTo(theta_.region(), *preheader_.Outside(*operand));
    operands.back() = &AsArgument(*operands.back())->entry()->origin();
    return GetElementPtrOperation::Create(As<GetElementPtrOperation>(&sweep)->element_type(),
                                          operands, sweep.annotations.flags);
  }

  /// The bits of a constant that a `memset` could write.
  static std::optional<APInt> BitsOf(Output &value) {
    if (const auto number = FloatValueOf(value))
      return number->bitcastToAPInt();
    if (const APInt *integer = IntegerValueOf(value))
      return *integer;
    return &value.type() == PointerType::Create().get() &&
                   rvsdg::TraceOperation<ZeroOperation>(value)
               ? std::optional(APInt(8, 0))
               : std::nullopt;
  }

  bool IsRepeatedByte(Output &value) const {
    const auto bits = BitsOf(value);
    return bits ? bits->getBitWidth() % 8 == 0 && bits->isSplat(8)
                : value.type() == *IntegerType::Create(8) && preheader_.Outside(value);
  }

  Output &ByteOf(Output &value) const {
    const auto bits = BitsOf(value);
    return bits ? IntegerConstantOperation::Create(theta_.region(), bits->trunc(8))
                : RouteTo(theta_.region(), *preheader_.Outside(value));
  }

  PassContext &context_;
  ThetaNode &theta_;
  Preheader preheader_;
  Node *store_ = nullptr;
  Node *load_ = nullptr;
  Input *io_ = nullptr;
  Input *memory_ = nullptr;
};

} // namespace

void RecognizeBlockIdioms(PassContext &context) {
  if (!context.function->traits.mayCallLibrary)
    return;
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (const auto loop = theta ? CountedLoop::Of(*theta) : std::nullopt;
        loop && loop->HasKnownCount())
      BlockLoop(context, *theta).Replace(*loop);
  });
}

} // namespace jlm::transforms
