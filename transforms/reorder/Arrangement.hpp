#pragma once

#include "transforms/reorder/Frame.hpp"

namespace jlm::transforms {

/// Where a schedule has put each statement, and what follows from that.
class Arrangement {
public:
  using Loops = ::llvm::SmallVector<const Step *, 2 * MaxNestDepth>;

  /// Where the values of a temporary are kept.
  struct Storage {
    enum class Kind : uint8_t {
      /// One is alive at a time, for each copy that jamming makes.
      Variable,
      /// Those of one tile, along one axis or two, are alive together, in an array on the stack.
      Buffer,
      /// In `Temporary::home`.
      Home,
      /// There is no room for all that are alive.
      None,
    };

    Kind kind;
    /// For a buffer, the loops that go from one tile to the next.
    Loops tiles = {};
    /// The jammed loops that give it a value for each copy.
    Loops jammed = {};
  };

  /// A contiguous copy of what a statement reads in two tiles.
  struct Panel {
    /// The loops around the step that fills it.
    Loops loops;
    /// Those of tiles, for the rows of the panel and for its columns.
    const Step *rows;
    const Step *columns;
    /// Each of these has a panel of its own.
    ::llvm::SmallVector<const NestAccess *, 2> accesses;
  };

  Arrangement(const Frame &frame, const Schedule &schedule);

  const Frame &frame() const { return frame_; }
  /// From the outermost.
  const Loops &LoopsAround(StatementId id) const { return places_[id].loops; }
  /// Those around all the statements.
  std::span<const Step *const> LoopsAround(std::span<const StatementId> ids) const;
  /// For a loop that holds a statement, and not only the copying to its panel.
  std::span<const Step *const> LoopsAround(const Step &loop) const;
  bool IsIn(StatementId id, const Step &loop) const {
    return ::llvm::is_contained(LoopsAround(id), &loop);
  }
  bool IsBefore(StatementId a, StatementId b) const { return places_[a].rank < places_[b].rank; }
  bool AreInOneRow(StatementId a, StatementId b) const { return places_[a].row == places_[b].row; }

  /// Whether the precedence may hold between two statements in one run of the loop.
  bool IsWithin(const Precedence &precedence, const Step &loop) const;
  /// The same, and in different iterations of it.
  bool IsCarriedBy(const Precedence &precedence, const Step &loop) const;

  const Storage &StorageOf(TemporaryId id) const { return storage_[id]; }
  /// Null if the statement has none.
  const Panel *PanelOf(StatementId id) const;
  bool IsPacked(StatementId id, const NestAccess &access) const {
    return PanelOf(id) && ::llvm::is_contained(PanelOf(id)->accesses, &access);
  }

private:
  struct Place {
    Loops loops;
    size_t row;
    size_t rank;
  };

  void Visit(const Schedule &steps, Place &place);
  Storage FindStorage(TemporaryId id) const;
  void AddPanel(StatementId id, const Loops &loops);

  const Frame &frame_;
  std::vector<Place> places_;
  std::vector<Storage> storage_;
  std::map<StatementId, Panel> panels_;
};

/// The loads of a statement that change along both of those axes and no other of `free`, and that
/// read what the nest never writes.
::llvm::SmallVector<const NestAccess *, 2> PackableAccesses(const Frame &frame, StatementId id,
                                                            DepthSet both, DepthSet free);
uint64_t NumPointsIn(std::span<const Step *const> tiles);
/// The bytes from one element of its panel to the next.
uint64_t PanelStrideOf(const NestAccess &access);
/// The axes along which an access of the statement moves. All, if it is not affine.
DepthSet AxesOf(const Frame &frame, StatementId id, const AffineValue &access);

} // namespace jlm::transforms
