#include "jlm/llvm/analysis/points-to/Summary.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "rvsdg/flow/Digraph.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::llvm::points_to {
namespace {

/// This keeps the time linear in the number of calls.
constexpr size_t MaxParts = 192;

void Raise(Impact &impact, Impact other) {
  impact = std::max(impact, other);
}

} // namespace

void Summary::Add(const Summary &other, Impact limit) {
  for (const Part &part : other.parts)
    parts.push_back({part.object, part.bytes, std::min(part.impact, limit)});
  Raise(escaped, std::min(other.escaped, limit));
  Raise(outside, std::min(other.outside, limit));
  Raise(everything, std::min(other.everything, limit));
}

void Summary::Add(const NodeEffects::Access &access, Impact impact, const Solver &solver) {
  if (solver.IsUnknown(access.address.variable))
    Raise(escaped, impact);
  for (const Target &target : solver.TargetsOf(access.address.variable)) {
    if (solver.StorageOf(target.object) == Storage::Writable)
      parts.push_back({solver.Find(target.object),
                       ByteRange::Of(target.offsets + access.address.shift, access.size), impact});
  }
}

void Summary::DropRepeats() {
  std::ranges::sort(parts, [](const Part &a, const Part &b) {
    return std::tie(a.object, a.bytes, b.impact) < std::tie(b.object, b.bytes, a.impact);
  });
  const auto placeOf = [](const Part &part) { return std::pair(part.object, part.bytes); };
  parts.erase(std::ranges::unique(parts, {}, placeOf).begin(), parts.end());
}

void Summary::Tidy(const Solver &solver) {
  Raise(escaped, outside);
  std::erase_if(parts, [&](const Part &part) {
    return part.impact <= everything || (part.impact <= escaped && solver.HasEscaped(part.object));
  });
  DropRepeats();
  // Reads are given up first, since most questions are about writes.
  for (const Impact least : {Impact::Reads, Impact::Writes}) {
    if (parts.size() <= MaxParts)
      return;
    for (Part &part : parts)
      part.bytes = part.impact <= least ? ByteRange::Whole() : part.bytes;
    DropRepeats();
    if (parts.size() > MaxParts) {
      Raise(everything, least);
      std::erase_if(parts, [&](const Part &part) { return part.impact <= least; });
    }
  }
}

Summaries::Summaries(const Module &module, const Solver &solver, const Constraints &constraints)
    : module_(module), solver_(solver), constraints_(constraints),
      functions_(module.symbols().size()), isShared_(solver.NumObjects()),
      fromOutside_(solver.NumObjects()) {
  FindSharedObjects();
  rvsdg::Digraph calls;
  for (const std::vector<NodeEffects> &all : constraints.effects()) {
    calls.AddVertex();
    for (const NodeEffects &effects : all) {
      if (effects.callee)
        calls.AddEdge(effects.callee->index);
      for (const Symbol *callee : CalleesOf(effects))
        calls.AddEdge(callee->index);
    }
  }
  for (const rvsdg::Vertices &component : StronglyConnectedComponents(calls))
    Summarize(component, IsCyclic(calls, component));
  AddOpenFunctions();
}

std::vector<const Symbol *> Summaries::CalleesOf(const NodeEffects &effects) const {
  std::vector<const Symbol *> callees;
  for (const Target &target :
       solver_.TargetsOf(effects.indirectCall ? effects.indirectCall->callee : Nothing)) {
    if (solver_.StorageOf(target.object) == Storage::Function)
      callees.push_back(&module_.symbols()[target.object]);
  }
  return callees;
}

void Summaries::FindSharedObjects() {
  std::vector<Object> pending(module_.symbols().size());
  std::iota(pending.begin(), pending.end(), 0);
  while (!pending.empty()) {
    const Object object = solver_.Find(pending.back());
    pending.pop_back();
    if (!isShared_[object] && !solver_.HasEscaped(object))
      ::llvm::append_range(pending, solver_.ContentsOf(object));
    isShared_[object] = true;
  }
}

