#include "transforms/reorder/ScheduleSearch.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "transforms/reorder/Distribution.hpp"
#include "transforms/reorder/Legality.hpp"
#include "transforms/reorder/Skewing.hpp"
#include "transforms/reorder/Threads.hpp"

#include <bit>

namespace jlm::transforms {
namespace {

using enum MoveKind;

/// A move makes more code, and the estimate is rough.
constexpr double MinGainOfMove = 1.07;
/// The nest is then there twice, behind a test.
constexpr double MinGainOfPlan = 1.25;
/// A table of row pointers often has only a few, such as the channels of a sound.
constexpr double MinGainOnRows = 2.5;
/// The sizes may turn out too small for threads.
constexpr double MaxLossOnOneThread = 1.15;
constexpr size_t MaxMoves = 8;
constexpr size_t MaxMovesForThreads = 2;
constexpr size_t NumInterchangesToFollow = 3;
constexpr size_t NumJamsToFollow = 4;

/// So many tiles of rows fit the first cache. Narrower ones cut rows too short for the prefetcher.
constexpr uint32_t RowsInFirstCache = 8;
/// A tile of temporaries must leave room for those of other copies.
constexpr uint32_t MaxBufferedRow = 512;
/// The rows of a panel span at least so many lines of a cache, and it has at most so many vectors.
constexpr uint32_t LinesInPanelRow = 4;
constexpr uint32_t MaxVectorsTogether = 4;
/// No plan is worth its test for less, and none needs more.
constexpr int64_t MinBreakEvenSize = 8;
constexpr int64_t MaxBreakEvenSize = 1 << 20;

constexpr std::string_view DoesNotPay = "it is not expected to pay";

/// Keeps the plans in order of cost.
NestPlan &Insert(std::vector<NestPlan> &plans, NestPlan plan) {
  const auto place = std::ranges::upper_bound(plans, plan.cost, {}, &NestPlan::cost);
  return *plans.insert(place, std::move(plan));
}

/// Whether a plan that costs `serial` on one thread could beat `best` on several.
bool MayGainOn(Cost best, Cost serial) {
  return serial / Estimator::NumThreads * MinGainOfMove < best;
}

void AddThreads(NestPlan &plan) {
  const Arrangement arrangement(plan.estimator->frame(), plan.schedule);
  plan.whyNotParallel = MarkThreads(arrangement, plan.schedule, plan.estimator);
  plan.cost = plan.correction * plan.estimator->Of(arrangement, plan.schedule);
}

bool RequestsDistribution(const Node &theta) {
  return LoopHints::Of(theta).ValueOf(LoopHint::DistributeEnable) == 1;
}

bool RequestsJam(const Node &theta) {
  return LoopHints::Of(theta).Has(LoopHint::UnrollAndJamEnable) ||
         LoopHints::Of(theta).ValueOf(LoopHint::UnrollAndJamCount) > 1;
}

} // namespace

bool RequestsMove(const Node &theta) {
  return RequestsDistribution(theta) || RequestsJam(theta);
}

ScheduleSearch::ScheduleSearch(const Statements &statements, const Target &target,
                               std::span<const MoveKind> kinds)
    : statements_(statements), target_(target), kinds_(kinds),
      original_(StartIn(Frame::OfSource(statements))) {
  original_.schedule = original_.draft;
  original_.cost =
      original_.estimator->Of(Arrangement(frames_[0], original_.schedule), original_.schedule);
}

NestPlan ScheduleSearch::Requested() {
  NestPlan plan = original_;
  const auto make = [&](MoveKind kind, const Widths &widths, LoopId loop) {
    refusals_[static_cast<size_t>(kind)] =
        kind == Distribute ? "it has no parts that could run apart" : "it has no inner loop";
    if (auto plans = Successors(plan, kind, widths, loop); !plans.empty())
      plan = std::move(plans.front());
  };
  for (LoopId id = 0; id < statements_.nest.loops().size(); ++id) {
    const Node &theta = *statements_.nest.loops()[id].theta;
    if (RequestsDistribution(theta))
      make(Distribute, {}, id);
    const auto count = LoopHints::Of(theta).ValueOf(LoopHint::UnrollAndJamCount);
    const Widths asked{{static_cast<uint32_t>(std::min<uint64_t>(count.value_or(1), UINT32_MAX))}};
    if (RequestsJam(theta))
      make(UnrollAndJam, count ? asked : WidthsFor(UnrollAndJam), id);
  }
  if (May(Parallelize))
    AddThreads(plan);
  return plan;
}

NestPlan ScheduleSearch::Fastest() {
  const std::vector<NestPlan> plans = Finalists();
  const NestPlan &serial = Cheapest(plans);
  return May(Parallelize) ? CheapestOnThreads(serial, plans) : serial;
}

std::vector<NestPlan> ScheduleSearch::Finalists() {
  std::vector<NestPlan> finalists;
  for (const NestPlan &start : Starts()) {
    const auto after = [&](MoveKind kind) {
      return May(kind) ? Successors(start, kind, WidthsFor(kind)) : std::vector<NestPlan>();
    };
    finalists.push_back(Improved(start, false));
    const bool isSkewed = !start.moves.empty();
    for (NestPlan &plan :
         May(Interchange) && !isSkewed ? Interchanged(start) : std::vector<NestPlan>())
      finalists.push_back(Improved(std::move(plan), true));
    if (std::vector<NestPlan> plans = after(Block); !plans.empty())
      finalists.push_back(Improved(std::move(plans[0]), false));
    if (std::vector<NestPlan> plans = after(Pack); !plans.empty())
      finalists.push_back(std::move(plans[0]));
  }
  return finalists;
}

const NestPlan &ScheduleSearch::Cheapest(std::span<const NestPlan> plans) const {
  const NestPlan *best = &original_;
  for (const NestPlan &plan : plans) {
    if (plan.cost * (best->IsNew() ? MinGainOfMove : 1) < best->cost && plan.IsNew())
      best = &plan;
  }
  const bool hasRows = std::ranges::any_of(statements_.nest.accesses(), &NestAccess::row);
  const Cost cost = best->cost + original_.estimator->OfRowTests();
  return cost * (hasRows ? MinGainOnRows : MinGainOfPlan) < original_.cost ? *best : original_;
}

NestPlan ScheduleSearch::CheapestOnThreads(const NestPlan &serial,
                                           std::span<const NestPlan> plans) {
  const Cost limit = MaxLossOnOneThread * serial.cost;
  NestPlan best = Shared(serial, limit);
  for (const NestPlan &plan : plans) {
    if (&plan == &serial || plan.cost > limit || !MayGainOn(best.cost, plan.cost))
      continue;
    if (NestPlan other = Shared(plan, limit);
        other.HasThreads() && other.cost * MinGainOfMove < best.cost)
      best = std::move(other);
  }
  const Cost newTests = serial.IsNew() ? 0 : best.estimator->OfRowTests();
  if (best.HasThreads() && (best.cost + newTests) * MinGainOfPlan < serial.cost)
    return best;
  NestPlan refused = serial;
  refused.whyNotParallel = best.whyNotParallel.value_or(DoesNotPay);
  return refused;
}

NestPlan ScheduleSearch::Shared(NestPlan plan, Cost limit) {
  const Cost serial = plan.cost;
  AddThreads(plan);
  for (size_t left = May(Tile) ? MaxMovesForThreads : 0; left > 0 && MayGainOn(plan.cost, serial);
       --left) {
    std::vector<NestPlan> plans = Successors(plan, Parallelize, WidthsFor(Parallelize));
    std::erase_if(plans, [&](const NestPlan &each) { return each.cost > limit; });
    std::ranges::for_each(plans, AddThreads);
    const auto best = std::ranges::min_element(plans, {}, &NestPlan::cost);
    if (best == plans.end() || !best->HasThreads() || best->cost * MinGainOfMove > plan.cost)
      break;
    plan = std::move(*best);
  }
  return plan;
}

NestPlan ScheduleSearch::Random(std::mt19937_64 &random) {
  std::vector<NestPlan> plans = Starts();
  NestPlan plan = std::move(plans[random() % plans.size()]);
  for (size_t left = 2 + random() % MaxMoves; left > 0; --left) {
    // Few schedules can still be packed after another move.
    const MoveKind kind = plan.moves.empty() && random() % 4 == 0
                              ? Pack
                              : SerialMoveKinds[random() % SerialMoveKinds.size()];
    const bool hasWidth =
        kind != Distribute && kind != Fuse && (kind != Interchange || random() % 2);
    const auto tiny = static_cast<uint32_t>(2 + random() % 7);
    plans = Successors(plan, kind,
                       hasWidth ? Widths{.choices = {2, 3, 5},
                                         .row = tiny,
                                         .numVectors = 1 + tiny % 2,
                                         .panelBytes = 32ULL * tiny}
                                : Widths{});
    std::erase_if(plans, [](const NestPlan &each) { return each.cost == Impossible; });
    if (plans.empty())
      continue;
    plan = std::move(plans[random() % plans.size()]);
    if (kind == Pack)
      break;
  }
  if (!May(Parallelize))
    return plan;
  if (plans = Successors(plan, Parallelize, {{2, 5}}); !plans.empty() && random() % 2)
    plan = std::move(plans[random() % plans.size()]);
  plan.whyNotParallel =
      MarkThreads(Arrangement(plan.estimator->frame(), plan.schedule), plan.schedule, nullptr);
  return plan;
}

int64_t ScheduleSearch::BreakEvenSize(const NestPlan &plan) const {
  const Arrangement planned(plan.estimator->frame(), plan.schedule);
  const Arrangement source(frames_[0], original_.schedule);
  // With too little work, the plan runs on one thread.
  Schedule serial = plan.schedule;
  ForEachStep(serial, [](Step &step) { step.threads = Step::Threads::One; });
  const Arrangement alone(planned.frame(), serial);
  const auto gainsAt = [&](int64_t size) {
    const Estimator estimator(planned.frame(), target_, size);
    const Cost onThreads = plan.HasThreads() ? estimator.Of(planned, plan.schedule) : Impossible;
    const Cost cost = (plan.correction * std::min(onThreads, estimator.Of(alone, serial))) +
                      estimator.OfRowTests();
    return cost * MinGainOfMove <=
           Estimator(source.frame(), target_, size).Of(source, original_.schedule);
  };
  int64_t size = MinBreakEvenSize;
  while (size < MaxBreakEvenSize && !gainsAt(size))
    size *= 2;
  return size < MaxBreakEvenSize ? size : MinBreakEvenSize;
}

std::optional<std::string_view> ScheduleSearch::Finish(NestPlan &plan) const {
  const Frame &frame = plan.estimator->frame();
  plan.schedule = Separated(frame, plan.draft);
  const Arrangement arrangement(frame, plan.schedule);
  if (const auto reason = WhyIllegal(arrangement))
    return reason;
  plan.cost = plan.correction * plan.estimator->Of(arrangement, plan.schedule);
  return std::nullopt;
}

NestPlan ScheduleSearch::StartIn(Frame frame) {
  const Frame &kept = frames_.emplace_back(std::move(frame));
  return {&estimators_.emplace_back(kept, target_), kept.start};
}

std::vector<NestPlan> ScheduleSearch::Starts() {
  std::vector<NestPlan> starts;
  const auto add = [&](NestPlan plan) {
    if (!Finish(plan))
      starts.push_back(std::move(plan));
  };
  NestPlan first = original_;
  starts.push_back(Finish(first) ? original_ : first);
  const std::span<const NestLoop> loops = statements_.nest.loops();
  const bool isTriangular = std::ranges::any_of(
      loops, [&](const NestLoop &loop) { return statements_.DepthsOf(*loop.repeats) != 0; });
  const bool maySkew =
      May(Skew) && !IsForbidden({Skew, 0}) && loops.size() > 1 &&
      std::ranges::any_of(statements_.dependences.all, [](const Dependence &dependence) {
        return !dependence.distances.empty() && !dependence.distances[0].IsZero();
      });
  auto aligned = isTriangular || maySkew ? Frame::Aligned(statements_) : std::nullopt;
  if (!aligned)
    return starts;
  for (const auto skew : {SkewedForTiles, SkewedForJam}) {
    if (auto skewed = maySkew ? skew(*aligned) : std::nullopt) {
      NestPlan plan = StartIn(std::move(*skewed));
      plan.moves = {{Skew, 0}};
      refusals_[static_cast<size_t>(Skew)] = DoesNotPay;
      add(std::move(plan));
    }
  }
  if (isTriangular || starts.size() == 1) {
    NestPlan plan = StartIn(std::move(*aligned));
    // It runs much as the source does, so a lower estimate would be an error of the model.
    const Schedule separated = Separated(frames_.back(), plan.draft);
    if (const Arrangement arrangement(frames_.back(), separated); !WhyIllegal(arrangement))
      plan.correction = std::max(original_.cost / plan.estimator->Of(arrangement, separated), 1.0);
    add(std::move(plan));
  }
  return starts;
}

std::vector<NestPlan> ScheduleSearch::Successors(const NestPlan &plan, MoveKind kind,
                                                 const Widths &widths, std::optional<LoopId> only) {
  std::vector<NestPlan> plans;
  auto &refusal = refusals_[static_cast<size_t>(kind)];
  for (auto &[move, draft] : Propose(kind, plan.estimator->frame(), plan.draft, widths)) {
    if (only && move.loop != *only)
      continue;
    numProposals_ += kind == Parallelize ? 0 : 1;
    NestPlan next{plan.estimator, std::move(draft), {}, plan.moves, plan.correction};
    const auto reason = !only && IsForbidden(move) ? "a pragma forbids it" : Finish(next);
    if (only || (plan.moves.empty() && refusal != DoesNotPay))
      refusal = reason.value_or(DoesNotPay);
    if (!reason)
      Insert(plans, std::move(next)).moves.push_back(move);
  }
  return plans;
}

Widths ScheduleSearch::WidthsFor(MoveKind kind) const {
  uint32_t widest = 1;
  for (const NestAccess &access : statements_.nest.accesses())
    widest = std::max(widest, access.isStore ? static_cast<uint32_t>(std::bit_floor(
                                                   std::min<uint64_t>(access.size, 16)))
                                             : 1);
  const uint32_t row = target_.CacheBytes(1) / RowsInFirstCache / widest;
  switch (kind) {
  case Interchange: return {{1, std::min(row, MaxBufferedRow)}};
  case UnrollAndJam: return {{2, 4, 8}};
  case Tile: return {{row}};
  case Block: return {{8, 16, 32, 64}, row};
  case Pack: {
    // A sum for each row and vector, the vectors of the panel, and two more.
    const uint32_t numVectors =
        std::clamp(target_.NumVectorRegisters() / 8, 1U, MaxVectorsTogether);
    const uint32_t rowBytes =
        std::max(numVectors * target_.VectorBits() / 8, LinesInPanelRow * target_.CacheLineBytes());
    return {.choices = {4, 6},
            .row = rowBytes / widest,
            .numVectors = numVectors,
            .panelBytes = std::min<uint64_t>(target_.CacheBytes(1), MaxBufferBytes)};
  }
  case Parallelize: return {{8, 32, 128, 256, row, row * RowsInFirstCache}};
  default: return {};
  }
}

NestPlan ScheduleSearch::Improved(NestPlan plan, bool mayInterchange) {
  while (plan.moves.size() < MaxMoves) {
    std::optional<NestPlan> best;
    for (const MoveKind kind : {Interchange, Distribute, Fuse, UnrollAndJam, Tile}) {
      if (!May(kind) || (kind == Interchange && !mayInterchange))
        continue;
      std::vector<NestPlan> plans = Successors(plan, kind, WidthsFor(kind));
      if (kind == UnrollAndJam)
        AddSecondJams(plans);
      if (!plans.empty() && plans[0].cost < (best ? best->cost : plan.cost / MinGainOfMove))
        best = std::move(plans[0]);
    }
    if (!best)
      break;
    plan = std::move(*best);
  }
  return plan;
}

void ScheduleSearch::AddSecondJams(std::vector<NestPlan> &plans) {
  std::vector<NestPlan> twice;
  for (const NestPlan &once : std::span(plans).first(std::min(plans.size(), NumJamsToFollow))) {
    std::vector<NestPlan> more = Successors(once, UnrollAndJam, WidthsFor(UnrollAndJam));
    if (!more.empty() && more[0].cost * MinGainOfMove < plans[0].cost)
      twice.push_back(std::move(more[0]));
  }
  for (NestPlan &plan : twice)
    Insert(plans, std::move(plan));
}

std::vector<NestPlan> ScheduleSearch::Interchanged(const NestPlan &start) {
  const Widths widths = WidthsFor(Interchange);
  std::vector<NestPlan> plans = Successors(start, Interchange, widths);
  // One part of an outer loop may want it where another does not allow it.
  if (May(Distribute)) {
    for (const NestPlan &distributed : Successors(start, Distribute, {})) {
      const LoopId loop = distributed.moves.back().loop;
      std::vector<NestPlan> more = Successors(distributed, Interchange, widths, loop);
      if (!more.empty() && !IsForbidden(more[0].moves.back()))
        Insert(plans, std::move(more[0]));
    }
  }
  plans.erase(plans.begin() +
                  static_cast<ptrdiff_t>(std::min(plans.size(), NumInterchangesToFollow)),
              plans.end());
  return plans;
}

bool ScheduleSearch::IsForbidden(const Move &move) const {
  const auto forbids = [&](const NestLoop &loop) {
    const LoopHints &hints = LoopHints::Of(*loop.theta);
    // Whoever asks for a loop to be vectorized or unrolled means that loop as it stands.
    if (hints.HasAny({LoopHint::DisableNonForced, LoopHint::VectorizeEnable,
                      LoopHint::VectorizeWidth, LoopHint::UnrollEnable, LoopHint::UnrollFull,
                      LoopHint::UnrollCount}))
      return true;
    if (&loop != &statements_.nest.loops()[move.loop])
      return false;
    if (move.kind == UnrollAndJam)
      return hints.Has(LoopHint::UnrollAndJamDisable) || hints.Has(LoopHint::UnrollDisable) ||
             hints.ValueOf(LoopHint::UnrollAndJamCount) == 1;
    return move.kind == Distribute && hints.ValueOf(LoopHint::DistributeEnable) == 0;
  };
  return std::ranges::any_of(statements_.nest.loops(), forbids);
}

} // namespace jlm::transforms
