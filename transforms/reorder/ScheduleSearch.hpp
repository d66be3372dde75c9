#pragma once

#include "transforms/reorder/Estimate.hpp"
#include "transforms/reorder/Moves.hpp"

#include <deque>
#include <random>

namespace jlm::transforms {

/// A legal schedule, and how it came from that of the source.
struct NestPlan {
  /// That of its frame.
  const Estimator *estimator;
  /// What further moves start from: before `Separated`, and without threads.
  Schedule draft;
  Schedule schedule = {};
  std::vector<Move> moves = {};
  /// What the estimates in its frame are multiplied by.
  double correction = 1;
  Cost cost = 0;
  /// Why its outermost loop has no threads, if they were wanted.
  std::optional<std::string_view> whyNotParallel = std::nullopt;

  bool HasThreads() const { return !ParallelLoopsIn(schedule).empty(); }
  /// Whether it differs from the source.
  bool IsNew() const { return !moves.empty() || HasThreads(); }
};

/// Chooses the schedule of a nest. It changes nothing.
class ScheduleSearch {
public:
  /// It makes only moves of those kinds, unless a pragma asks.
  ScheduleSearch(const Statements &statements, const Target &target,
                 std::span<const MoveKind> kinds);

  /// What the loops' pragmas ask for, as far as it is legal.
  NestPlan Requested();
  /// The fastest that the search finds; that of the source if it gains too little.
  NestPlan Fastest();
  /// Some legal moves, with tiles and groups so small that short loops meet their edges.
  NestPlan Random(std::mt19937_64 &random);

  /// The least value for all unknown trip counts from which the plan beats the source.
  int64_t BreakEvenSize(const NestPlan &plan) const;
  /// Why no move of that kind was made. Nothing if there was none to consider.
  std::optional<std::string_view> WhyNot(MoveKind kind) const {
    return refusals_[static_cast<size_t>(kind)];
  }

  /// How many schedules it has considered, which is what its time goes to.
  size_t num_proposals() const { return numProposals_; }

private:
  bool May(MoveKind kind) const { return ::llvm::is_contained(kinds_, kind); }
  /// For one thread, the best plan from each way to start.
  std::vector<NestPlan> Finalists();
  /// That of the source if none gains enough.
  const NestPlan &Cheapest(std::span<const NestPlan> plans) const;
  /// For several threads. `serial` is the best for one.
  NestPlan CheapestOnThreads(const NestPlan &serial, std::span<const NestPlan> plans);
  /// The plan with threads, and with tiles for them while it costs less than `limit` on one.
  NestPlan Shared(NestPlan plan, Cost limit);
  /// Makes the plan's schedule from its draft, and estimates that. Gives the reason if it is
  /// illegal.
  std::optional<std::string_view> Finish(NestPlan &plan) const;
  /// The legal plans without moves in all frames that may help, with that of the source first.
  std::vector<NestPlan> Starts();
  NestPlan StartIn(Frame frame);
  /// The legal plans after one more move, from the fastest. `only` names the loop to move.
  std::vector<NestPlan> Successors(const NestPlan &plan, MoveKind kind, const Widths &widths,
                                   std::optional<LoopId> only = std::nullopt);
  Widths WidthsFor(MoveKind kind) const;
  /// Makes the best move for as long as one gains enough.
  NestPlan Improved(NestPlan plan, bool mayInterchange);
  /// Two loops share the registers, so the best width for one alone may be too much for both.
  void AddSecondJams(std::vector<NestPlan> &plans);
  /// Plans that start with an interchange, which may pay only after further moves.
  std::vector<NestPlan> Interchanged(const NestPlan &start);
  bool IsForbidden(const Move &move) const;

  const Statements &statements_;
  const Target &target_;
  std::span<const MoveKind> kinds_;
  std::deque<Frame> frames_;
  std::deque<Estimator> estimators_;
  NestPlan original_;
  size_t numProposals_ = 0;
  std::array<std::optional<std::string_view>, NumMoveKinds> refusals_;
};

/// Whether a pragma on the loop asks for a move.
bool RequestsMove(const Node &theta);

} // namespace jlm::transforms
