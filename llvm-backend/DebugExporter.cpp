#include "llvm-backend/DebugExporter.hpp"

#include "jlm/llvm/ir/Module.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>

namespace jlm::backend {
namespace {

using Kind = DebugRecord::Kind;

bool NamesRemovedSymbol(const Output &value) {
  const rvsdg::SimpleOperation *constant = ConstantOperationOf(value);
  return constant && std::ranges::any_of(SymbolsNamedBy(*constant), &Symbol::isRemoved);
}

const DebugRecord &RecordOf(const rvsdg::Note &note) {
  return *static_cast<const DebugRecord *>(note.subject);
}

bool TellsValue(const DebugRecord &record) {
  return record.kind == Kind::Value || record.kind == Kind::Assign;
}

ir::DbgRecord *MakeRecord(const DebugRecord &record, const ir::DILocation *location,
                          ir::ArrayRef<ir::ValueAsMetadata *> operands) {
  using LocationType = ir::DbgVariableRecord::LocationType;
  if (record.kind == Kind::Label)
    return new ir::DbgLabelRecord(FromHandle<ir::DILabel>(record.variable), location);
  auto *variable = FromHandle<ir::DILocalVariable>(record.variable);
  auto *expression = FromHandle<ir::DIExpression>(record.expression);
  const auto values = operands.drop_back(record.kind == Kind::Assign ? 1 : 0);
  ir::Metadata *value =
      record.hasArgumentList
          ? static_cast<ir::Metadata *>(ir::DIArgList::get(variable->getContext(), values))
          : values[0];
  if (record.kind == Kind::Assign)
    return new ir::DbgVariableRecord(
        value, variable, expression, FromHandle<ir::DIAssignID>(record.assignId), operands.back(),
        FromHandle<ir::DIExpression>(record.addressExpression), location);
  LocationType type = LocationType::Value;
  if (record.kind != Kind::Value)
    type = record.kind == Kind::Declare ? LocationType::Declare : LocationType::DeclareValue;
  return new ir::DbgVariableRecord(value, variable, expression, location, type);
}

} // namespace

void DebugExporter::Mark(Event event, Vertex block, ir::BasicBlock &emitted,
                         const rvsdg::Note *note) {
  if (!arena_.HasNotes())
    return;
  ir::Instruction *last =
      emitted.empty() || isa<ir::PHINode>(emitted.back()) ? nullptr : &emitted.back();
  places_.push_back({event, block, &emitted, last, note});
}

/// The notes of a block that an edge skips go to whichever end of the edge is the edge's alone. If
/// neither is, their variables become unknown.
void DebugExporter::Emit() {
  for (const Place &place : places_) {
    const ThreadedFlow::Block &block = flow_.blocks()[place.block];
    if (place.event == Event::Note) {
      Insert(*place.note, place, [&](Output &value) { return values_.Peek(value, place.block); });
    } else if (place.event == Event::End && block.successors.size() == 1) {
      EmitSkippedNotes(flow_.edge(block.successors[0]), place, true);
    } else if (place.event == Event::Start) {
      killed_.clear();
      for (const ThreadedFlow::EdgeId id : block.incoming) {
        if (flow_.blocks()[flow_.edge(id).source].successors.size() > 1)
          EmitSkippedNotes(flow_.edge(id), place, block.incoming.size() == 1);
      }
    }
  }
}

void DebugExporter::EmitSkippedNotes(const ThreadedFlow::Edge &edge, const Place &place,
                                     bool knowsValues) {
  for (size_t length = 1; length < edge.path.size(); ++length) {
    for (const Outline::Item &item : outline_.blocks()[edge.path[length - 1]->target].items) {
      const DebugRecord &record = RecordOf(*item.note);
      if (knowsValues || !TellsValue(record)) {
        Insert(*item.note, place, [&](Output &value) { return values_.Peek(value, edge, length); });
        continue;
      }
      const Handle frame = FromHandle<ir::DILocation>(item.note->location)->getInlinedAt();
      if (!killed_.insert({record.variable, record.expression, frame}).second)
        continue;
      rvsdg::Note unknown = *item.note;
      unknown.isStale = true;
      Insert(unknown, place, nullptr);
    }
  }
}

void DebugExporter::Insert(const rvsdg::Note &note, const Place &place, Resolver resolve) {
  const DebugRecord &record = RecordOf(note);
  if (!TellsValue(record) && (note.isStale || !emittedOnce_.insert(&note).second))
    return;
  const ir::BasicBlock::iterator position = place.previous
                                                ? std::next(place.previous->getIterator())
                                                : place.emitted->getFirstInsertionPt();

  ir::SmallVector<ir::ValueAsMetadata *> operands;
  for (const auto [constant, output] : ir::zip(record.constants, note.values)) {
    ir::Value *value = note.isStale ? nullptr : FromHandle<ir::Value>(constant);
    if (output && !note.isStale) {
      Output &latest = arena_.LatestVersionOf(*output);
      value = NamesRemovedSymbol(latest) ? nullptr : resolve(latest);
    }
    const auto *instruction = ir::dyn_cast_or_null<ir::Instruction>(value);
    if (instruction && TellsValue(record) && instruction->getParent() == place.emitted &&
        !instruction->comesBefore(&*position))
      value = nullptr;
    if (!value && !TellsValue(record))
      return;
    if (!value)
      value = ir::PoisonValue::get(ir::PointerType::getUnqual(place.emitted->getContext()));
    operands.push_back(ir::ValueAsMetadata::get(value));
  }
  // Through the instruction, so that it goes after the records that are already there.
  place.emitted->insertDbgRecordBefore(
      MakeRecord(record, FromHandle<ir::DILocation>(note.location), operands),
      position->getIterator());
}

} // namespace jlm::backend