Summary Summaries::OfCall(const Node &call, const Symbol &callee) const {
  Summary summary = functions_[callee.index];
  // What a wrapper does to its new object, it does to that of this call.
  for (const Node *allocation : constraints_.wrappers().AllocationsOf(callee)) {
    const Object origin = constraints_.ObjectMadeBy(*allocation);
    for (Summary::Part &part : summary.parts) {
      if (part.object == origin && solver_.IsAlone(origin) && !solver_.HasEscaped(origin))
        part.object = solver_.Find(constraints_.ObjectMadeBy(call));
    }
  }
  return summary;
}

Summary Summaries::Of(const NodeEffects &effects) const {
  Summary summary = effects.callee ? OfCall(*effects.node, *effects.callee) : Summary();
  for (const NodeEffects::Access &access : effects.accesses)
    summary.Add(access, access.writes ? Impact::Writes : Impact::Reads, solver_);
  for (const Symbol *callee : CalleesOf(effects))
    summary.Add(functions_[callee->index]);
  const bool leaves = effects.indirectCall && effects.indirectCall->leavesModule;
  Raise(summary.outside, leaves ? Impact::Writes : effects.outside);
  return summary;
}

void Summaries::Summarize(std::span<const uint32_t> component, bool isRecursive) {
  Summary all;
  ::llvm::SmallDenseSet<std::pair<const Symbol *, uint8_t>> seen;
  bool mayResume = false;
  for (const uint32_t member : component) {
    mayResume |= module_.symbols()[member].traits.needsOwnFrame;
    for (const NodeEffects &effects : constraints_.effects()[member]) {
      const Impact limit = effects.isDoomed ? Impact::WritesAndStops : Impact::Writes;
      if (!effects.callee || constraints_.wrappers().Allocates(effects.node) ||
          seen.insert({effects.callee, effects.isDoomed}).second)
        all.Add(Of(effects), limit);
      if (all.parts.size() > 8 * MaxParts)
        all.Tidy(solver_);
    }
  }
  // After `longjmp`, a way that seemed to stop goes on.
  const auto resume = [&](Impact &impact) {
    impact = mayResume && impact == Impact::WritesAndStops ? Impact::Writes : impact;
  };
  for (Impact *impact : {&all.escaped, &all.outside, &all.everything})
    resume(*impact);
  for (Summary::Part &part : all.parts)
    resume(part.impact);
  // No caller has the function's frame, unless that is the function itself.
  std::erase_if(all.parts, [&](const Summary::Part &part) {
    const Origin origin = constraints_.OriginOf(part.object);
    return !isRecursive && origin.isOnStack && origin.symbol->index == component.front() &&
           solver_.IsAlone(part.object) && !isShared_[part.object] &&
           !solver_.HasEscaped(part.object);
  });
  all.Tidy(solver_);
  for (const uint32_t member : component)
    functions_[member] = all;
}

void Summaries::AddOpenFunctions() {
  std::vector<const Summary *> open;
  const Summary *main = nullptr;
  for (const Symbol &symbol : module_.symbols()) {
    if (!symbol.lambda() || symbol.isRemoved || !solver_.HasEscaped(symbol.index))
      continue;
    if (IsEnteredOnce(symbol))
      main = &functions_[symbol.index];
    else
      open.push_back(&functions_[symbol.index]);
  }
  // While another one waits in a library, `main` may go on in its own thread.
  if (main &&
      std::ranges::any_of(open, [](const Summary *s) { return s->outside != Impact::None; }))
    open.push_back(main);
  for (const Summary *summary : open) {
    Raise(fromOutsideOnAll_, summary->everything);
    for (const Summary::Part &part : summary->parts)
      Raise(fromOutside_[part.object], part.impact);
  }
}

Impact Summaries::ImpactFromOutside(Object object) const {
  return isShared_[object] ? std::max(fromOutside_[object], fromOutsideOnAll_) : Impact::None;
}

} // namespace jlm::llvm::points_to
