#pragma once

#include "transforms/reorder/Statements.hpp"

namespace jlm::transforms {

struct Step;
/// An order for the statements of a nest, as a tree of loops. Changing it leaves the graph alone.
using Schedule = std::vector<Step>;

/// A statement, or a loop along one axis of a `Frame`. The outermost loop of an axis covers all of
/// it that the statements in the loop need; one further in covers the current tile.
struct Step {
  enum class Kind : uint8_t {
    /// A statement.
    Leaf,
    /// Copies to a panel what a statement will read in the current tiles.
    Pack,
    /// One iteration at a time.
    Points,
    /// `width` iterations at a time, for loops further in to go through.
    Tiles,
    /// `width` iterations at a time. Each row of statements below has a copy for each.
    Jammed,
  };

  enum class Threads : uint8_t {
    One,
    /// Its iterations are shared out.
    Many,
    /// Those before its pivot are, and then those after it. See `PivotOf`.
    AroundPivot,
    /// It and the only loop in it go through their tiles diagonal by diagonal. The tiles of one
    /// diagonal are shared out.
    Wavefront,
  };

  Kind kind;
  /// A statement, or the loop of the nest that it takes its trip count and its place from.
  size_t id;
  size_t axis = 0;
  uint32_t width = 1;
  Schedule body = {};
  /// For an outer loop whose iterations are to become lanes: how many vectors run together.
  uint32_t numVectors = 0;
  Threads threads = Threads::One;

  bool IsLoop() const { return kind != Kind::Leaf && kind != Kind::Pack; }
  bool IsInnermost() const { return IsLoop() && std::ranges::none_of(body, &Step::IsLoop); }
  /// How many loops nest in it, with itself.
  size_t Height() const;
  /// The same loop around other steps.
  Step Around(Schedule steps) const {
    return {kind, id, axis, width, std::move(steps), numVectors, threads};
  }
  /// Another kind of loop along the same axis.
  Step As(Kind otherKind, uint32_t otherWidth, Schedule steps) const {
    return {otherKind, id, axis, otherWidth, std::move(steps)};
  }
};

/// Calls `visit` for each step, before those in it.
template <class Steps, class Function>
void ForEachStep(Steps &&steps, const Function &visit) {
  for (auto &step : steps) {
    visit(step);
    ForEachStep(step.body, visit);
  }
}

/// Calls one function for each loop among the steps, and the other for each row of statements.
void ForEachPart(const Schedule &steps, ::llvm::function_ref<void(const Step &)> onLoop,
                 ::llvm::function_ref<void(std::span<const Step>)> onRow);

/// The loops that have threads.
std::vector<const Step *> ParallelLoopsIn(std::span<const Step> steps);

/// Such as "tile x1/512 { jam x0/4 { x1 { s0 s1 } } }".
std::string Describe(const Schedule &steps);

/// The steps, with `count` of them from `first` on replaced. Those may be at any depth.
Schedule Replaced(const Schedule &steps, const Step &first, size_t count, const Schedule &others);

} // namespace jlm::transforms
