#include "rvsdg/flow/Restructure.hpp"

#include <algorithm>
#include <utility>

namespace jlm::rvsdg {
namespace {

/// A jump over a row of guards is tested by each. Longer rows become trees of this fan-out, which
/// keeps both the routing and the threading of such jumps logarithmic.
constexpr size_t MaxGuardsInRow = 4;

Step GuardAll(std::span<Step> dispatches) {
  Step guard{.kind = Step::Kind::Dispatch, .arms = std::vector<Arm>(2)};
  Arm &taken = guard.arms[0];
  for (Step &dispatch : dispatches) {
    for (const Arm &arm : dispatch.arms)
      taken.targets.insert(taken.targets.end(), arm.targets.begin(), arm.targets.end());
    taken.steps.push_back(std::move(dispatch));
  }
  return guard;
}

/// Turns the row of dispatches from `first` to the end into a tree.
void BalanceRow(Steps &steps, size_t first) {
  while (steps.size() - first > 2 * MaxGuardsInRow) {
    size_t kept = first;
    for (size_t i = first; i < steps.size(); i += MaxGuardsInRow) {
      const size_t count = std::min(MaxGuardsInRow, steps.size() - i);
      steps[kept++] = GuardAll(std::span(steps).subspan(i, count));
    }
    steps.erase(steps.begin() + static_cast<ptrdiff_t>(kept), steps.end());
  }
}

/// What is placed as a whole is a unit: a block, or a loop, for which its first header stands.
class Restructurer {
public:
  Restructurer(const Digraph &graph, const LoopForest &loops, Vertex exit)
      : graph_(graph), loops_(loops), exit_(exit), units_(graph.size()) {}

  Steps Run() {
    Steps steps;
    Scope scope = Open(0);
    PlaceBlock(0, steps, scope);
    PlaceReadyUnits(steps, scope);
    return steps;
  }

private:
  struct Unit {
    size_t numEdgesPlaced = 0;
    size_t timeOfFirstEdge = 0;
    bool isTooDeep = false;
    bool isOpenLoop = false;
  };

  /// A sequence of steps in the making.
  struct Scope {
    size_t depth;
    size_t startTime;
    size_t numEdgesUnderWayAtStart;
    /// The ready units before this one belong to outer scopes.
    size_t firstReady;
  };

  Scope Open(size_t depth) const { return {depth, time_, numEdgesUnderWay_, ready_.size()}; }

  const Loop *AsLoop(Vertex unit) const {
    return loops_.IsHeader(unit) ? loops_.LoopOf(unit) : nullptr;
  }

  size_t NumEdgesInto(Vertex unit) const {
    const Loop *loop = AsLoop(unit);
    return loop ? loop->numEntryEdges : loops_.NumPredecessors(unit);
  }

  void PlaceBlock(Vertex block, Steps &steps, const Scope &scope) {
    steps.push_back({Step::Kind::Block, block});
    const auto successors = graph_.successors(block);
    if (successors.size() == 1)
      PlaceEdge(block, successors[0], steps);
    if (successors.size() <= 1)
      return;
    Step branch{Step::Kind::Branch, block};
    for (const Vertex successor : successors) {
      Steps &arm = branch.arms.emplace_back().steps;
      Scope inner = Open(scope.depth + 1);
      PlaceEdge(block, successor, arm);
      PlaceReadyUnits(arm, inner);
    }
    steps.push_back(std::move(branch));
  }

  void PlaceEdge(Vertex source, Vertex target, Steps &steps) {
    steps.push_back({Step::Kind::Edge, source, target});
    ++numEdgesUnderWay_;
    const Loop *loop = AsLoop(target);
    const Vertex index = loop ? loop->headers[0] : target;
    Unit &unit = units_[index];
    if (target == exit_ || unit.isOpenLoop)
      return;
    if (unit.numEdgesPlaced++ == 0)
      unit.timeOfFirstEdge = time_;
    ++time_;
    if (unit.numEdgesPlaced == NumEdgesInto(index))
      ready_.push_back(index);
  }

