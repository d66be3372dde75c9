#include "transforms/memory/PointsTo.hpp"

#include "jlm/llvm/ir/MemoryClasses.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "rvsdg/flow/Digraph.hpp"
#include "transforms/memory/PointsToConstraints.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::transforms {
namespace {

using Variable = PointsToSolver::Variable;
using Use = PointsToConstraints::Use;

/// All that has escaped is class 0.
constexpr MemoryClasses Escaped = 1;

/// The next classes are for what a global leads to. Code outside the module can get at any other
/// object only by making one of its own, however much it calls back.
constexpr size_t NumGlobalClasses = 26;
constexpr MemoryClasses Shared = (MemoryClasses{2} << NumGlobalClasses) - 1;

struct Summary {
  MemoryClasses touches = 0;
  MemoryClasses writes = 0;
  /// It also does whatever code outside the module does.
  bool callsOutside = false;

  Summary &operator|=(const Summary &other) {
    touches |= other.touches;
    writes |= other.writes;
    callsOutside |= other.callsOutside;
    return *this;
  }
};

class Marker {
public:
  Marker(Module &module, const PointsToSolver &solver, const PointsToConstraints &constraints)
      : module_(module), solver_(solver), constraints_(constraints),
        summaries_(module.symbols().size()) {
    AssignClasses();
    Summarize();
  }

  void Mark() const {
    for (const std::vector<Use> &uses : constraints_.uses()) {
      for (const Use &use : uses) {
        Summary summary = SummaryOf(use);
        if (summary.callsOutside)
          summary |= outside_;
        // An access through a pointer to nothing is undefined, and best left alone.
        if (summary.touches == 0 && IsPlainAccess(use.node))
          summary = {AllMemory, AllMemory};
        SetClasses(*use.node, MemoryUse::Touches, summary.touches);
        SetClasses(*use.node, MemoryUse::Writes, summary.writes);
      }
    }
  }

private:
  void AssignClasses() {
    const auto objects = std::span(constraints_.objects());
    std::vector<Variable> pending(objects.rend() - static_cast<ptrdiff_t>(module_.symbols().size()),
                                  objects.rend());
    while (!pending.empty()) {
      const Variable object = pending.back();
      pending.pop_back();
      if (!solver_.HasEscaped(object) &&
          classes_.try_emplace(object, MemoryClasses{2} << (classes_.size() % NumGlobalClasses))
              .second)
        ::llvm::append_range(pending, solver_.TargetsOf(object));
    }
    // In turn, so that the locals of one function, which are neighbours, get different classes.
    for (const Variable object : objects) {
      if (!solver_.HasEscaped(object))
        classes_.try_emplace(
            object, (Shared + 1) << (classes_.size() % (NumMemoryClasses - NumGlobalClasses - 1)));
    }
  }

  MemoryClasses TargetsOf(std::optional<Variable> pointer) const {
    if (!pointer)
      return 0;
    MemoryClasses classes = solver_.IsUnknown(*pointer) ? Escaped : 0;
    for (const Variable object : solver_.TargetsOf(*pointer))
      classes |= classes_.lookup_or(object, Escaped);
    return classes;
  }

  Summary SummaryOf(const Use &use) const {
    const MemoryClasses written = TargetsOf(use.written);
    Summary summary{TargetsOf(use.read) | written, written, use.callsOutside};
    if (use.callee)
      summary |= summaries_[use.callee->index];
    return summary;
  }

  rvsdg::Digraph CallGraph() const {
    rvsdg::Digraph calls;
    for (const std::vector<Use> &uses : constraints_.uses()) {
      calls.AddVertex();
      for (const Use &use : uses) {
        if (use.callee)
          calls.AddEdge(use.callee->index);
      }
    }
    return calls;
  }

  void Summarize() {
    for (const rvsdg::Vertices &component : StronglyConnectedComponents(CallGraph())) {
      Summary all;
      for (const size_t member : component)
        std::ranges::for_each(constraints_.uses()[member],
                              [&](const Use &use) { all |= SummaryOf(use); });
      for (const size_t member : component) {
        summaries_[member] = all;
        if (constraints_.MayBeCalledFromOutside(module_.symbols()[member]))
          outside_ |= {all.touches & Shared, all.writes & Shared};
      }
    }
  }

  Module &module_;
  const PointsToSolver &solver_;
  const PointsToConstraints &constraints_;
  Summary outside_{Escaped, Escaped};
  ::llvm::DenseMap<Variable, MemoryClasses> classes_;
  std::vector<Summary> summaries_;
};

} // namespace

void AnalyzePointsTo(PassContext &context) {
  if (!context.changes.TryChange())
    return;
  PointsToSolver solver;
  const PointsToConstraints constraints(context.module, solver);
  solver.Solve();
  Marker(context.module, solver, constraints).Mark();
}

} // namespace jlm::transforms
