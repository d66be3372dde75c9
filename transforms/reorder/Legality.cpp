#include "transforms/reorder/Legality.hpp"

#include "jlm/llvm/ir/DataLayout.hpp"

#include <llvm/ADT/Sequence.h>

namespace jlm::transforms {
namespace {

using enum Step::Kind;
using Storage = Arrangement::Storage;

/// Of one statement, whatever pragmas ask for.
constexpr uint64_t MaxCopies = 64;

/// Stops counting past `MaxCopies`.
uint64_t NumCopies(const Arrangement::Loops &loops) {
  uint64_t numCopies = 1;
  for (const Step *loop : loops)
    numCopies = std::min(numCopies * (loop->kind == Jammed ? loop->width : 1), MaxCopies + 1);
  return numCopies;
}

/// Whether the loops go through each point of the statement once.
bool Covers(const Coordinates &statement, const Arrangement::Loops &loops) {
  DepthSet tiled = 0;
  DepthSet finished = 0;
  for (const Step *loop : loops) {
    if (Has(loop->kind == Tiles ? tiled | finished : finished, loop->axis))
      return false;
    (loop->kind == Tiles ? tiled : finished) |= DepthSet{1} << loop->axis;
  }
  return finished == FirstDepths(statement.axes.size()) && (tiled & ~finished) == 0;
}

/// Whether the panel is filled for each of the statement's tiles, and with no element that the
/// statement would not read.
bool IsFilledRightly(const Arrangement &arrangement, StatementId id,
                     const Arrangement::Panel &panel) {
  const std::span<const Step *const> outer = std::span(panel.loops).first(panel.loops.size() - 2);
  const auto isExact = [](const Polynomial &constraint) {
    return ::llvm::all_of(::llvm::seq(MaxNestDepth), [&](size_t axis) {
      return std::abs(SlopeOf(constraint, AxisOf(axis))) <= 1;
    });
  };
  const Coordinates &own = arrangement.frame().of[id];
  const auto numFixed = std::ranges::count(panel.loops, Points, &Step::kind);
  return panel.rows->kind == Tiles && panel.columns->kind == Tiles && NumCopies(panel.loops) == 1 &&
         std::ranges::mismatch(outer, arrangement.LoopsAround(id)).in1 == outer.end() &&
         numFixed + 1 == std::ssize(own.axes) && std::ranges::all_of(own.domain, isExact);
}

bool IsKept(const Precedence &precedence, const Arrangement &arrangement) {
  const auto &[kind, source, sink, distances, dependence] = precedence;
  bool isInLaterCopy = false;
  for (const Step *loop : arrangement.LoopsAround(std::array{source, sink})) {
    if (loop->axis >= distances.size() || distances[loop->axis].least < 0)
      return false;
    // Otherwise the two may be in one tile or group.
    const bool isLater = distances[loop->axis].least > 0;
    if (isLater && loop->kind == Points)
      return true;
    isInLaterCopy = isInLaterCopy || (isLater && loop->kind == Jammed);
  }
  return !arrangement.IsBefore(sink, source) ||
         (isInLaterCopy && arrangement.AreInOneRow(source, sink));
}

/// The stack that the arrays take; more than the limit if a temporary has no room at all.
uint64_t BufferBytes(const Arrangement &arrangement) {
  const Statements &statements = arrangement.frame().statements;
  const DataLayout &layout = LayoutOf(statements.nest.region());
  uint64_t total = 0;
  for (const auto &[id, temporary] : ::llvm::enumerate(statements.temporaries)) {
    const auto &[kind, tiles, jammed] = arrangement.StorageOf(id);
    if (kind == Storage::Kind::None)
      return MaxBufferBytes + 1;
    if (kind == Storage::Kind::Buffer)
      total += NumCopies(jammed) * NumPointsIn(tiles) * layout.Stride(*temporary.type).value();
  }
  for (StatementId id = 0; id < statements.all.size(); ++id) {
    if (const Arrangement::Panel *panel = arrangement.PanelOf(id)) {
      for (const NestAccess *access : panel->accesses)
        total += NumPointsIn(std::array{panel->rows, panel->columns}) * PanelStrideOf(*access);
    }
  }
  return total;
}

/// Whether the iterations of the loop write the same value of a temporary.
bool SharesValue(const Arrangement &arrangement, const Step &loop) {
  const Frame &frame = arrangement.frame();
  return ::llvm::any_of(::llvm::enumerate(frame.statements.temporaries), [&](const auto &entry) {
    const auto &[id, temporary] = entry;
    const auto isInside = [&](StatementId user) { return arrangement.IsIn(user, loop); };
    if (std::ranges::none_of(temporary.writers, isInside))
      return false;
    const Storage &storage = arrangement.StorageOf(id);
    const bool hasPlaceForEach = storage.kind == Storage::Kind::Home ||
                                 std::ranges::count(storage.tiles, loop.axis, &Step::axis) > 0;
    return loop.axis >= frame.temporaryDepths[id] ||
           !(hasPlaceForEach || std::ranges::all_of(temporary.statements, isInside));
  });
}

/// Each thread has its own `errno`.
bool OrdersIterations(const Arrangement &arrangement, const Precedence &precedence,
                      const Step &loop) {
  return precedence.kind != Precedence::Kind::Errno && arrangement.IsCarriedBy(precedence, loop);
}

/// Within one iteration of `outer`, by how much the coordinate of the loop exceeds that of `outer`
/// at the source and at the sink. It leaves out those that vary.
::llvm::SmallVector<int64_t, 2> FixedOffsets(const Frame &frame, const Precedence &precedence,
                                             const Step &outer, const Step &loop) {
  const auto &source = frame.of[precedence.source].axes;
  const auto &sink = frame.of[precedence.sink].axes;
  IterationPairs pairs = precedence.dependence->pairs;
  pairs.Limit(source[outer.axis].position, sink[outer.axis].position, distance::Same);
  ::llvm::SmallVector<int64_t, 2> offsets;
  const auto add = [&](std::optional<Interval> distance, int64_t sign) {
    if (distance && distance->least == distance->most)
      offsets.push_back(sign * distance->least);
  };
  add(pairs.DistanceOf(source[loop.axis].position, sink[outer.axis].position), -1);
  add(pairs.DistanceOf(source[outer.axis].position, sink[loop.axis].position), 1);
  return offsets;
}

/// One of those that all of the loop's precedences have.
std::optional<int64_t> CommonOffset(const Arrangement &arrangement, const Step &outer,
                                    const Step &loop) {
  ::llvm::SmallVector<int64_t, 2> common;
  for (const Precedence &precedence : arrangement.frame().precedences) {
    if (!OrdersIterations(arrangement, precedence, loop))
      continue;
    if (!precedence.dependence)
      return std::nullopt;
    const auto own = FixedOffsets(arrangement.frame(), precedence, outer, loop);
    if (common.empty())
      common = own;
    ::llvm::erase_if(common, [&](int64_t offset) { return !::llvm::is_contained(own, offset); });
    if (common.empty())
      return std::nullopt;
  }
  return common.empty() ? std::nullopt : std::optional(common[0]);
}

} // namespace

std::optional<std::string_view> WhyIllegal(const Arrangement &arrangement) {
  const Frame &frame = arrangement.frame();
  for (StatementId id = 0; id < frame.of.size(); ++id) {
    const Arrangement::Panel *panel = arrangement.PanelOf(id);
    if (!Covers(frame.of[id], arrangement.LoopsAround(id)) ||
        (panel && !IsFilledRightly(arrangement, id, *panel)))
      return "the bounds of the loops do not allow it";
    if (NumCopies(arrangement.LoopsAround(id)) > MaxCopies)
      return "it would grow too large";
  }
  for (const Precedence &precedence : frame.precedences) {
    if (!IsKept(precedence, arrangement))
      return precedence.dependence ? "it would reverse a dependence through memory"
                                   : "it would change the order in which a value is computed";
  }
  if (BufferBytes(arrangement) >
      (frame.statements.bufferHome == BufferHome::None ? 0 : MaxBufferBytes))
    return "too many values would be alive at once";
  return std::nullopt;
}

std::optional<std::string_view> WhyNotIndependent(const Arrangement &arrangement,
                                                  const Step &loop) {
  if (SharesValue(arrangement, loop))
    return "an iteration takes a value from the one before";
  const auto isCarried = [&](const Precedence &precedence) {
    return OrdersIterations(arrangement, precedence, loop);
  };
  if (std::ranges::any_of(arrangement.frame().precedences, isCarried))
    return "an iteration depends on an earlier one through memory";
  return std::nullopt;
}

std::optional<Polynomial> PivotOf(const Arrangement &arrangement, const Step &loop) {
  if (loop.kind != Points || SharesValue(arrangement, loop))
    return std::nullopt;
  for (const Step *outer : arrangement.LoopsAround(loop)) {
    if (const auto offset =
            outer->kind == Points ? CommonOffset(arrangement, *outer, loop) : std::nullopt)
      return Polynomial::Of(AxisOf(outer->axis)) + *offset;
  }
  return std::nullopt;
}

bool FormsWavefront(const Arrangement &arrangement, const Step &loop) {
  // That the two are legal as tiles shows that no precedence goes backwards along either. The
  // calls that set `errno` all have precedences, so at most one tile of a diagonal holds any.
  return loop.kind == Tiles && loop.body.size() == 1 && loop.body[0].kind == Tiles &&
         !SharesValue(arrangement, loop) && !SharesValue(arrangement, loop.body[0]);
}

} // namespace jlm::transforms
