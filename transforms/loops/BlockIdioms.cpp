#include "transforms/loops/BlockIdioms.hpp"

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Preheader.hpp"
#include "transforms/support/RepeatedByte.hpp"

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
    const auto target = size ? SweepOf(*store_, *size) : std::nullopt;
    if (!target)
      return;
    const auto source =
        load_ && value.node() == load_ && value.OnlyUser() ? SweepOf(*load_, *size) : std::nullopt;
    const bool isCopy = source && !MayOverlap(*source, *target);
    if ((load_ ? !isCopy : !IsRepeatedByte(value)) || !context_.changes.TryChange())
      return;

    context_.Remark(theta_, load_ ? "turned a loop into memcpy" : "turned a loop into memset");

    Output &count = loop.MakeTripCount(*IntegerType::Create(64));
    Output &length = BinaryOperation::Create(
        BinaryKind::Mul, count, IntegerConstantOperation::Create(count.region(), APInt(64, *size)));
    CurrentStates states{&io_->origin(), &memory_->origin()};
    Output &start = target->MakeStart(theta_.region());
    CreateBlockWrite(context_.module, start,
                     isCopy ? source->MakeStart(theta_.region()) : ByteOf(value), length, states)
        .annotations.location = store_->annotations.location;
    memory_->SetOrigin(*states.memory);
    BypassAndRemove(*store_);
  }

private:
  /// There must be one store, perhaps one load, and nothing else with a state.
  bool FindEffects() {
    for (Node &node : theta_.body().nodes()) {
      if (const SimpleNode *simple = As<SimpleNode>(&node); simple && simple->operation().IsPure())
        continue;
      Node *&slot = Is<StoreNonVolatileOperation>(&node) ? store_ : load_;
      if (!IsPlainLoadOrStore(&node) || std::exchange(slot, &node))
        return false;
    }
    for (Input &input : theta_.inputs()) {
      Input *&slot = Is<IOStateType>(input.type()) ? io_ : memory_;
      if (input.type().IsState() && std::exchange(slot, &input))
        return false;
    }
    return store_ && io_ && memory_;
  }

  /// The address of an access that goes on to the next bytes in each iteration.
  std::optional<Recurrence> SweepOf(const Node &access, uint64_t size) const {
    auto address = Recurrence::Of(access.operand(0), theta_);
    const auto step = address ? address->ConstantStep() : std::nullopt;
    return step && *step == size ? address : std::nullopt;
  }

  bool MayOverlap(const Recurrence &source, const Recurrence &target) const {
    const auto objectOf = [](const Recurrence &address) {
      return Location{Address(*address.base()), std::nullopt};
    };
    return objectOf(source).MayOverlap(objectOf(target)) &&
           AliasQuery(*load_, {Address(load_->operand(0)), std::nullopt})
               .Within(theta_.region())
               .MayBeReplacedBy(*store_);
  }

  bool IsRepeatedByte(Output &value) const {
    return RepeatedByteOf(*store_) ||
           (value.type() == *IntegerType::Create(8) && preheader_.Outside(value));
  }

  Output &ByteOf(Output &value) const {
    const auto byte = RepeatedByteOf(*store_);
    return byte ? IntegerConstantOperation::Create(theta_.region(), APInt(8, *byte))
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
