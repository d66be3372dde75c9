#include "transforms/memory/SplitAllocas.hpp"

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Control.hpp"
#include "transforms/cleanup/DeadNodes.hpp"
#include "transforms/cleanup/InvariantValues.hpp"
#include "transforms/memory/SliceNotes.hpp"
#include "transforms/memory/SplitAccesses.hpp"
#include "transforms/memory/Temporaries.hpp"
#include "transforms/support/ValueTracker.hpp"

namespace jlm::transforms {
namespace {

using Access = AllocaUses::Access;
using Variable = rvsdg::StructuredBuilder::Variable;

/// An alloca that holds the address of another frees that one for the next round.
constexpr size_t MaxRounds = 6;

/// Replaces the loads and stores of some allocas by reads and writes of variables.
class Promoter {
public:
  explicit Promoter(PassContext &context)
      : layout_(context.module.layout()), tracker_(context.body()), builder_(tracker_.builder()),
        debug_(context.module, context.body()) {
    builder_.onJoin = [this](Variable variable, Output &join) { debug_.NoteJoin(variable, join); };
  }

  bool empty() const { return objects_.empty(); }

  void Add(const Node &alloca, const AllocaUses &uses, std::vector<Slice> slices) {
    Object &object = objects_.emplace_back(std::move(slices));
    for (const Slice &slice : object.slices) {
      object.variables.push_back(builder_.Declare(*slice.type));
      builder_.Write(object.variables.back(), UndefOperation(*slice.type));
      debug_.Declare(object.variables.back(), alloca, slice);
    }
    for (const Access &access : uses.accesses)
      Schedule(access, object);
    for (Node *marker : uses.markers)
      Schedule({marker, 0, 0, nullptr}, object);
  }

  void Run() { tracker_.Run(); }

private:
  struct Object {
    std::vector<Slice> slices;
    std::vector<Variable> variables = {};

    Variable VariableOf(const Slice &slice) const { return variables[&slice - slices.data()]; }
  };

  void Schedule(const Access &access, const Object &object) {
    tracker_.At(*access.node, [this, access, &object] { Replace(access, object); });
  }

  void Replace(const Access &access, const Object &object) {
    Node &node = *access.node;
    if (const auto *marker = As<LifetimeOperation>(&node)) {
      for (const Slice &slice : object.slices) {
        if (marker->event() == LifetimeOperation::Event::Start)
          builder_.Write(object.VariableOf(slice), UndefOperation(*slice.type));
        else
          builder_.Forget(object.VariableOf(slice));
      }
    } else if (Is<LoadNonVolatileOperation>(&node)) {
      LoadOperation::LoadedValueOutput(node).ReplaceWith(Read(access, object));
    } else {
      Write(access, object, StoreOperation::StoredValueInput(node).origin());
    }
    BypassAndRemove(node);
  }

  Output &Read(const Access &access, const Object &object) {
    const std::span<const Slice> parts = SlicesIn(object.slices, access);
    if (parts.size() == 1)
      return Reinterpret(builder_.Read(object.VariableOf(parts[0])), *access.type);
    const auto *vector = As<VectorType>(*access.type);
    Output *whole = vector ? &builder_.Constant(rvsdg::PoisonOperation(*vector)) : nullptr;
    for (const Slice &part : parts) {
      Output &value = builder_.Read(object.VariableOf(part));
      if (vector) {
        Output &lane = LaneOf(part, access);
        whole = &CreateValue(lane.region(), InsertElementOperation(*vector, lane.type()),
                             {whole, &Reinterpret(value, vector->element()), &lane});
        continue;
      }
      Output &shift = ShiftOf(part, access);
      Output &wide = CastOperation::Create(CastKind::ZExt, Reinterpret(value, BitsOf(part.size)),
                                           shift.type());
      Output &placed = BinaryOperation::Create(BinaryKind::Shl, wide, shift);
      whole = whole ? &BinaryOperation::Create(BinaryKind::Or, placed, *whole) : &placed;
    }
    return Reinterpret(*whole, *access.type);
  }

