#pragma once

#include "llvm-backend/ValueMap.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::backend {

/// Turns notes into debug records. It runs after all code has been emitted, and changes none.
class DebugExporter {
public:
  DebugExporter(const rvsdg::Arena &arena, const Outline &outline, const ThreadedFlow &flow,
                ValueMap &values)
      : arena_(arena), outline_(outline), flow_(flow), values_(values) {}

  /// Says that the start of a block, a note in it, or its end is at the present end of `emitted`.
  void MarkStart(Vertex block, ir::BasicBlock &emitted) { Mark(Event::Start, block, emitted); }
  void MarkNote(const rvsdg::Note &note, Vertex block, ir::BasicBlock &emitted) {
    Mark(Event::Note, block, emitted, &note);
  }
  void MarkEnd(Vertex block, ir::BasicBlock &emitted) { Mark(Event::End, block, emitted); }

  void Emit();

private:
  enum class Event : uint8_t { Start, Note, End };

  struct Place {
    Event event;
    Vertex block;
    ir::BasicBlock *emitted;
    /// Null at the start of `emitted`.
    ir::Instruction *previous;
    const rvsdg::Note *note;
  };

  /// Finds the value of one of a note's operands, or null.
  using Resolver = ir::function_ref<ir::Value *(Output &)>;

  void Mark(Event event, Vertex block, ir::BasicBlock &emitted, const rvsdg::Note *note = nullptr);
  void EmitSkippedNotes(const ThreadedFlow::Edge &edge, const Place &place, bool knowsValues);
  void Insert(const rvsdg::Note &note, const Place &place, Resolver resolve);

  const rvsdg::Arena &arena_;
  const Outline &outline_;
  const ThreadedFlow &flow_;
  ValueMap &values_;
  std::vector<Place> places_;
  /// Declarations and labels stand once, though threading may put them on several edges.
  ir::DenseSet<const rvsdg::Note *> emittedOnce_;
  /// The variables that were made unknown at the current place.
  ir::DenseSet<std::tuple<Handle, Handle, Handle>> killed_;
};

} // namespace jlm::backend
