#include "tools/driver/inspect/CountChecks.hpp"

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/core.h>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;
using transforms::Pass;

/// Weights are rounded, and the remainder of a loop is estimated.
constexpr double Tolerance = 1.25;
constexpr double Slack = 100;

/// These bring in the counts of other functions, so only the module's sums can show a fault.
constexpr std::array Inliners{"always-inline", "inline", "inline-small"};
/// Weights are averages over all callers. These passes may find what holds for this one.
constexpr std::array Folders{"normalize",  "simplify", "constants",      "merge-gammas",
                             "precompute", "unroll",   "unroll-searches"};

/// These share a loop's iterations out among copies, which together store the same bytes.
constexpr std::array LoopCopiers{
    "invert-loops",     "peel",     "unswitch", "bounds-checks", "version-overlap",
    "unroll-partially", "vectorize"};

bool Exceeds(double count, double other) {
  return count > (other * Tolerance) + Slack;
}

bool Differ(double count, double other) {
  return Exceeds(count, other) || Exceeds(other, count);
}

bool IsExternalCall(const Node &node) {
  const Symbol *callee = CallsFunction(&node) ? CallOperation::DirectCallee(node) : nullptr;
  return callee && !callee->definition && !callee->info &&
         As<CallOperation>(&node)->site().effects.isObservable;
}

} // namespace

CountChecks::Tally CountChecks::TallyOf(const Symbol &function) {
  if (function.entryCount.value_or(0) == 0)
    return {};
  const auto numEntries = static_cast<double>(*function.entryCount);
  const Frequencies frequencies(*function.lambda());
  Tally tally{.guesses = numEntries * frequencies.NumGuesses()};
  ForEachNode(function.definition->body(), [&](Node &node) {
    const double count = numEntries * frequencies.Of(node.region());
    if (IsExternalCall(node))
      tally.externalCalls += count;
    else if (Is<StoreNonVolatileOperation>(&node))
      tally.storedBytes += count * static_cast<double>(LocationOf(node).size.value_or(0));
  });
  return tally;
}

void CountChecks::BeforePass(const Pass & /*pass*/, const Symbol *function) {
  if (function)
    before_ = TallyOf(*function);
}

void CountChecks::AfterPass(const Pass &pass, const Symbol *function) {
  if (function)
    CheckFunction(pass, *function);
  else if (pass.name == "update-counts")
    CheckModule();
}

void CountChecks::CheckFunction(const Pass &pass, const Symbol &function) {
  if (::llvm::is_contained(Inliners, pass.name) || ::llvm::is_contained(Folders, pass.name))
    return;
  const Tally after = TallyOf(function);
  const auto report = [&](std::string_view what, double Tally::*count) {
    faults_.push_back(fmt::format("{} has taken the {} of {} from {:.0f} to {:.0f}", pass.name,
                                  what, rvsdg::QuoteName(function.name), before_.*count,
                                  after.*count));
  };
  if (Exceeds(after.guesses, before_.guesses))
    report("branches without weights", &Tally::guesses);
  if (Differ(after.externalCalls, before_.externalCalls))
    report("calls to other modules", &Tally::externalCalls);
  if (::llvm::is_contained(LoopCopiers, pass.name) &&
      Differ(after.storedBytes, before_.storedBytes))
    report("stored bytes", &Tally::storedBytes);
}

void CountChecks::CheckModule() {
  double count = 0;
  for (const Symbol *function : module_.functions())
    count += TallyOf(*function).externalCalls;
  if (!externalCalls_) {
    externalCalls_ = count;
    CheckEntries();
  } else if (Differ(count, *externalCalls_)) {
    faults_.push_back(fmt::format("the module's calls to others have gone from {:.0f} to {:.0f}",
                                  *externalCalls_, count));
  }
}

void CountChecks::CheckEntries() {
  const CallGraph calls(module_);
  for (const Symbol *function : module_.functions()) {
    if (!function->entryCount || !function->numDirectEntries || IsInCycle(*function) ||
        calls.MayHaveUnknownCallers(*function))
      continue;
    if (Differ(static_cast<double>(*function->entryCount),
               static_cast<double>(*function->numDirectEntries)))
      faults_.push_back(fmt::format("{} is entered {} times, but its calls run {} times",
                                    rvsdg::QuoteName(function->name), *function->entryCount,
                                    *function->numDirectEntries));
  }
}

} // namespace jlm::driver
