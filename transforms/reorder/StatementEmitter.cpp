#include "transforms/reorder/StatementEmitter.hpp"

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Copy.hpp"
#include "transforms/reorder/References.hpp"

namespace jlm::transforms {
namespace {

using Storage = Arrangement::Storage;

/// Whether the row's memory makes the access, rather than a copy of its node.
bool IsSlot(const NestAccess &access) {
  return access.IsAffine() && NumMemoryStateInputs(*access.node) > 0;
}

/// The one among them that runs on several threads, or null.
const Step *ParallelLoopAround(std::span<const Step *const> loops) {
  const auto found = std::ranges::find_if(
      loops, [](const Step *loop) { return loop->threads != Step::Threads::One; });
  return found == loops.end() ? nullptr : *found;
}

/// The number of the current point within the tiles, row by row.
Polynomial IndexIn(std::span<const Step *const> tiles) {
  Polynomial index;
  for (const Step *each : tiles)
    index = index * each->width + Polynomial::Of(AxisOf(each->axis)) -
            Polynomial::Of(TileOf(each->axis));
  return index;
}

Slot SlotInArray(Output &array, const Type &element, const Polynomial &index, const Copy &copy) {
  const DataLayout &layout = LayoutOf(array.region());
  const Polynomial offset = index * static_cast<int64_t>(layout.Stride(element).value());
  return {{&array, InCopy(offset, copy)},
          &element,
          std::min<size_t>(layout.AlignmentOf(element), MinBufferAlignment),
          nullptr,
          copy};
}

} // namespace

/// Copies the nodes of one statement, for one of its copies.
class StatementEmitter::Evaluator final : rvsdg::Copier {
public:
  Evaluator(StatementEmitter &emitter, StatementId id, const Copy &copy)
      : emitter_(emitter), nest_(emitter.statements_.nest), memory_(emitter.memory_), id_(id),
        copy_(copy) {}

  Output &Evaluate(Output &value) {
    Output &origin = nest_.OriginOf(value);
    if (!nest_.Contains(origin) || ConstantOperationOf(origin))
      return emitter_.counters_.Here(origin);
    if (const auto temporary = emitter_.statements_.TemporaryOf(origin))
      return emitter_.Read(*temporary, id_, copy_);
    if (const AffineValue *induction = nest_.InductionOf(origin)) {
      const Stream stream = Stream::Of(*induction, emitter_.frame_.of[id_], copy_);
      return CastOperation::Create(CastKind::Trunc, memory_.ValueOf(stream, induction->row),
                                   origin.type());
    }
    // A store of another type may end the life of what it reads.
    if (nest_.AccessOf(*origin.node()) && nest_.IsInvariant(origin))
      return emitter_.counters_.Hoisted(origin);
    if (!Find(origin))
      Run(*origin.node());
    return (*this)[origin];
  }

  void Run(Node &node) {
    const NestAccess *access = nest_.AccessOf(node);
    if (!access || !IsSlot(*access))
      CopyWhole(node);
    else if (access->isStore)
      memory_.Store(emitter_.SlotOf(*access, id_, copy_),
                    Evaluate(StoreOperation::StoredValueInput(node).origin()));
    else
      Substitute(LoadOperation::LoadedValueOutput(node),
                 memory_.Load(emitter_.SlotOf(*access, id_, copy_)));
  }

  using Copier::operator[];

private:
  void CopyWhole(Node &node) {
    const NestAccess *access = nest_.AccessOf(node);
    for (const Input &input : node.inputs()) {
      if (access && access->IsAffine() && input.index() == 0)
        Substitute(input.origin(),
                   memory_.AddressOf(emitter_.SlotOf(*access, id_, copy_), region()));
      else if (!input.type().IsState())
        Substitute(input.origin(), Evaluate(input.origin()));
    }
    for (const NestAccess &inner : nest_.accesses()) {
      if (inner.isConditional && inner.IsAffine() && IsInside(*inner.node, node))
        memory_.Release(emitter_.SlotOf(inner, id_, copy_));
    }
    for (const Input &input : node.inputs()) {
      if (input.type().IsState())
        Substitute(input.origin(),
                   Is<IOStateType>(input.type()) ? memory_.io_state() : memory_.state());
    }
    CopyNode(node, region());
    for (const Output &output : node.outputs()) {
      if (Is<MemoryStateType>(output.type()))
        memory_.SetState((*this)[output]);
    }
  }

