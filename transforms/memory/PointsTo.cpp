#include "transforms/memory/PointsTo.hpp"

#include "jlm/llvm/ir/MemoryClasses.hpp"
#include "rvsdg/flow/Digraph.hpp"
#include "transforms/memory/PointsToConstraints.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::transforms {
namespace {

using Variable = PointsToSolver::Variable;
using Use = PointsToConstraints::Use;

/// All that has escaped is class 0.
constexpr MemoryClasses Escaped = 1;

struct Summary {
  MemoryClasses touches = 0;
  MemoryClasses writes = 0;

  Summary &operator|=(const Summary &other) {
    touches |= other.touches;
    writes |= other.writes;
    return *this;
  }
};

class Marker {
public:
  Marker(Module &module, const PointsToSolver &solver, const PointsToConstraints &constraints)
      : module_(module), solver_(solver), constraints_(constraints),
        outside_(module.symbols().size()), summaries_(outside_ + 1) {
    // In turn, so that the locals of one function, which are neighbours, get different classes.
    for (const Variable object : constraints.objects()) {
      if (!solver.HasEscaped(object))
        classes_.try_emplace(object,
                             MemoryClasses{2} << (classes_.size() % (NumMemoryClasses - 1)));
    }
    Summarize();
  }

  void Mark() const {
    for (const std::vector<Use> &uses : constraints_.uses()) {
      for (const Use &use : uses) {
        const Summary summary = SummaryOf(use);
        SetClasses(*use.node, MemoryUse::Touches, summary.touches);
        SetClasses(*use.node, MemoryUse::Writes, summary.writes);
      }
    }
  }

private:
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
    Summary summary{TargetsOf(use.read) | written, written};
    if (use.callee)
      summary |= summaries_[use.callee->index];
    if (use.callsOutside)
      summary |= summaries_[outside_];
    return summary;
  }

  /// The outside is one more function, which calls all that it can reach.
  rvsdg::Digraph CallGraph() const {
    rvsdg::Digraph calls;
    for (const std::vector<Use> &uses : constraints_.uses()) {
      calls.AddVertex();
      for (const Use &use : uses) {
        if (use.callee)
          calls.AddEdge(use.callee->index);
        if (use.callsOutside)
          calls.AddEdge(outside_);
      }
    }
    calls.AddVertex();
    for (const Symbol &symbol : module_.symbols()) {
      if (constraints_.MayBeCalledFromOutside(symbol))
        calls.AddEdge(symbol.index);
    }
    return calls;
  }

  void Summarize() {
    const rvsdg::Digraph calls = CallGraph();
    for (const rvsdg::Vertices &component : StronglyConnectedComponents(calls)) {
      Summary all;
      for (const size_t member : component) {
        for (const size_t callee : calls.successors(member))
          all |= summaries_[callee];
        if (member == outside_)
          all |= {Escaped, Escaped};
        else
          std::ranges::for_each(constraints_.uses()[member],
                                [&](const Use &use) { all |= SummaryOf(use); });
      }
      for (const size_t member : component)
        summaries_[member] = all;
    }
  }

  Module &module_;
  const PointsToSolver &solver_;
  const PointsToConstraints &constraints_;
  size_t outside_;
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
