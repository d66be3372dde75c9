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
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Preheader.hpp"
#include "transforms/support/RepeatedByte.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// Each is compared with each other one.
constexpr size_t MaxFields = 16;

/// One write of an iteration: a store, or a `memcpy` or `memset` of a constant size.
struct Field {
  Node *writer;
  Output *target;
  uint64_t size;
  /// For a copy, what reads the bytes, and from where.
  Node *reader = nullptr;
  Output *source = nullptr;
  /// For a fill, either a constant or an `i8` from outside the loop.
  std::optional<uint8_t> constantByte = std::nullopt;
  Output *byte = nullptr;
  /// In bytes from the lowest field, once that is known.
  int64_t offset = 0;
};

class BlockLoop {
public:
  BlockLoop(PassContext &context, ThetaNode &theta)
      : context_(context), theta_(theta), preheader_(theta) {}

  void Replace(const CountedLoop &loop) {
    if (!FindFields() || !FieldsMakeRecord())
      return;
    const Field &first = fields_[0];
    const bool mayOverlap = first.source && MayOverlap();
    if ((mayOverlap && !ReadsAhead()) || !context_.changes.TryChange())
      return;
    context_.Remark(theta_, "turned a loop into ",
                    mayOverlap     ? "memmove"
                    : first.source ? "memcpy"
                                   : "memset");

    Region &region = theta_.region();
    Output &count = loop.MakeTripCount(*IntegerType::Create(64));
    Output &length = BinaryOperation::Create(
        BinaryKind::Mul, count,
        IntegerConstantOperation::Create(region, APInt(64, std::abs(step_))));
    const auto lowest = [&](Output &address) -> Output & {
      const Recurrence sweep = Recurrence::Of(address, theta_).value();
      return step_ > 0 ? sweep.MakeStart(region) : sweep.MakeAt(loop.MakeRepeatCount());
    };
    Output &target = lowest(*first.target);
    Output &source =
        first.source ? lowest(*first.source)
        : first.byte
            ? RouteTo(region, *first.byte)
            : IntegerConstantOperation::Create(region, APInt(8, first.constantByte.value()));
    Input &memory = preheader_.OnlyMemoryState().value().input;
    CurrentStates states{preheader_.io_state(), &memory.origin()};
    const auto create = mayOverlap ? CreateBlockMove : CreateBlockWrite;
    create(context_.module, target, source, length, states).annotations.location =
        first.writer->annotations.location;
    memory.SetOrigin(*states.memory);
    for (const Field &field : fields_)
      BypassAndRemove(*field.writer);
  }

private:
  /// Whether the loop has no other effects than these writes, and the loads that only feed them.
  bool FindFields() {
    size_t numLoads = 0;
    for (Node &node : theta_.body().nodes()) {
      if (const SimpleNode *simple = As<SimpleNode>(&node); simple && simple->operation().IsPure())
        continue;
      if (Is<LoadNonVolatileOperation>(&node)) {
        ++numLoads;
        continue;
      }
      const auto field = fields_.size() < MaxFields ? FieldOf(node) : std::nullopt;
      if (!field)
        return false;
      fields_.push_back(*field);
    }
    const auto isLoaded = [](const Field &field) {
      return Is<LoadNonVolatileOperation>(field.reader);
    };
    return !fields_.empty() && std::cmp_equal(numLoads, std::ranges::count_if(fields_, isLoaded)) &&
           preheader_.OnlyMemoryState() && preheader_.io_state();
  }

  std::optional<Field> FieldOf(Node &node) const {
    if (const auto block = BlockWrite::Of(&node)) {
      const Field field{&node, &block->target.origin(), block->size};
      if (block->IsFill())
        return WithByte(field, block->source.origin());
      return Field{&node, field.target, field.size, &node, &block->source.origin()};
    }
    if (!Is<StoreNonVolatileOperation>(&node))
      return std::nullopt;
    Output &value = StoreOperation::StoredValueInput(node).origin();
    const auto size = context_.module.layout().StoreSize(value.type());
    if (!size)
      return std::nullopt;
    Field field{.writer = &node,
                .target = &node.operand(0),
                .size = *size,
                .constantByte = RepeatedByteOf(node)};
    if (field.constantByte)
      return field;
    if (!Is<LoadNonVolatileOperation>(value.node()) || !value.OnlyUser())
      return WithByte(field, value);
    field.reader = value.node();
    field.source = &value.node()->operand(0);
    return field;
  }

  std::optional<Field> WithByte(Field field, Output &value) const {
    if (value.type() != *IntegerType::Create(8))
      return std::nullopt;
    if (const APInt *constant = IntegerValueOf(value))
      field.constantByte = constant->getZExtValue();
    else
      field.byte = preheader_.Outside(value);
    return field.constantByte || field.byte ? std::optional(field) : std::nullopt;
  }

  /// Whether the fields lie side by side and are all written alike, and each iteration goes on to
  /// the next such record. Sorts them by address.
  bool FieldsMakeRecord() {
    const Field some = fields_[0];
    for (Field &field : fields_) {
      const auto offset = Recurrence::Difference(*field.target, *some.target, theta_);
      if (!offset || field.constantByte != some.constantByte || field.byte != some.byte ||
          (some.source && Recurrence::Difference(*field.source, *some.source, theta_) != offset))
        return false;
      field.offset = *offset;
    }
    std::ranges::sort(fields_, {}, &Field::offset);
    uint64_t size = 0;
    for (const Field &field : fields_) {
      if (std::cmp_not_equal(field.offset - fields_[0].offset, size))
        return false;
      size += field.size;
    }
    step_ = StepOf(*some.target);
    return step_ != 0 && std::cmp_equal(std::abs(step_), size) &&
           (!some.source || StepOf(*some.source) == step_);
  }

  /// 0 unless it is a constant.
  int64_t StepOf(Output &address) const {
    const auto sweep = Recurrence::Of(address, theta_);
    const auto step = sweep ? sweep->ConstantStep() : std::nullopt;
    return step && step->isSignedIntN(32) ? step->getSExtValue() : 0;
  }

  bool MayOverlap() const {
    const auto objectOf = [&](Output &address) {
      return Location{Address(*Recurrence::Of(address, theta_).value().base()), std::nullopt};
    };
    if (!objectOf(*fields_[0].source).MayOverlap(objectOf(*fields_[0].target)))
      return false;
    return std::ranges::any_of(fields_, [&](const Field &read) {
      AliasQuery query(*read.reader, {Address(*read.source), std::nullopt});
      query.Within(theta_.region());
      return std::ranges::any_of(fields_, [&](const Field &written) {
        return !IsPlainLoadOrStore(written.writer) || query.MayBeReplacedBy(*written.writer);
      });
    });
  }

  /// Whether each record is read before an iteration overwrites any of it.
  bool ReadsAhead() const {
    const auto distance = Recurrence::Difference(*fields_[0].source, *fields_[0].target, theta_);
    return distance && (step_ > 0 ? *distance >= step_ : *distance <= step_);
  }

  PassContext &context_;
  ThetaNode &theta_;
  Preheader preheader_;
  std::vector<Field> fields_;
  /// The bytes from one iteration's record to that of the next.
  int64_t step_ = 0;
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
