#include "transforms/PassTable.hpp"

#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Error.hpp"
#include "transforms/CommonNodes.hpp"
#include "transforms/DeadNodes.hpp"
#include "transforms/DeadSymbols.hpp"
#include "transforms/InvariantValues.hpp"
#include "transforms/Normalize.hpp"
#include "transforms/calls/Effects.hpp"
#include "transforms/calls/TailCalls.hpp"
#include "transforms/control/IfConversion.hpp"
#include "transforms/control/Sink.hpp"
#include "transforms/inlining/InlinePasses.hpp"
#include "transforms/loops/Counters.hpp"
#include "transforms/loops/Hoist.hpp"
#include "transforms/loops/Invert.hpp"
#include "transforms/loops/PromoteCells.hpp"
#include "transforms/loops/Unroll.hpp"
#include "transforms/loops/Unswitch.hpp"
#include "transforms/memory/Globals.hpp"
#include "transforms/memory/SplitAllocas.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

namespace jlm::transforms {
namespace {

using enum Pass::Scope;

constexpr std::array Passes = std::to_array<Pass>({
    {"promote-locals", "turn allocas that are only loaded and stored into values, on the way in",
     Import, nullptr},
    {"always-inline", "inline the calls that ask for it", EveryFunction, InlineRequiredCalls},
    {"drop-inlined", "remove the alwaysinline functions that nothing refers to", Module,
     RemoveInlinedFunctions},
    {"normalize", "apply all rules until none applies", Function,
     [](PassContext &c) { Normalize(c.body(), c.rewriter, c.log); }, true},
    {"common-nodes", "merge values that are always equal, through gammas and thetas", Function,
     [](PassContext &c) { EliminateCommonNodes(c.body(), c.changes); }},
    {"dead-nodes", "remove the nodes and ports that no result depends on", Function,
     [](PassContext &c) { EliminateDeadNodes(c.body(), c.changes); }},
    {"invariant-values", "let values bypass the gammas and thetas that leave them alone", Function,
     [](PassContext &c) { RedirectInvariantValues(c.body(), c.changes); }},
    {"inline", "inline the calls whose gain repays the growth", Function, InlineProfitableCalls},
    {"split-allocas", "turn the parts of allocas into values, through memcpy and memset", Function,
     SplitAllocas},
    {"invert-loops", "test before a loop and at its end, in place of at its start", Function,
     InvertLoops},
    {"hoist", "move invariant computations and loads out of loops", Function, HoistInvariants},
    {"promote-cells", "keep a memory cell that a loop reads in a loop value", Function,
     PromoteCells},
    {"unroll", "replace short loops with a known trip count by copies of their body", Function,
     UnrollCompletely},
    {"widen-counters", "count in the width that a loop's counter is extended to", Function,
     WidenCounters},
    {"if-convert", "turn gammas with short, harmless arms into selects", Function,
     ConvertToSelects},
    {"unswitch", "branch on an invariant condition before a small loop", Function, UnswitchLoops},
    {"sink", "move a computation into the one arm that uses it", Function, SinkIntoArms},
    {"infer-effects", "narrow calls to what their callees were found to do", Function,
     InferEffects},
    {"tail-calls", "mark the calls that may reuse their function's frame", Function, MarkTailCalls},
    {"globals", "make unwritten variables constant, and drop the stores to unread ones", Module,
     SimplifyGlobals},
    {"dead-symbols", "remove the functions and globals that nothing refers to", Module,
     RemoveDeadSymbols},
});

using Names = std::vector<std::string_view>;

const Names Required = {"always-inline", "drop-inlined"};
const Names Cleanup = {"promote-locals", "dead-symbols", "invariant-values", "dead-nodes",
                       "common-nodes",   "normalize",    "dead-symbols"};

/// A function goes through all these before its callers start. The second `inline` takes the calls
/// that have become direct.
const Names Simplify = {"promote-locals", "dead-symbols",  "globals",   "inline",
                        "split-allocas",  "infer-effects", "normalize", "inline",
                        "split-allocas",  "common-nodes",  "normalize", "invert-loops",
                        "normalize"};
const Names ForSpeed = {"unroll", "split-allocas", "hoist", "unswitch"};
const Names Finish = {"hoist",         "promote-cells",  "common-nodes", "normalize",
                      "if-convert",    "widen-counters", "sink",         "normalize",
                      "infer-effects", "tail-calls",     "dead-symbols"};

Names PassNames() {
  Names names;
  for (const Pass &pass : Passes)
    names.push_back(pass.name);
  return names;
}

void CheckName(std::string_view name, const Names &known, std::string_view what) {
  if (std::ranges::find(known, name) != known.end())
    return;
  const auto distance = [&](std::string_view candidate) {
    return ::llvm::StringRef(candidate).edit_distance_insensitive(name);
  };
  throw rvsdg::Error(fmt::format("there is no {} '{}'; did you mean '{}'?", what, name,
                                 std::ranges::min(known, {}, distance)));
}

} // namespace

std::span<const Pass> AllPasses() {
  return Passes;
}

const Pass &PassNamed(std::string_view name) {
  if (std::ranges::count(AllRules().rules(), name, &rvsdg::Rule::name) > 0)
    throw rvsdg::Error(
        fmt::format("'{}' is a rule, not a pass; the pass 'normalize' applies it", name));
  CheckName(name, PassNames(), "pass");
  return *std::ranges::find(Passes, name, &Pass::name);
}

void CheckPassOrRuleName(std::string_view name) {
  Names known = PassNames();
  for (const auto &[rule, summary] : AllRuleSummaries())
    known.push_back(rule);
  CheckName(name, known, "pass or rule");
}

std::vector<std::pair<std::string_view, std::string_view>> AllRuleSummaries() {
  std::vector<std::pair<std::string_view, std::string_view>> summaries{
      {rvsdg::Rewriter::DeadNode, "a node or port that nothing depends on disappears"},
      {rvsdg::Rewriter::EqualNode, "pure nodes with the same operation and operands become one"}};
  for (const rvsdg::Rule &rule : AllRules().rules())
    summaries.emplace_back(rule.name, rule.summary);
  return summaries;
}

Pipeline PipelineFor(Level level) {
  Pipeline pipeline;
  const auto add = [&](const Names &names) {
    for (const std::string_view name : names)
      pipeline.push_back(&PassNamed(name));
  };
  add(Required);
  if (level == Level::O1)
    add(Cleanup);
  if (level <= Level::O1)
    return pipeline;
  add(Simplify);
  if (level != Level::Os)
    add(ForSpeed);
  add(Finish);
  return pipeline;
}

} // namespace jlm::transforms
