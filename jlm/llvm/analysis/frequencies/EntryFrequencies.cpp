#include "jlm/llvm/analysis/frequencies/EntryFrequencies.hpp"

#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::llvm {
namespace {

/// How many levels a recursion is taken to have.
constexpr double RecursionDepth = 8;
/// Long chains of calls in loops would otherwise overflow.
constexpr double MaxEntries = 1e30;

constexpr double MinEntriesOfWork = 0.1;

bool HasLoop(const Symbol &function) {
  return function.lambda() && function.definition->body().arena().MayHoldLoops();
}

} // namespace

EntryFrequencies::EntryFrequencies(const CallGraph &calls) {
  for (const Symbol *function : calls.functions())
    entries_[function] = function->lambda() && calls.MayHaveUnknownCallers(*function) ? 1 : 0;

  const std::vector<std::vector<Symbol *>> components = calls.ComponentsBottomUp();
  for (const std::vector<Symbol *> &members : std::views::reverse(components)) {
    const ::llvm::SmallDenseSet<const Symbol *> isMember(members.begin(), members.end());
    const auto staysWithin = [&](const CallGraph::Call &call) {
      return isMember.contains(call.callee);
    };
    const bool isRecursion = std::ranges::any_of(calls.CallsIn(*members[0]), staysWithin);
    double fromOutside = 0;
    for (const Symbol *member : members)
      fromOutside += entries_[member];
    // A program may do all its work on the way to `exit`.
    if (fromOutside > 0 && (isRecursion || HasLoop(*members[0])))
      fromOutside = std::max(fromOutside, MinEntriesOfWork);
    for (const Symbol *member : members)
      entries_[member] = std::min(fromOutside * (isRecursion ? RecursionDepth : 1), MaxEntries);
    for (const Symbol *caller : members) {
      if (calls.CallsIn(*caller).empty())
        continue;
      const Frequencies frequencies(*caller->lambda());
      for (const CallGraph::Call &call : calls.CallsIn(*caller)) {
        const double count = entries_[caller] * frequencies.Of(call.node->region());
        if (double &entries = entries_[call.callee]; !staysWithin(call))
          entries = std::min(entries + count, MaxEntries);
      }
    }
  }
}

double EntryFrequencies::Of(const Symbol &function) const {
  const auto known = entries_.find(&function);
  return known == entries_.end() ? 0 : known->second;
}

} // namespace jlm::llvm
