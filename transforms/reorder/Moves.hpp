#pragma once

#include "transforms/reorder/Schedule.hpp"

namespace jlm::transforms {

enum class MoveKind : uint8_t { Interchange, Distribute, Fuse, UnrollAndJam, Tile };
constexpr std::array AllMoveKinds = {MoveKind::Interchange, MoveKind::Distribute, MoveKind::Fuse,
                                     MoveKind::UnrollAndJam, MoveKind::Tile};

/// One change to a schedule.
struct Move {
  MoveKind kind;
  /// The loop that it is about.
  LoopId loop;
  /// Of the tiles or the groups; 1 if there are none.
  uint32_t width = 1;
};

struct Proposal {
  Move move;
  Schedule schedule;
};

/// All that one move of a kind can make of the schedule, legal or not, with each of the widths.
///
/// - Interchange makes a loop the innermost around each statement in it. With a width it does so
///   for one tile at a time, which bounds the values that are alive.
/// - Distribute splits a loop between the cycles of dependences.
/// - Fuse joins two loops in a row.
/// - UnrollAndJam runs several iterations of an outer loop through its inner loops together.
/// - Tile runs an outer loop once for each tile of a loop in it.
std::vector<Proposal> Propose(MoveKind kind, const Statements &statements, const Schedule &schedule,
                              std::span<const uint32_t> widths);

} // namespace jlm::transforms
