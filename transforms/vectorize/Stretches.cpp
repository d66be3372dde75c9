#include "transforms/vectorize/Stretches.hpp"

#include "transforms/vectorize/Estimates.hpp"

namespace jlm::transforms::vectors {
namespace {

/// Vectors cost a search one more mispredicted branch, so it tests this many elements without.
constexpr size_t FirstTests = 32;

/// How many iterations from `done` on keep the load in the page of the last byte that it has read.
Recipe &RoomInPage(Draft &draft, const NestAccess &load, Recipe &done, uint32_t pageBytes) {
  const int64_t stride = ConstantStride(load).value();
  // The boundary between what it has read and what it will.
  const AffineValue front{load.base, load.offset - std::min<int64_t>(stride, 0)};
  Recipe *address = &draft.Compute(CastKind::PtrToInt, done.type(), {&draft.Affine(front, &done)});
  if (stride > 0)
    address = &draft.Binary(BinaryKind::Sub, draft.Count(0), *address);
  Recipe &bytes = draft.Binary(BinaryKind::And, *address, draft.Count(pageBytes - 1));
  return draft.Binary(BinaryKind::UDiv, bytes, draft.Count(std::abs(stride)));
}

} // namespace

int64_t FirstStretch(const LoopBody &body, uint32_t lanes) {
  return static_cast<int64_t>(std::max<size_t>(lanes, FirstTests / body.stays().size()));
}

Progress AddStretches(Draft &draft, const Subject &subject, const Progress &start, Recipe &limit,
                      uint32_t lanes, const VectorStage &addVectors) {
  const int64_t first = FirstStretch(subject.body, lanes);
  const double expected = ExpectedTripCount(subject.body.nest(), Root);
  const double asScalars = std::min(expected, static_cast<double>(first + lanes));

  // The estimates within are for all turns together.
  Block &outer = draft.floor();
  auto &turns = draft.AddHere<Loop>(Loop::Estimate{1, 0});
  draft.SetFloor(turns.body());
  const auto carry = [&](std::string_view role, Recipe &entering) {
    return &draft.plan().Add<Join>(turns.joins(), {}, role, Join::OfLoop, Recipes{&entering});
  };
  Progress joins = start;
  joins.Zip(start, [&](Recipe *&join, Recipe &entering) { join = carry("turn", entering); });
  Recipe &stop = *carry("stop", draft.Count(first));

  // Only `done` then takes a register while the vectors run.
  Progress current = joins;
  current.AddInductions(draft, subject);
  Progress stretched = AddScalarLoop(draft, subject, current, {.iterations = asScalars}, &stop);
  Recipe &isPaused = *std::exchange(stretched.isUnfinished, &draft.Constant(BoolType(), 0));
  stretched.done = &stop;
  Recipe *nextStop = nullptr;
  Recipe *hasRoom = nullptr;
  const Progress next = Perhaps(draft, isPaused, 1, stretched, [&](Progress paused) {
    paused.isUnfinished = &draft.Constant(BoolType(), 1);
    Recipe *room = &draft.Binary(BinaryKind::Sub, limit, stop);
    for (const NestAccess *load : subject.exits.overreading())
      room = &draft.Binary(Builtin::UMin, *room,
                           RoomInPage(draft, *load, stop, subject.target.PageBytes()));
    room = &draft.Binary(BinaryKind::And, *room, draft.Count(-int64_t{lanes}));
    Progress after = Perhaps(draft, draft.Compare(Relation::Ne, *room, draft.Count(0)), 1, paused,
                             [&](const Progress &from) {
                               return addVectors(from, draft.Binary(BinaryKind::Add, stop, *room),
                                                 expected - asScalars);
                             });
    after.AddInductions(draft, subject);
    nextStop = &draft.Binary(BinaryKind::Add, *after.done, draft.Count(lanes));
    hasRoom = &draft.Compare(Relation::Ule, *nextStop, limit);
    return after;
  });
  // No code follows the branch, so that the stretch's exits jump straight out.
  const auto unlessEnded = [&](std::string_view role, Recipe *value) {
    return &draft.plan().Add<Join>(*next.done->block, {}, role,
                                   Join::Predecessors{"vector loop", "bypass"},
                                   Recipes{value, &draft.Zero(value->type())});
  };
  stop.operands.push_back(unlessEnded("stop", nextStop));
  turns.operands.push_back(unlessEnded("again", hasRoom));

  draft.SetFloor(outer);
  joins.Zip(next, [&](Recipe *&join, Recipe &repeating) {
    join->operands.push_back(&repeating);
    join = &draft.AddHere<AfterLoop>(*join);
  });
  return joins;
}

} // namespace jlm::transforms::vectors