  void Write(const Access &access, const Object &object, Output &whole) {
    const std::span<const Slice> parts = SlicesIn(object.slices, access);
    for (const Slice &part : parts) {
      Output *value = &whole;
      if (parts.size() > 1 && Is<VectorType>(whole.type())) {
        Output &lane = LaneOf(part, access);
        value = &CreateValue(lane.region(), ExtractElementOperation(whole.type(), lane.type()),
                             {&whole, &lane});
      } else if (parts.size() > 1) {
        Output &shift = ShiftOf(part, access);
        value = &CastOperation::Create(
            CastKind::Trunc,
            BinaryOperation::Create(BinaryKind::LShr, Reinterpret(whole, shift.type()), shift),
            BitsOf(part.size));
      }
      value = &Reinterpret(*value, *part.type);
      builder_.Write(object.VariableOf(part), *value);
      debug_.NoteWrite(object.VariableOf(part), *value, *access.node);
    }
  }

  static const Type &BitsOf(uint64_t size) { return *IntegerType::Create(size * 8); }

  Output &LaneOf(const Slice &part, const Access &access) {
    return IntegerConstantOperation::Create(builder_.region(),
                                            APInt(32, (part.offset - access.offset) / part.size));
  }

  /// Where the part's bits lie in the access, read as one integer.
  Output &ShiftOf(const Slice &part, const Access &access) {
    const uint64_t before = part.offset - access.offset;
    const uint64_t bytes = layout_.IsBigEndian() ? access.size - before - part.size : before;
    return IntegerConstantOperation::Create(builder_.region(), APInt(access.size * 8, bytes * 8));
  }

  const DataLayout &layout_;
  ValueTracker tracker_;
  rvsdg::StructuredBuilder &builder_;
  SliceNotes debug_;
  std::deque<Object> objects_;
};

std::vector<Node *> UsedAllocas(const Region &body) {
  std::vector<Node *> allocas;
  for (Node &node : body.nodes()) {
    if (Is<AllocaOperation>(&node) && AllocaOperation::Address(node).HasUsers())
      allocas.push_back(&node);
  }
  return allocas;
}

/// Takes apart one kind of access that stands in the way of the alloca's promotion, if any does.
bool SplitAccessesOnce(PassContext &context, const Node &alloca) {
  const auto uses = AllocaUses::Of(alloca);
  if (!uses)
    return false;
  bool changed = false;
  const auto mayChange = [&](const Node *node) {
    const bool may = !node->IsRemoved() && context.changes.TryChange();
    changed = changed || may;
    return may;
  };
  for (Node *access : uses->selectedAccesses) {
    if (mayChange(access))
      SplitSelectedAccess(*access);
  }
  for (const Access &access : uses->accesses) {
    if (access.type && IsSmallAggregate(*access.type, context.module.layout()) &&
        mayChange(access.node))
      SplitAggregateAccess(*access.node);
  }
  const auto isBlockWrite = [](const Access &access) { return !access.type; };
  const auto slices = changed || std::ranges::none_of(uses->accesses, isBlockWrite)
                          ? std::nullopt
                          : SlicesOf(alloca, *uses);
  for (const Access &access : uses->accesses) {
    if (slices && isBlockWrite(access) && mayChange(access.node))
      SplitBlockWrite(*access.node, SlicesIn(*slices, access), access.offset);
  }
  return changed;
}

bool PromoteAllocas(PassContext &context, const std::vector<Node *> &allocas) {
  Promoter promoter(context);
  for (const Node *alloca : allocas) {
    const auto uses = AllocaUses::Of(*alloca);
    if (!uses || !uses->selectedAccesses.empty() ||
        !std::ranges::all_of(uses->accesses, &Access::type) ||
        (uses->accesses.empty() && uses->markers.empty()))
      continue;
    if (auto slices = SlicesOf(*alloca, *uses); slices && context.changes.TryChange()) {
      context.Remark(uses->accesses.empty() ? *alloca : *uses->accesses.back().node,
                     "turned a local object into values");
      promoter.Add(*alloca, *uses, std::move(*slices));
    }
  }
  if (!promoter.empty())
    promoter.Run();
  return !promoter.empty();
}

} // namespace

void SplitAllocas(PassContext &context) {
  for (size_t round = 0; round < MaxRounds; ++round) {
    const std::vector<Node *> allocas = UsedAllocas(context.body());
    for (const Node *alloca : allocas) {
      while (SplitAccessesOnce(context, *alloca)) {
      }
    }
    if (allocas.empty() || !PromoteAllocas(context, allocas))
      break;
    // An address that was in memory now passes ports, and looks as if it escaped until they go.
    RedirectInvariantValues(context.body(), context.log["invariant-values"]);
    EliminateDeadNodes(context.body(), context.log["dead-nodes"]);
  }
  for (const Node *alloca : UsedAllocas(context.body()))
    ShortenTemporary(context, *alloca);
}

} // namespace jlm::transforms