  static bool IsInside(const Node &inner, const Node &outer) {
    const Node *owner = inner.region().owner();
    return owner && (owner == &outer || IsInside(*owner, outer));
  }

  /// In an opaque loop, the address is copied with the rest.
  bool IsInArmOfStatement(const NestAccess &access) const {
    const Node *owner = access.node->region().owner();
    while (Is<rvsdg::GammaNode>(owner))
      owner = owner->region().owner();
    return access.isConditional && nest_.IdOf(owner);
  }

  Region &region() const { return emitter_.builder_.region(); }

  Outputs CopySimple(SimpleNode &node, Region &target, const Outputs &operands) override {
    Outputs adapted = operands;
    if (const NestAccess *access = nest_.AccessOf(node);
        access && access->IsAffine() && IsInArmOfStatement(*access))
      adapted[0] = &memory_.AddressOf(emitter_.SlotOf(*access, id_, copy_), target);
    return Copier::CopySimple(node, target, adapted);
  }

  rvsdg::Annotations Adapt(const rvsdg::Annotations &annotations) override {
    Module &module = ModuleOf(region());
    return ForDuplicate(annotations, module);
  }

  /// The iterations no longer run in the order of the source.
  bool Adapt(rvsdg::Note & /*copy*/) override { return false; }

  StatementEmitter &emitter_;
  const Nest &nest_;
  RowMemory &memory_;
  StatementId id_;
  Copy copy_;
};

StatementEmitter::StatementEmitter(const Arrangement &arrangement,
                                   rvsdg::StructuredBuilder &builder, Counters &counters,
                                   RowMemory &memory)
    : arrangement_(arrangement), frame_(arrangement.frame()), statements_(frame_.statements),
      builder_(builder), counters_(counters), memory_(memory) {}

void StatementEmitter::WithStorage(const Step *parallelLoop, ::llvm::function_ref<void()> fill) {
  Buffers buffers(statements_.bufferHome, memory_.io_state());
  for (const auto &[id, temporary] : ::llvm::enumerate(statements_.temporaries)) {
    if (ParallelLoopAround(arrangement_.LoopsAround(temporary.statements)) == parallelLoop)
      AddStorage(id, buffers);
  }
  for (StatementId id = 0; id < statements_.all.size(); ++id) {
    const Arrangement::Panel *panel = arrangement_.PanelOf(id);
    if (!panel || ParallelLoopAround(panel->loops) != parallelLoop)
      continue;
    for (const NestAccess *access : panel->accesses)
      panels_[{id, access}] =
          &AddBuffer(AccessedType(*access->node), std::array{panel->rows, panel->columns}, buffers);
  }
  fill();
  Output *state = &memory_.state();
  buffers.Release(state);
  memory_.SetState(*state);
}

void StatementEmitter::AddStorage(TemporaryId temporary, Buffers &buffers) {
  const Type &type = *statements_.temporaries[temporary].type;
  const auto &[kind, tiles, jammed] = arrangement_.StorageOf(temporary);
  std::vector<Copy> copies(1);
  for (const Step *loop : jammed)
    copies = Multiplied(copies, loop->axis, loop->width);
  for (const Copy &copy : copies) {
    if (kind == Storage::Kind::Buffer) {
      buffers_[{temporary, copy}] = &AddBuffer(type, tiles, buffers);
    } else if (kind == Storage::Kind::Variable) {
      // Behind a guard, a read would seem to take the value of an earlier iteration.
      builder_.Forget(variables_[{temporary, copy}] = builder_.Declare(type));
    }
  }
}

Output &StatementEmitter::AddBuffer(const Type &element, std::span<const Step *const> tiles,
                                    Buffers &buffers) {
  // It needs no more rows than the whole range has, unless a skew or a pin stretches that.
  const auto most = static_cast<int64_t>(NumPointsIn(tiles));
  const Polynomial numRows = MostTrips(statements_.nest, tiles[0]->id);
  const Polynomial needed =
      frame_.isOfSource ? numRows * static_cast<int64_t>(NumPointsIn(tiles.subspan(1))) : most;
  Output *count = &counters_.Constant(std::min(most, needed.AsConstant().value_or(most)));
  if (!needed.AsConstant())
    count = &counters_.Extremum(Relation::Ult, count, counters_.ValueOf(needed));
  Output *state = &memory_.state();
  Output &address = buffers.Add(element, *count, most, state);
  memory_.SetState(*state);
  return address;
}

void StatementEmitter::Emit(const Step &step, const Copy &copy) {
  if (step.kind == Step::Kind::Pack) {
    for (const NestAccess *access : arrangement_.PanelOf(step.id)->accesses)
      memory_.Store(SlotOf(*access, step.id, copy),
                    memory_.Load(SlotInSource(*access, step.id, copy)));
    return;
  }
  const Statement &statement = statements_.all[step.id];
  Evaluator evaluator(*this, step.id, copy);
  if (statement.node) {
    evaluator.Run(*statement.node);
    for (const Output &output : statement.node->outputs()) {
      if (const auto temporary = statements_.TemporaryOf(output))
        Write(*temporary, step.id, copy, evaluator[output]);
    }
    return;
  }
  Output &value = evaluator.Evaluate(*statement.value);
  // In another order, a partial result may overflow.
  if (statement.isReduction)
    value.node()->annotations.flags &=
        ~(flag::NoSignedWrap | flag::NoUnsignedWrap | flag::Disjoint);
  Write(statement.target, step.id, copy, value);
}

void StatementEmitter::AddSlots(const Step &step, const Copy &copy, std::vector<Slot> &slots) {
  if (step.kind == Step::Kind::Pack) {
    for (const NestAccess *access : arrangement_.PanelOf(step.id)->accesses)
      slots.insert(slots.end(),
                   {SlotInSource(*access, step.id, copy), SlotOf(*access, step.id, copy)});
    return;
  }
  for (const NestAccess *access : statements_.all[step.id].accesses) {
    if (IsSlot(*access))
      slots.push_back(SlotOf(*access, step.id, copy));
  }
  for (const auto &[id, temporary] : ::llvm::enumerate(statements_.temporaries)) {
    if (!::llvm::is_contained(temporary.statements, step.id))
      continue;
    if (const auto slot = SlotOfTemporary(id, step.id, copy))
      slots.push_back(*slot);
  }
}

Output &StatementEmitter::Evaluate(Output &value) {
  // A result has no iteration numbers, so the coordinates of any statement will do.
  return Evaluator(*this, 0, {}).Evaluate(value);
}

Output &StatementEmitter::Read(TemporaryId temporary, StatementId user, const Copy &copy) {
  const auto slot = SlotOfTemporary(temporary, user, copy);
  return slot ? memory_.Load(*slot) : builder_.Read(variables_.at(KeyOf(temporary, copy)));
}

void StatementEmitter::Write(TemporaryId temporary, StatementId user, const Copy &copy,
                             Output &value) {
  if (const auto slot = SlotOfTemporary(temporary, user, copy))
    memory_.Store(*slot, value);
  else
    builder_.Write(variables_.at(KeyOf(temporary, copy)), value);
}

StatementEmitter::Key StatementEmitter::KeyOf(TemporaryId temporary, const Copy &copy) const {
  Copy own{};
  for (const Step *loop : arrangement_.StorageOf(temporary).jammed)
    own[loop->axis] = copy[loop->axis];
  return {temporary, own};
}

std::optional<Slot> StatementEmitter::SlotOfTemporary(TemporaryId temporary, StatementId user,
                                                      const Copy &copy) const {
  const Storage &storage = arrangement_.StorageOf(temporary);
  if (storage.kind == Storage::Kind::Home)
    return SlotInSource(*statements_.temporaries[temporary].home, user, copy);
  if (storage.kind != Storage::Kind::Buffer)
    return std::nullopt;
  return SlotInArray(*buffers_.at(KeyOf(temporary, copy)), *statements_.temporaries[temporary].type,
                     IndexIn(storage.tiles), copy);
}

Slot StatementEmitter::SlotOf(const NestAccess &access, StatementId user, const Copy &copy) const {
  if (!arrangement_.IsPacked(user, access))
    return SlotInSource(access, user, copy);
  const Arrangement::Panel &panel = *arrangement_.PanelOf(user);
  return SlotInArray(*panels_.lookup({user, &access}), AccessedType(*access.node),
                     IndexIn(std::array{panel.rows, panel.columns}), copy);
}

Slot StatementEmitter::SlotInSource(const NestAccess &access, StatementId user,
                                    const Copy &copy) const {
  return {Stream::Of(access, frame_.of[user], copy), &AccessedType(*access.node),
          AlignmentOf(*access.node), &access, copy};
}

} // namespace jlm::transforms
