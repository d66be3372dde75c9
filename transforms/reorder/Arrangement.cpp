#include "transforms/reorder/Arrangement.hpp"

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/States.hpp"

#include <bit>

namespace jlm::transforms {
namespace {

using enum Step::Kind;

constexpr size_t MaxBufferRank = 2;

bool FitsMemory(const Type &type) {
  return Is<IntegerType>(type) || Is<FloatType>(type) || Is<PointerType>(type);
}

} // namespace

Arrangement::Arrangement(const Frame &frame, const Schedule &schedule)
    : frame_(frame), places_(frame.of.size()) {
  Place place{{}, 0, 0};
  Visit(schedule, place);
  for (TemporaryId id = 0; id < frame.temporaryDepths.size(); ++id)
    storage_.push_back(FindStorage(id));
}

void Arrangement::Visit(const Schedule &steps, Place &place) {
  const auto onLoop = [&](const Step &loop) {
    place.loops.push_back(&loop);
    Visit(loop.body, place);
    place.loops.pop_back();
  };
  ForEachPart(steps, onLoop, [&](std::span<const Step> row) {
    ++place.row;
    for (const Step &step : row) {
      ++place.rank;
      if (step.kind == Pack)
        AddPanel(step.id, place.loops);
      else
        places_[step.id] = place;
    }
  });
}

std::span<const Step *const> Arrangement::LoopsAround(std::span<const StatementId> ids) const {
  std::span<const Step *const> shared = LoopsAround(ids[0]);
  for (const StatementId id : ids.subspan(1))
    shared = {shared.begin(), std::ranges::mismatch(shared, LoopsAround(id)).in1};
  return shared;
}

std::span<const Step *const> Arrangement::LoopsAround(const Step &loop) const {
  const Step *inner = &loop;
  while (inner->IsLoop())
    inner = &inner->body.back();
  const Loops &loops = LoopsAround(inner->id);
  return {loops.begin(), std::ranges::find(loops, &loop)};
}

bool Arrangement::IsWithin(const Precedence &precedence, const Step &loop) const {
  for (const Step *shared : LoopsAround(std::array{precedence.source, precedence.sink})) {
    if (shared == &loop)
      return true;
    if (shared->kind == Points && shared->axis < precedence.distances.size() &&
        !precedence.distances[shared->axis].Contains(0))
      return false;
  }
  return false;
}

bool Arrangement::IsCarriedBy(const Precedence &precedence, const Step &loop) const {
  return (loop.axis >= precedence.distances.size() || !precedence.distances[loop.axis].IsZero()) &&
         IsWithin(precedence, loop);
}

Arrangement::Storage Arrangement::FindStorage(TemporaryId id) const {
  const Temporary &temporary = frame_.statements.temporaries[id];
  const size_t depth = frame_.temporaryDepths[id];
  Storage storage{Storage::Kind::Variable};
  // The axes along which several of its values are alive. A pinned one follows from the others.
  DepthSet open = FirstDepths(depth) & ~frame_.of[temporary.statements[0]].pinned;
  Loops tiles;
  for (const Step *loop : LoopsAround(temporary.statements)) {
    // Its values live across that loop, so those further in do not part them.
    if (loop->axis >= depth)
      break;
    if (loop->kind == Tiles)
      tiles.push_back(loop);
    else
      open &= ~(DepthSet{1} << loop->axis);
    if (loop->kind == Jammed)
      storage.jammed.push_back(loop);
  }
  if (open == 0)
    return storage;
  ::llvm::erase_if(tiles, [&](const Step *loop) { return !Has(open, loop->axis); });
  std::ranges::sort(tiles, {}, &Step::axis);
  if (std::cmp_equal(tiles.size(), std::popcount(open)) && tiles.size() <= MaxBufferRank &&
      FitsMemory(*temporary.type))
    return {Storage::Kind::Buffer, tiles, storage.jammed};
  return {temporary.home ? Storage::Kind::Home : Storage::Kind::None};
}

const Arrangement::Panel *Arrangement::PanelOf(StatementId id) const {
  const auto found = panels_.find(id);
  return found == panels_.end() ? nullptr : &found->second;
}

/// The step stands in loops over the points of two tiles.
void Arrangement::AddPanel(StatementId id, const Loops &loops) {
  const auto tilesOf = [&](const Step *points) {
    return *std::ranges::find(loops, points->axis, &Step::axis);
  };
  Panel panel{loops, tilesOf(loops[loops.size() - 2]), tilesOf(loops.back()), {}};
  DepthSet free = FirstDepths(MaxNestDepth);
  for (const Step *loop : loops)
    free &= loop->kind == Points ? ~(DepthSet{1} << loop->axis) : free;
  panel.accesses = PackableAccesses(
      frame_, id, DepthSet{1} << panel.rows->axis | DepthSet{1} << panel.columns->axis, free);
  panels_.emplace(id, std::move(panel));
}

::llvm::SmallVector<const NestAccess *, 2> PackableAccesses(const Frame &frame, StatementId id,
                                                            DepthSet both, DepthSet free) {
  ::llvm::SmallVector<const NestAccess *, 2> packable;
  for (const NestAccess *access : frame.statements.all[id].accesses) {
    if (!access->isStore && !access->isConditional && access->IsAffine() &&
        !frame.statements.IsDependent(*access) && NumMemoryStateInputs(*access->node) > 0 &&
        FitsMemory(AccessedType(*access->node)) &&
        (AxesOf(frame, id, *access) & (both | free)) == both)
      packable.push_back(access);
  }
  return packable;
}

uint64_t NumPointsIn(std::span<const Step *const> tiles) {
  uint64_t product = 1;
  for (const Step *each : tiles)
    product *= each->width;
  return product;
}

uint64_t PanelStrideOf(const NestAccess &access) {
  return LayoutOf(access.node->region()).Stride(AccessedType(*access.node)).value();
}

DepthSet AxesOf(const Frame &frame, StatementId id, const AffineValue &access) {
  if (!access.base)
    return FirstDepths(frame.of[id].axes.size());
  return AxesIn(frame.of[id].InAxes(access.offset)) |
         (access.row ? AxesOf(frame, id, *access.row) : 0);
}

} // namespace jlm::transforms
