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

namespace jlm::transforms {
namespace {

/// What every common ABI gives without realigning the stack.
constexpr size_t BufferAlignment = 16;

/// Whether the row's memory makes the access, rather than a copy of its node.
bool IsSlot(const NestAccess &access) {
  return access.IsAffine() && NumMemoryStateInputs(*access.node) > 0;
}

} // namespace

/// Copies the nodes of one statement, for one of its copies.
class StatementEmitter::Evaluator final : rvsdg::Copier {
public:
  Evaluator(StatementEmitter &emitter, const Copy &copy)
      : emitter_(emitter), nest_(emitter.statements_.nest), memory_(emitter.memory_), copy_(copy) {}

  Output &Evaluate(Output &value) {
    Output &origin = nest_.OriginOf(value);
    if (!nest_.Contains(origin) || ConstantOperationOf(origin))
      return emitter_.counters_.Here(origin);
    if (const auto temporary = emitter_.statements_.TemporaryOf(origin))
      return emitter_.Read(*temporary, copy_);
    if (const AffineValue *induction = nest_.InductionOf(origin)) {
      Stream stream(nest_, *induction);
      stream.start = stream.StartOf(copy_);
      return CastOperation::Create(CastKind::Trunc, emitter_.counters_.ValueOf(stream),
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
      memory_.Store(emitter_.SlotFor(*access, copy_),
                    Evaluate(StoreOperation::StoredValueInput(node).origin()));
    else
      Substitute(LoadOperation::LoadedValueOutput(node),
                 memory_.Load(emitter_.SlotFor(*access, copy_)));
  }

  using Copier::operator[];

private:
  void CopyWhole(Node &node) {
    const NestAccess *access = nest_.AccessOf(node);
    for (const Input &input : node.inputs()) {
      if (access && access->IsAffine() && input.index() == 0)
        Substitute(input.origin(), memory_.AddressOf(emitter_.SlotFor(*access, copy_), region()));
      else if (!input.type().IsState())
        Substitute(input.origin(), Evaluate(input.origin()));
    }
    for (const NestAccess &inner : nest_.accesses()) {
      if (inner.isConditional && IsSlot(inner) && IsInside(*inner.node, node))
        memory_.Release(emitter_.SlotFor(inner, copy_));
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
    return owner == &outer || (As<rvsdg::GammaOperation>(owner) && IsInside(*owner, outer));
  }

  Region &region() const { return emitter_.builder_.region(); }

  Outputs CopySimple(SimpleNode &node, Region &target, const Outputs &operands) override {
    Outputs adapted = operands;
    if (const NestAccess *access = nest_.AccessOf(node);
        access && access->isConditional && access->IsAffine())
      adapted[0] = &memory_.AddressOf(emitter_.SlotFor(*access, copy_), target);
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
  Copy copy_;
};

StatementEmitter::StatementEmitter(const Statements &statements, const Placement &placement,
                                   rvsdg::StructuredBuilder &builder, Counters &counters,
                                   RowMemory &memory)
    : statements_(statements), builder_(builder), counters_(counters), memory_(memory),
      buffers_(statements.bufferHome, memory.io_state(), memory.state()) {
  for (const Temporary &temporary : statements.temporaries)
    tiles_.push_back(placement.TilesToBuffer(temporary));
}

void StatementEmitter::Emit(const Statement &statement, const Copy &copy) {
  Evaluator evaluator(*this, copy);
  if (statement.node) {
    evaluator.Run(*statement.node);
    for (const Output &output : statement.node->outputs()) {
      if (const auto temporary = statements_.TemporaryOf(output))
        Write(*temporary, copy, evaluator[output]);
    }
    return;
  }
  Output &value = evaluator.Evaluate(*statement.value);
  // In another order, a partial result may overflow.
  if (statement.isReduction)
    value.node()->annotations.flags &=
        ~(flag::NoSignedWrap | flag::NoUnsignedWrap | flag::Disjoint);
  Write(statement.target, copy, value);
}

Output &StatementEmitter::Evaluate(Output &value) {
  return Evaluator(*this, {}).Evaluate(value);
}

void StatementEmitter::AddSlots(StatementId id, const Copy &copy, std::vector<Slot> &slots) {
  for (const NestAccess *access : statements_.all[id].accesses) {
    if (IsSlot(*access))
      slots.push_back(SlotFor(*access, copy));
  }
  for (TemporaryId temporary = 0; temporary < tiles_.size(); ++temporary) {
    if (tiles_[temporary] &&
        std::ranges::count(statements_.temporaries[temporary].statements, id) > 0)
      slots.push_back(SlotFor(temporary, copy));
  }
}

Output &StatementEmitter::Read(TemporaryId temporary, const Copy &copy) {
  return tiles_[temporary] ? memory_.Load(SlotFor(temporary, copy))
                           : builder_.Read(VariableFor(temporary, copy));
}

void StatementEmitter::Write(TemporaryId temporary, const Copy &copy, Output &value) {
  if (tiles_[temporary])
    memory_.Store(SlotFor(temporary, copy), value);
  else
    builder_.Write(VariableFor(temporary, copy), value);
}

StatementEmitter::Key StatementEmitter::KeyOf(TemporaryId temporary, const Copy &copy) const {
  Copy own = Within(FirstDepths(statements_.temporaries[temporary].depth), copy);
  if (tiles_[temporary])
    own[tiles_[temporary]->depth] = 0;
  return {temporary, own};
}

rvsdg::StructuredBuilder::Variable StatementEmitter::VariableFor(TemporaryId temporary,
                                                                 const Copy &copy) {
  const auto [entry, isNew] = variables_.try_emplace(KeyOf(temporary, copy));
  if (isNew)
    entry->second = builder_.Declare(*statements_.temporaries[temporary].type);
  return entry->second;
}

Slot StatementEmitter::SlotFor(TemporaryId temporary, const Copy &copy) {
  const Type &type = *statements_.temporaries[temporary].type;
  const Step &tiles = *tiles_[temporary];
  const DataLayout &layout = LayoutOf(builder_.region());
  const size_t alignment = layout.AlignmentOf(type);
  Output *&buffer = addresses_[KeyOf(temporary, copy)];
  if (!buffer) {
    const Polynomial tripCount = statements_.nest.loops()[tiles.id].repeats.value() + 1;
    Output *needed =
        statements_.DepthsOf(tripCount) == 0 ? &counters_.Invariant(tripCount) : nullptr;
    buffer =
        &buffers_.Add(type.shared(), needed, tiles.width, std::max(alignment, BufferAlignment));
  }
  Stream stream(statements_.nest, {buffer, 0});
  stream.strides[tiles.depth] = static_cast<int64_t>(layout.Stride(type).value());
  stream.start = stream.StartOf(copy);
  return {stream, &type, alignment, nullptr, copy, tiles.depth};
}

Slot StatementEmitter::SlotFor(const NestAccess &access, const Copy &copy) const {
  Stream stream(statements_.nest, access);
  stream.start = stream.StartOf(copy);
  return {stream, &AccessedType(*access.node), AlignmentOf(*access.node), &access, copy};
}

} // namespace jlm::transforms
