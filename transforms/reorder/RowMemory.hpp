#pragma once

#include "transforms/reorder/Counters.hpp"

namespace jlm::transforms {

/// An integer or an address, in terms of the coordinates.
struct Stream {
  /// For one copy of a statement.
  static Stream Of(const AffineValue &value, const Coordinates &coordinates, const Copy &copy);

  /// Null for an integer. With a `row`, the table that the base comes from.
  Output *base;
  Polynomial offset;
  /// The offset in that table.
  std::optional<Polynomial> row = std::nullopt;

  /// So many iterations ahead.
  Stream In(const Copy &copy) const;
  bool MovesAlong(size_t axis) const {
    return offset.Has(AxisOf(axis)) || (row && row->Has(AxisOf(axis)));
  }
  bool operator==(const Stream &) const = default;
};

/// What one copy of an affine access touches, or one element of an array of the nest's own.
struct Slot {
  Stream stream;
  const Type *type;
  size_t alignment;
  /// Null for an array of the nest's own.
  const NestAccess *access;
  Copy copy;

  bool IsSameAs(const Slot &other) const { return type == other.type && stream == other.stream; }
};

/// Makes the loads and stores of a new nest. Within a row of statements it loads no slot twice, and
/// stores only the last value. No later pass could do that: only the dependences say that the
/// accesses in between leave the slot alone.
class RowMemory {
public:
  RowMemory(const Frame &frame, rvsdg::StructuredBuilder &builder, Counters &counters, Output &io,
            Output &memory);

  Output &Load(const Slot &slot);
  void Store(const Slot &slot, Output &value);
  /// Prepares for an access that the caller makes itself, on `state`.
  void Release(const Slot &slot);
  /// Makes the stores that are due at the end of a row.
  void Flush();

  /// Keeps in registers, while `makeLoop` runs, those slots of an innermost loop that allow it.
  /// That function is told if the other slots make the iterations independent.
  void AroundLoop(std::span<const Slot> slots, size_t axis, Output &first,
                  const std::function<void(bool isIndependent)> &makeLoop);
  /// For the start of that loop's body.
  void BeginIteration();

  Output &state() const { return builder_.Read(state_); }
  void SetState(Output &state) const { builder_.Write(state_, state); }
  Output &io_state() const { return counters_.Here(io_); }
  /// `load` is that of the row pointer, if there is one.
  Output &ValueOf(const Stream &stream, const NestAccess *load);
  /// With its barrier, in the current region or one below.
  Output &AddressOf(const Slot &slot, Region &region);

private:
  struct Held {
    /// The latest store to it, if there is one.
    Slot slot;
    rvsdg::StructuredBuilder::Variable value;
    bool isDirty = false;
    bool isPinned = false;
  };

  /// A load that gets what a store left one iteration earlier.
  struct Forwarded {
    Slot load;
    Slot store;
    rvsdg::StructuredBuilder::Variable value;
  };

  /// A pointer from a table. The nest does not change those.
  struct Row {
    Stream entry;
    Output *pointer;
    bool isPinned = false;
  };

  /// Whether the sink may touch what the source did, so many iterations of one loop later. In all
  /// other loops they are in the same iteration.
  bool MayFlow(const Slot &source, const Slot &sink, size_t axis, Interval distance) const;
  /// In either order.
  bool MayMeet(const Slot &a, const Slot &b, size_t axis, Interval distance) const {
    return MayFlow(a, b, axis, distance) || MayFlow(b, a, axis, distance);
  }
  /// Finds them, if the loop is a recurrence and so will not get vectors.
  void AddForwarded(std::span<const Slot *const> slots, size_t axis, Output &first);
  Row &RowOf(const Stream &stream, const NestAccess &load);
  SimpleNode &AddLoad(Output &address, const Type &type, size_t alignment,
                      const NestAccess *access);
  Held *Find(const Slot &slot);
  Held &Fetch(const Slot &slot);
  void WriteBack(Held &held);
  /// Writes back what the slot may meet, and forgets it if that is then stale.
  void Settle(const Slot &slot, bool isWrite, const Held *except);

  rvsdg::StructuredBuilder &builder_;
  Counters &counters_;
  Output &io_;
  rvsdg::StructuredBuilder::Variable state_;
  ::llvm::DenseMap<AccessPair, std::vector<const Distances *>> distances_;
  std::vector<Held> held_;
  std::vector<Row> rows_;
  std::vector<Forwarded> forwarded_;
};

} // namespace jlm::transforms
