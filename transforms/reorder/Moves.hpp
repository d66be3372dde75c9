#pragma once

#include "transforms/reorder/Frame.hpp"

namespace jlm::transforms {

enum class MoveKind : uint8_t {
  Interchange,
  Distribute,
  Fuse,
  UnrollAndJam,
  Tile,
  Block,
  Skew,
  Pack,
  Parallelize
};
/// Those that need no consent.
constexpr std::array SerialMoveKinds = {
    MoveKind::Interchange, MoveKind::Distribute, MoveKind::Fuse, MoveKind::UnrollAndJam,
    MoveKind::Tile,        MoveKind::Block,      MoveKind::Skew, MoveKind::Pack};
constexpr size_t NumMoveKinds = SerialMoveKinds.size() + 1;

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

/// The sizes that a move tries.
struct Widths {
  /// Of tiles, or of the groups that are jammed.
  std::vector<uint32_t> choices = {1};
  /// For `Block` and `Pack`: of the tiles along the axis that vectors run along.
  uint32_t row = 1;
  /// For `Pack`: how many vectors to run together, and the bytes of all panels.
  uint32_t numVectors = 1;
  uint64_t panelBytes = 0;
};

/// All that one move of a kind can make of the schedule, legal or not, with each of the widths.
///
/// - Interchange makes a loop the innermost around each statement in it. With a width it does so
///   for one tile at a time, which bounds the values that are alive.
/// - Distribute splits a loop between the cycles of dependences.
/// - Fuse joins two loops in a row.
/// - UnrollAndJam runs several iterations of an outer loop through its inner loops together.
/// - Tile runs an outer loop once for each tile of a loop in it.
/// - Block tiles all loops of a perfect nest.
/// - Pack is described in Products.hpp.
/// - Parallelize puts the tiles of one axis or two around a loop, for threads to share out.
///
/// Skew is the choice of a frame.
std::vector<Proposal> Propose(MoveKind kind, const Frame &frame, const Schedule &schedule,
                              const Widths &widths);

} // namespace jlm::transforms
