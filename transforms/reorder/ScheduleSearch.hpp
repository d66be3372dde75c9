#pragma once

#include "transforms/reorder/Estimate.hpp"
#include "transforms/reorder/Moves.hpp"

#include <random>

namespace jlm::transforms {

/// A legal schedule, and how it came from that of the source.
struct NestPlan {
  Schedule schedule;
  std::vector<Move> moves = {};
  Cost cost = 0;
};

/// Chooses the schedule of a nest. It changes nothing.
class ScheduleSearch {
public:
  ScheduleSearch(const Statements &statements, const Target &target);

  /// What the loops' pragmas ask for, as far as it is legal.
  NestPlan Requested();
  /// The fastest that a search with such moves finds; without moves if it gains too little.
  NestPlan Fastest(std::span<const MoveKind> kinds);
  /// Some legal moves, with tiles and groups so small that short loops meet their edges.
  NestPlan Random(std::mt19937_64 &random);

  /// Why no move of that kind was made. Nothing if there was none to consider.
  std::optional<std::string_view> WhyNot(MoveKind kind) const {
    return refusals_[static_cast<size_t>(kind)];
  }

  /// How many schedules it has considered, which is what its time goes to.
  size_t num_proposals() const { return numProposals_; }

private:
  /// The legal plans after one more move, from the fastest. `only` names the loop to move.
  std::vector<NestPlan> Successors(const NestPlan &plan, MoveKind kind,
                                   std::span<const uint32_t> widths,
                                   std::optional<LoopId> only = std::nullopt);
  /// Makes the best move for as long as one gains enough.
  NestPlan Improved(NestPlan plan, std::span<const MoveKind> kinds);
  /// Two loops share the registers, so the best width for one alone may be too much for both.
  void AddSecondJams(std::vector<NestPlan> &plans);
  /// Plans that start with an interchange, which may pay only after further moves.
  std::vector<NestPlan> Interchanged(std::span<const MoveKind> kinds);
  bool IsForbidden(const Move &move) const;

  const Statements &statements_;
  Estimator estimator_;
  NestPlan original_;
  size_t numProposals_ = 0;
  std::array<std::optional<std::string_view>, AllMoveKinds.size()> refusals_;
};

/// Whether a pragma on the loop asks for a move.
bool RequestsMove(const Node &theta);

} // namespace jlm::transforms
