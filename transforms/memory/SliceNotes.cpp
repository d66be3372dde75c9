#include "transforms/memory/SliceNotes.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms {

SliceNotes::SliceNotes(Module &module, const Region &body) : module_(module) {
  if (body.arena().HasNotes())
    CollectDeclarations(body);
}

void SliceNotes::CollectDeclarations(const Region &region) {
  const auto collect = [&](const rvsdg::Note &note) {
    const auto *record = static_cast<const DebugRecord *>(note.subject);
    if (record->kind != DebugRecord::Kind::Declare || note.isStale || note.values.size() != 1 ||
        !note.values[0])
      return;
    const Output &address = TraceOrigin(region.arena().LatestVersionOf(*note.values[0]));
    if (!Is<AllocaOperation>(address.node()))
      return;
    // A loop that was unrolled has a declaration in each copy.
    Descriptions &known = declarations_[address.node()];
    const auto isSame = [&](const Description &d) {
      return d.record == record && d.location == note.location;
    };
    if (std::ranges::none_of(known, isSame))
      known.push_back({record, note.location});
  };
  region.notes.ForEach(collect);
  for (Node &node : region.nodes()) {
    node.notes.ForEach(collect);
    if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
      for (const Region &inner : structural->subregions())
        CollectDeclarations(inner);
    }
  }
}

void SliceNotes::Declare(Variable variable, const Node &alloca, const Slice &slice) {
  for (const auto &[record, location] : declarations_.lookup(&alloca)) {
    if (auto part = module_.source().DescribePart(*record, slice.offset, slice.size))
      parts_[variable].push_back({&module_.AddDebugRecord(std::move(*part)), location});
  }
}

std::vector<rvsdg::Note *> SliceNotes::MakeNotes(Variable variable, Output &value) const {
  std::vector<rvsdg::Note *> notes;
  for (const auto &[record, location] : parts_.lookup(variable))
    notes.push_back(
        &rvsdg::Note::Create(value.region().arena(), record, location, Outputs{&value}));
  return notes;
}

void SliceNotes::NoteWrite(Variable variable, Output &value, Node &store) const {
  for (rvsdg::Note *note : MakeNotes(variable, value))
    store.notes.Prepend(*note);
}

void SliceNotes::NoteJoin(Variable variable, Output &join) const {
  for (rvsdg::Note *note : MakeNotes(variable, join))
    (join.node() ? join.node()->notes : join.region().notes).Prepend(*note);
}

} // namespace jlm::transforms