  void PlaceLoop(const Loop &loop, Steps &steps) {
    const Loop *outer = std::exchange(currentLoop_, &loop);
    units_[loop.headers[0]].isOpenLoop = true;
    Step step{.kind = Step::Kind::Loop, .block = loop.headers[0], .arms = std::vector<Arm>(1)};
    Steps &body = step.arms[0].steps;
    Scope scope = Open(0);
    if (loop.headers.size() == 1) {
      PlaceBlock(loop.headers[0], body, scope);
    } else {
      Step dispatch{Step::Kind::Dispatch};
      for (const Vertex header : loop.headers) {
        Arm &arm = dispatch.arms.emplace_back(Arm{{header}, {}});
        Scope inner = Open(1);
        PlaceBlock(header, arm.steps, inner);
        PlaceReadyUnits(arm.steps, inner);
      }
      body.push_back(std::move(dispatch));
    }
    PlaceReadyUnits(body, scope);
    numEdgesUnderWay_ -= loop.latches.size();
    currentLoop_ = outer;
    steps.push_back(std::move(step));
  }

  void PlaceUnit(Vertex unit, Steps &steps, const Scope &scope) {
    if (const Loop *loop = AsLoop(unit))
      PlaceLoop(*loop, steps);
    else
      PlaceBlock(unit, steps, scope);
  }

  /// Places units, wave after wave, for as long as some have all their edges in this scope.
  void PlaceReadyUnits(Steps &steps, Scope &scope) {
    size_t rowStart = steps.size();
    for (Vertices wave = TakeWave(scope); !wave.empty(); wave = TakeWave(scope)) {
      for (const Vertex unit : wave)
        numEdgesUnderWay_ -= NumEdgesInto(unit);
      const bool canBeSkipped = numEdgesUnderWay_ > scope.numEdgesUnderWayAtStart;
      if (wave.size() == 1 && !canBeSkipped) {
        BalanceRow(steps, rowStart);
        PlaceUnit(wave[0], steps, scope);
        rowStart = steps.size();
      } else {
        steps.push_back(MakeDispatch(wave, canBeSkipped, scope));
      }
    }
    BalanceRow(steps, rowStart);
  }

  Step MakeDispatch(const Vertices &wave, bool canBeSkipped, const Scope &scope) {
    Step dispatch{Step::Kind::Dispatch};
    for (const Vertex unit : wave) {
      const Loop *loop = AsLoop(unit);
      Arm &arm = dispatch.arms.emplace_back(Arm{loop ? loop->headers : Vertices{unit}, {}});
      Scope inner = Open(scope.depth + 1);
      PlaceUnit(unit, arm.steps, inner);
      PlaceReadyUnits(arm.steps, inner);
    }
    if (canBeSkipped)
      dispatch.arms.emplace_back();
    return dispatch;
  }

  /// Takes the ready units that belong in this scope, and leaves the others to outer ones.
  Vertices TakeWave(Scope &scope) {
    Vertices wave;
    for (const Vertex index : std::span(ready_).subspan(scope.firstReady)) {
      Unit &unit = units_[index];
      const Loop *around = AsLoop(index) ? AsLoop(index)->parent : loops_.LoopOf(index);
      const bool belongsHere = around == currentLoop_ && unit.timeOfFirstEdge >= scope.startTime;
      unit.isTooDeep = unit.isTooDeep || (belongsHere && scope.depth >= MaxBranchDepth);
      if (belongsHere && (!unit.isTooDeep || scope.depth == 0))
        wave.push_back(index);
      else
        ready_[scope.firstReady++] = index;
    }
    ready_.resize(scope.firstReady);
    std::ranges::sort(wave);
    return wave;
  }

  const Digraph &graph_;
  const LoopForest &loops_;
  Vertex exit_;
  std::vector<Unit> units_;
  /// Units that have all their edges placed, and are not placed themselves.
  Vertices ready_;
  const Loop *currentLoop_ = nullptr;
  size_t time_ = 0;
  /// Edges that are placed while their target is not.
  size_t numEdgesUnderWay_ = 0;
};

} // namespace

Steps Restructure(const Digraph &graph, const LoopForest &loops, Vertex exit) {
  return Restructurer(graph, loops, exit).Run();
}

} // namespace jlm::rvsdg
