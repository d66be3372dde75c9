#include "transforms/profile/UpdateCounts.hpp"

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"

#include <llvm/ADT/DenseSet.h>

#include <cmath>

namespace jlm::transforms {
namespace {

class Recounter {
public:
  explicit Recounter(PassContext &context) : context_(context), calls_(context.module) {}

  void Run() {
    const std::vector<std::vector<Symbol *>> components = calls_.ComponentsBottomUp();
    for (const std::vector<Symbol *> &members : ::llvm::reverse(components))
      Visit(members);
  }

private:
  /// Of calls from outside the function's own recursion.
  struct Entries {
    double count = 0;
    bool isComplete = true;
  };

  void Visit(std::span<Symbol *const> members) {
    const ::llvm::SmallDenseSet<const Symbol *> isMember(members.begin(), members.end());
    const bool isRecursion =
        std::ranges::any_of(calls_.CallsIn(*members[0]),
                            [&](const auto &call) { return isMember.contains(call.callee); });
    const double growth = isRecursion ? GrowthOf(members) : 0;
    for (Symbol *function : members) {
      if (!function->lambda())
        continue;
      const bool isFirstCount = !function->numDirectEntries;
      if (function->entryCount)
        Recount(*function, isRecursion ? std::optional(growth) : std::nullopt);
      const Hotness hotness(*function);
      // What is left of a count is too rough to call a function cold that others may call.
      if (function->entryCount && (isFirstCount || HasOnlyKnownCallers(*function)))
        Classify(*function, hotness);
      for (const CallGraph::Call &call : calls_.CallsIn(*function)) {
        if (isMember.contains(call.callee))
          continue;
        const auto count = hotness.CountOf(call.node->region());
        Entries &entries = entries_[call.callee];
        entries = {std::min(entries.count + count.value_or(0), Hotness::MaxCount),
                   entries.isComplete && count};
      }
    }
  }

  bool HasOnlyKnownCallers(const Symbol &function) {
    return !calls_.MayHaveUnknownCallers(function) && entries_[&function].isComplete;
  }

  /// By which factor the calls into a recursion have changed. That is never more than 1.
  double GrowthOf(std::span<Symbol *const> members) {
    double before = 0;
    double now = 0;
    for (const Symbol *member : members) {
      if (!member->numDirectEntries || !HasOnlyKnownCallers(*member))
        return 1;
      before += static_cast<double>(*member->numDirectEntries);
      now += entries_[member].count;
    }
    return before > now ? now / before : 1;
  }

  void Recount(Symbol &function, std::optional<double> growthOfRecursion) {
    const double direct = entries_[&function].count;
    const auto before = std::exchange(function.numDirectEntries, static_cast<uint64_t>(direct));
    if (!before)
      return;
    double count = std::min(static_cast<double>(function.entryCount.value()), Hotness::MaxCount);
    if (growthOfRecursion)
      count = std::ceil(count * *growthOfRecursion);
    else if (HasOnlyKnownCallers(function))
      count = direct;
    else
      count -= std::clamp(static_cast<double>(*before) - direct, 0.0, std::max(count - 1, 0.0));
    if (static_cast<uint64_t>(count) != function.entryCount && context_.changes.TryChange())
      function.entryCount = static_cast<uint64_t>(count);
  }

  void Classify(Symbol &function, const Hotness &hotness) const {
    FunctionTraits &traits = function.traits;
    const bool isCold = !traits.isHot && hotness.IsColdThroughout(function.definition->body());
    if ((isCold != traits.isCold || (isCold && !traits.favoursSize)) &&
        context_.changes.TryChange()) {
      traits.isCold = isCold;
      traits.favoursSize |= isCold;
    }
  }

  PassContext &context_;
  CallGraph calls_;
  std::unordered_map<const Symbol *, Entries> entries_;
};

} // namespace

void UpdateCounts(PassContext &context) {
  if (std::ranges::any_of(context.module.functions(),
                          [](auto *f) { return f->entryCount.has_value(); }))
    Recounter(context).Run();
}

} // namespace jlm::transforms
