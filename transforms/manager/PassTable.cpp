#include "transforms/manager/PassTable.hpp"

#include "jlm/llvm/builder/Expansion.hpp"
#include "jlm/llvm/ir/TidyBlocks.hpp"
#include "transforms/blas/Expand.hpp"
#include "transforms/blas/Raise.hpp"
#include "transforms/calls/Arguments.hpp"
#include "transforms/calls/Effects.hpp"
#include "transforms/calls/PromoteArguments.hpp"
#include "transforms/calls/TailCalls.hpp"
#include "transforms/calls/TailRecursion.hpp"
#include "transforms/cleanup/CommonNodes.hpp"
#include "transforms/cleanup/DeadNodes.hpp"
#include "transforms/cleanup/DeadSymbols.hpp"
#include "transforms/cleanup/InvariantValues.hpp"
#include "transforms/cleanup/Normalize.hpp"
#include "transforms/control/HoistCommon.hpp"
#include "transforms/control/IfConversion.hpp"
#include "transforms/control/MergeGammas.hpp"
#include "transforms/control/MergeLoads.hpp"
#include "transforms/control/MergeStores.hpp"
#include "transforms/control/MergeTests.hpp"
#include "transforms/control/Sink.hpp"
#include "transforms/control/SinkCommon.hpp"
#include "transforms/control/SwitchTables.hpp"
#include "transforms/evaluation/Precompute.hpp"
#include "transforms/evaluation/RunConstructors.hpp"
#include "transforms/inlining/InlinePasses.hpp"
#include "transforms/inlining/Profitability.hpp"
#include "transforms/loops/BlockIdioms.hpp"
#include "transforms/loops/BoundsChecks.hpp"
#include "transforms/loops/CarryStores.hpp"
#include "transforms/loops/DeferErrno.hpp"
#include "transforms/loops/Evaluate.hpp"
#include "transforms/loops/ExitTests.hpp"
#include "transforms/loops/Hoist.hpp"
#include "transforms/loops/InvariantDivisions.hpp"
#include "transforms/loops/Invert.hpp"
#include "transforms/loops/Peel.hpp"
#include "transforms/loops/PromoteCells.hpp"
#include "transforms/loops/ReduceStrength.hpp"
#include "transforms/loops/ScanIdioms.hpp"
#include "transforms/loops/SplitRanges.hpp"
#include "transforms/loops/Unroll.hpp"
#include "transforms/loops/UnrollSearches.hpp"
#include "transforms/loops/UnrollSwaps.hpp"
#include "transforms/loops/Unswitch.hpp"
#include "transforms/loops/VersionOverlap.hpp"
#include "transforms/loops/Widen.hpp"
#include "transforms/memory/Barriers.hpp"
#include "transforms/memory/ForwardLoads.hpp"
#include "transforms/memory/Globals.hpp"
#include "transforms/memory/LastMarkers.hpp"
#include "transforms/memory/MergeFills.hpp"
#include "transforms/memory/PointsTo.hpp"
#include "transforms/memory/SeparateLoads.hpp"
#include "transforms/memory/SplitAllocas.hpp"
#include "transforms/memory/SplitStates.hpp"
#include "transforms/memory/StackAllocate.hpp"
#include "transforms/profile/CompareGuesses.hpp"
#include "transforms/profile/FrequentValues.hpp"
#include "transforms/profile/GuessHotness.hpp"
#include "transforms/profile/OutlineCold.hpp"
#include "transforms/profile/UpdateCounts.hpp"
#include "transforms/profile/WeighBranches.hpp"
#include "transforms/reorder/Budget.hpp"
#include "transforms/reorder/Reorder.hpp"
#include "transforms/specialize/FastPaths.hpp"
#include "transforms/specialize/LikelyTargets.hpp"
#include "transforms/specialize/Recursion.hpp"
#include "transforms/specialize/Specialize.hpp"
#include "transforms/threads/Parallelize.hpp"
#include "transforms/values/Constants.hpp"
#include "transforms/values/Idioms.hpp"
#include "transforms/values/InferFlags.hpp"
#include "transforms/values/PartialRedundancies.hpp"
#include "transforms/values/Queries.hpp"
#include "transforms/values/Reassembly.hpp"
#include "transforms/values/Reassociate.hpp"
#include "transforms/vectorize/Vectorize.hpp"
#include "transforms/vectorize/slp/Slp.hpp"

namespace jlm::transforms {
namespace {

using enum Pass::Scope;
using enum Pass::Impact;

Pass With(Pass pass, std::vector<OptionSetting> options) {
  pass.options = std::move(options);
  return pass;
}

Pass With(Pass pass, Pass::Impact impact, std::vector<OptionSetting> options = {}) {
  pass.impact = impact;
  return With(std::move(pass), std::move(options));
}

template <MoveKind... Kinds>
void ReorderBy(PassContext &context) {
  ReorderNests(context, std::array{Kinds...});
}

void FavourSize(PassContext &context) {
  for (Symbol &symbol : context.module.symbols())
    symbol.traits.favoursSize = true;
}

void MinimizeSize(PassContext &context) {
  FavourSize(context);
  for (Symbol &symbol : context.module.symbols())
    symbol.traits.minimizesSize = true;
}

void AskForTidyBlocks(PassContext &context) {
  Node &lambda = *context.function->definition;
  if (!AsksForTidyBlocks(lambda) && context.changes.TryChange())
    lambda.annotations.flags |= TidyBlocks;
}

std::vector<Pass> MakePasses() {
  return {
      // The basics
      {"promote-locals", "turn allocas that are only loaded and stored into values, on the way in",
       Import, nullptr},
      {"normalize", "apply all rules until none applies", Function,
       [](PassContext &c) { Normalize(c.body(), c.rewriter, c.log); }, true},
      {"simplify", "apply all rules around the latest changes, until little changes", Function,
       [](PassContext &c) { Simplify(c.body(), c.rewriter, c.log); }, true},
      {"common-nodes", "merge values that are always equal, through gammas and thetas", Function,
       [](PassContext &c) { EliminateCommonNodes(c.body(), c.changes); }},
      {"dead-nodes", "remove the nodes and ports that no result depends on", Function,
       [](PassContext &c) { EliminateDeadNodes(c.body(), c.changes); }},
      {"invariant-values", "let values bypass the gammas and thetas that leave them alone",
       Function, [](PassContext &c) { RedirectInvariantValues(c.body(), c.changes); }},
      {"favour-size", "treat every function as if it were marked optsize", Module, FavourSize},
      {"minimize-size", "treat every function as if it were marked minsize", Module, MinimizeSize},
      With({"dead-symbols", "remove the functions and globals that nothing refers to", Module,
            RemoveDeadSymbols},
           RemovesSymbols),
      {"expand-custom", "put users' own operations in terms of ours", Module,
       [](PassContext &c) { ExpandCustomOperations(c.module, &c.changes); }},
      // Calls
      {"always-inline", "inline the calls that ask for it", EveryFunction, InlineRequiredCalls},
      {"drop-inlined", "remove the alwaysinline functions that nothing refers to", Module,
       RemoveInlinedFunctions},
      With({"inline", "inline the calls whose gain repays the growth", Function,
            InlineProfitableCalls},
           {InlineThreshold}),
      {"inline-small", "inline only small callees, before a profile is taken", Function,
       InlineSmallCalls},
      With({"inline-recursion", "inline a small function into itself", Module, InlineRecursions},
           RewritesBodies, {RecursionMaxSize}),
      With({"inline-fast-paths", "inline the tests after which a function may return at once",
            Module, InlineFastPaths},
           RewritesBodies),
      {"arguments", "drop parameters that are unused, or the same constant at every call", Module,
       SimplifyArguments},
      {"infer-effects", "narrow calls to what their callees were found to do", Function,
       InferEffects},
      {"recursive-effects", "do the same for functions that call each other", Module,
       InferEffectsOfRecursions},
      {"promote-arguments", "pass by value what a function only reads through a parameter", Module,
       PromoteArguments},
      {"tail-recursion", "turn a function's last calls to itself into a loop", Function,
       EliminateTailRecursion},
      {"tail-calls", "mark the calls that may reuse their function's frame", Function,
       MarkTailCalls},
      // Memory
      {"split-allocas", "turn the parts of allocas into values, through memcpy and memset",
       Function, SplitAllocas},
      {"globals", "make unwritten variables constant, and drop the stores to unread ones", Module,
       SimplifyGlobals},
      With({"resolve-calls",
            "mark what accesses and calls may touch, and make calls with one target direct", Module,
            ResolveCalls},
           {UnifyTargets}),
      With({"points-to", "do the same, and fold the fields that nothing reads or changes", Module,
            AnalyzePointsTo},
           {UnifyTargets, DropUnreadStores}),
      {"stack-allocate", "put a small allocation that does not escape on the stack", Function,
       AllocateOnStack},
      With({"forward-loads",
            "reuse what the arms of a gamma, or the iteration before, have stored or loaded",
            Function, ForwardLoads},
           MovesLoads),
      With({"split-states", "give accesses to different memory different states", Module,
            SplitMemoryStates},
           {MaxMemoryStates, RouteAllStates}),
      {"merge-fills", "turn stores of one byte to adjacent addresses into memset", Function,
       MergeFills},
      {"drop-last-markers", "remove the lifetime markers right before a function's end", Function,
       DropLastMarkers},
      {"separate-loads", "let the loads in a row take one state, and join theirs", Function,
       SeparateLoadChains},
      {"remove-barriers", "take the I/O barrier off loads that cannot trap", Function,
       RemoveBarriers},
      // Values and control
      {"constants", "find the loop values that stay constant on the ways that are taken", Loops,
       PropagateConstants},
      {"answer-queries", "decide the open uses of __builtin_constant_p", Function, AnswerQueries},
      {"idioms", "recognize min, max, abs, rotations, byte swaps, bytewise loads and small powers",
       Function, RecognizeIdioms},
      {"merge-gammas", "merge a gamma into the one before it that decides it", Function,
       MergeGammas},
      {"merge-tests", "turn nested tests of one value into a range test or a switch", Function,
       MergeTests},
      {"merge-stores", "store once after a gamma whose arms all store to one address", Function,
       MergeStores},
      {"merge-loads", "load once after a gamma whose two arms do nothing but load", Loops,
       MergeLoads},
      {"hoist-common", "move what both arms compute to before the gamma", Function,
       HoistCommonNodes},
      {"sink-common", "do once after a gamma what both arms end with", Function, SinkCommonNodes},
      {"sink", "move a computation into the one arm that uses it", Function, SinkIntoArms},
      {"speculate-loads", "turn gammas that only load what cannot trap into selects", Function,
       SpeculateLoads},
      {"if-convert", "turn gammas with short, harmless arms into selects", Function,
       ConvertToSelects},
      {"switch-tables", "turn a switch that chooses constants into a table", Function,
       ConvertSwitchesToTables},
      {"reassemble", "use a struct or a vector itself, where its parts are put together again",
       Function, Reassemble},
      {"partial-redundancies", "reuse what an arm, or the iteration before, has computed", Function,
       RemovePartialRedundancies},
      {"reassociate", "combine the terms of a sum in the order in which they are ready", Function,
       Reassociate},
      {"infer-flags", "state the flags and alignments that the analyses can show", Function,
       InferFlags},
      {"tidy-blocks", "remove what only the final blocks show to be redundant, on the way out",
       Function, AskForTidyBlocks},
      // Specialization
      With({"likely-targets", "test for the few functions that a call is likely to run or pass on",
            Module, TestForLikelyTargets},
           RewritesBodies),
      With({"specialize", "clone functions for the constants in their arguments and closures",
            Module, SpecializeFunctions},
           RewritesBodies, {SpecializeGrowth, SpecializeCertainGrowth, SpecializeMaxSize}),

      // Frequencies
      With({"update-counts",
            "bring a profile's entry counts up to date, and mark the cold functions", Module,
            UpdateCounts},
           Annotates),
      With({"guess-hotness", "mark the functions that are cold or hot by their callers", Module,
            GuessHotness},
           Annotates),
      {"frequent-values", "test for the callees, sizes and divisors that a profile has mostly seen",
       Module, SpecializeOnFrequentValues},
      {"outline-cold", "move the cold arms of a function that is called often out of it", Module,
       OutlineColdArms},
      With({"weigh-branches", "give branches weights for the code generator", Function,
            WeighBranches},
           {MinConfidence}),
      {"compare-guesses", "remark on what the heuristics guess, beside what a profile says",
       Function, CompareGuesses},

      // Evaluation
      {"precompute", "run the calls and loops whose inputs are known, and keep their results",
       Function, Precompute},
      {"run-constructors", "turn static constructors into initialized data", Module,
       RunConstructors},

      // Loops
      {"invert-loops", "test before a loop and at its end, in place of at its start", Loops,
       InvertLoops},
      {"hoist", "move invariant computations and loads out of loops", Loops, HoistInvariants},
      With({"promote-cells", "keep a memory cell that a loop reads in a loop value", Loops,
            PromoteCells},
           MovesLoads),
      {"carry-stores", "keep what an iteration stores for the next one to load", Loops,
       CarryStores},
      With({"peel", "run the first iteration before a loop that tests for it", Loops,
            PeelFirstIterations},
           {PeelMaxSize}),
      {"defer-errno", "take square roots in a loop without calls, and set errno after it", Loops,
       DeferErrno},
      With({"unswitch", "branch on an invariant condition before a small loop", Loops,
            UnswitchLoops},
           {UnswitchMaxSize}),
      {"bounds-checks", "test once before a loop whether its bounds checks can fail", Loops,
       HoistBoundsChecks},
      {"version-overlap", "test once before a loop whether its stores can reach its fields", Loops,
       VersionOnOverlap},
      {"invariant-divisions", "divide by an invariant through a multiplication", Loops,
       MultiplyByReciprocals},
      {"widen-counters", "count in the width that a loop's counter is extended to", Loops,
       WidenCounters},
      {"evaluate-loops", "replace loops that only count by their results", Loops, EvaluateLoops},
      {"reduce-strength", "turn products of a counter into sums", Loops, ReduceStrength},
      {"split-ranges", "split a loop where it stores to an element that it loads each time", Loops,
       SplitRanges},
      {"exit-tests", "end counted loops by a test for equality", Loops, CanonicalizeExitTests},
      {"block-idioms", "turn loops that fill, copy or shift into memset, memcpy and memmove", Loops,
       RecognizeBlockIdioms},
      {"scan-idioms", "turn loops that count characters or bits into strlen and instructions",
       Loops, RecognizeScanIdioms},
      With({"unroll", "replace short loops with a known trip count by copies of their body", Loops,
            UnrollCompletely},
           {UnrollMaxSize, UnrollMaxTripCount}),
      With({"unroll-searches", "do the same for short loops that may end early", Loops,
            UnrollSearches},
           {SearchMaxTripCount}),
      {"unroll-swaps", "unroll a loop that swaps its arrays, until they are back in their places",
       Loops, UnrollSwaps},
      With({"unroll-partially", "run short counted loops several iterations at a time", Loops,
            UnrollPartially},
           {PartialUnrollMaxSize, PartialUnrollMaxFactor}),

      // Nests
      With({"budget-nests", "share the room for growth out among the module's nests", Module,
            BudgetNests},
           {NestGrowth}),
      With({"reorder-nests", "give loop nests the order that is expected to be the fastest", Loops,
            [](PassContext &c) { ReorderNests(c, SerialMoveKinds); }},
           {NestThreads, NestParallelWork}),
      With({"nest-pragmas", "distribute, or unroll and jam, where a pragma asks for it", Loops,
            [](PassContext &c) { ReorderNests(c, {}); }},
           {NestThreads, NestParallelWork}),
      {"interchange", "make an outer loop the innermost", Loops, ReorderBy<MoveKind::Interchange>},
      {"distribute", "give the parts of a loop's body a loop each", Loops,
       ReorderBy<MoveKind::Distribute>},
      {"fuse", "join loops in a row that count alike", Loops, ReorderBy<MoveKind::Fuse>},
      {"unroll-and-jam", "run several iterations of an outer loop through the inner ones together",
       Loops, ReorderBy<MoveKind::UnrollAndJam>},
      {"tile", "run outer loops on one part of the inner loops at a time", Loops,
       ReorderBy<MoveKind::Tile, MoveKind::Block>},
      {"skew", "shift inner loops against outer ones, so that they can be tiled or jammed", Loops,
       ReorderBy<MoveKind::Skew, MoveKind::Block, MoveKind::UnrollAndJam>},
      {"pack", "run a product on contiguous panels, with its sums in registers", Loops,
       ReorderBy<MoveKind::Pack>},
      With({"scramble-nests", "reorder nests at random, as far as that is legal, to test it", Loops,
            ScrambleNests},
           {NestThreads}),
      {"parallelize", "run the loops that `threads` has found on several threads", Module,
       Parallelize},

      // BLAS
      {"assume-blas", "take the functions that are declared with the BLAS's names for its routines",
       Module, [](PassContext &c) { c.module.AssumeBlas(); }},
      {"expand-blas", "turn BLAS nodes with small constant sizes into loops, and unroll those",
       Module, ExpandSmallBlas},
      {"raise-blas", "turn nests that are products into BLAS nodes; this changes rounding", Module,
       RaiseToBlas},

      // Vectors
      {"vectorize", "run several iterations of a loop at a time, in the lanes of vectors", Loops,
       VectorizeLoops},
      {"slp", "make vectors of adjacent stores and long sums, and of what feeds them", Function,
       VectorizeStraightLines},
  };
}

using Names = std::initializer_list<const char *>;

constexpr Names Required = {"always-inline", "drop-inlined"};
constexpr Names Cleanup = {"promote-locals", "dead-symbols", "invariant-values", "dead-nodes",
                           "common-nodes",   "normalize",    "dead-symbols"};

// clang-format off
constexpr Names Prepare = {"promote-locals", "run-constructors", "dead-symbols", "arguments", "globals",
    "update-counts", "frequent-values", "outline-cold", "resolve-calls", "guess-hotness"};

/// A function goes through all of these before its callers start, so they see how small it gets.
/// The second `inline` takes the calls that have become direct.
constexpr Names Shrink = {
    "reassemble", "precompute", "inline", "split-allocas", "infer-effects", "simplify",
    "inline", "split-allocas", "constants", "common-nodes", "merge-gammas", "tail-recursion", "simplify",
    "precompute", "merge-tests", "invert-loops", "remove-barriers", "simplify",
    "unroll", "split-allocas", "merge-gammas", "hoist", "hoist-common", "common-nodes", "simplify",
    "unroll-searches", "switch-tables", "sink-common", "if-convert", "idioms", "evaluate-loops", "simplify",
    "infer-effects"};

/// By now, a closure's constructor is inlined, and the stores that fill it stand beside the call.
/// The manager repeats `Shrink` only on the functions that these add or change.
constexpr Names Specialize = {"dead-symbols", "likely-targets", "specialize", "inline-recursion", "inline-fast-paths",
    "update-counts"};

/// After inlining, far fewer objects escape.
constexpr Names Analyze = {"expand-custom", "dead-symbols", "arguments", "globals", "expand-blas", "update-counts",
    "points-to", "recursive-effects", "promote-arguments", "budget-nests"};

/// A loop whose test was too long to copy, as `i < MIN(a, b)` is at first, is inverted now.
constexpr Names Settle = {"answer-queries", "invert-loops", "simplify", "precompute", "stack-allocate", "split-allocas", "infer-effects", "hoist"};

/// Nests are reordered while they still have the shape of the source, and the passes after that
/// tighten both versions.
constexpr Names Reorder = {"idioms", "unroll-swaps", "reorder-nests", "hoist"};

constexpr Names Tighten = {
    "peel", "unswitch", "simplify",
    "version-overlap", "hoist", "promote-cells", "forward-loads", "common-nodes", "merge-stores", "merge-loads",
    "bounds-checks", "simplify",
    "if-convert", "widen-counters", "reassemble", "idioms", "split-ranges", "simplify",
    "evaluate-loops", "block-idioms", "scan-idioms", "defer-errno", "exit-tests", "simplify",
    "evaluate-loops", "carry-stores", "vectorize", "hoist", "slp", "invariant-divisions", "partial-redundancies",
    "unroll-partially",
    "speculate-loads", "merge-fills", "drop-last-markers", "sink", "simplify", "carry-stores", "tail-calls",
    "reassociate", "infer-flags", "weigh-branches", "tidy-blocks", "globals", "dead-symbols"};

/// A program is instrumented after these, and its profile is read at the same place. So they should
/// seldom change: that makes all profiles stale.
constexpr Names BeforeProfile = {"promote-locals", "dead-symbols", "inline-small", "split-allocas", "simplify",
    "common-nodes", "merge-gammas", "merge-tests", "simplify", "dead-symbols"};

/// With the passes on loops, these only make code faster, so cold functions go without them.
constexpr Names OnlyForSpeed = {"precompute", "stack-allocate", "forward-loads", "speculate-loads", "slp",
    "partial-redundancies", "reassociate", "infer-flags"};
/// A pragma may ask for these.
constexpr Names OnRequest = {"unroll", "unroll-searches"};
// clang-format on

constexpr std::array Aliases = std::to_array<PassAlias>({
    {"AAAndersenAgnostic", "points-to<drop-stores=false>,split-states<route-all>"},
    {"AAAndersenRegionAware", "points-to<drop-stores=false>,split-states"},
    {"AASteensgaardAgnostic", "points-to<unify;drop-stores=false>,split-states<route-all>"},
    {"AASteensgaardRegionAware", "points-to<unify;drop-stores=false>,split-states"},
    {"AggregateAllocaSplitting", "split-allocas"},
    {"CommonNodeElimination", "common-nodes"},
    {"DeadNodeElimination", "dead-nodes,dead-symbols"},
    {"FunctionInlining", "inline"},
    {"IfConversion", "if-convert"},
    {"InvariantValueRedirection", "invariant-values"},
    {"IOBarrierElimination", "remove-barriers"},
    {"LoadChainSeparation", "separate-loads"},
    {"LoopStrengthReduction", "reduce-strength"},
    {"LoopUnrolling", "unroll,unroll-searches,unroll-partially"},
    {"LoopUnswitching", "unswitch"},
    {"ThetaGammaInversion", "invert-loops"},
    {"NodePullIn", "sink"},
    {"NodePushOut", "hoist,hoist-common"},
    {"NodeReduction", "normalize"},
    {"PredicateCorrelation", "merge-gammas"},
    {"ScalarEvolution", "evaluate-loops"},
    {"StoreValueForwarding", "normalize,forward-loads,promote-cells"},
});

} // namespace

std::span<const Pass> BuiltInPasses() {
  static const std::vector<Pass> passes = [] {
    std::vector<Pass> all = MakePasses();
    // `always-inline` must look into every callee, in whatever order they come.
    for (Pass &pass : all) {
      pass.isThreadSafe = pass.name != "always-inline";
      pass.addsEffects = pass.name == "parallelize";
      pass.isForColdCode = pass.scope == Loops ? ::llvm::is_contained(OnRequest, pass.name)
                                               : !::llvm::is_contained(OnlyForSpeed, pass.name);
    }
    return all;
  }();
  return passes;
}

bool IsBuiltIn(const Pass &pass) {
  const std::span<const Pass> all = BuiltInPasses();
  const Pass *original = &pass.Original();
  return std::less_equal()(&all.front(), original) && std::less_equal()(original, &all.back());
}

std::optional<Level> LevelNamed(std::string_view name) {
  constexpr std::array<std::string_view, AllLevels.size()> Names{"O0", "O1", "O2",
                                                                 "O3", "Os", "Oz"};
  const auto *found = std::ranges::find(Names, name);
  return found == Names.end() ? std::nullopt : std::optional(AllLevels[found - Names.begin()]);
}

bool IsRequired(const Pass &pass) {
  return ::llvm::is_contained(Required, pass.name);
}

bool HasRequiredPasses(const Pipeline &pipeline) {
  return std::ranges::all_of(Required, [&](std::string_view name) {
    return std::ranges::count(pipeline, name, &Pass::name) > 0;
  });
}

std::span<const PassAlias> AllPassAliases() {
  return Aliases;
}

Pipeline PipelineBeforeLinking(Pipeline pipeline) {
  const auto isForWholeProgram = [](const Pass *pass) {
    return pass->name == "likely-targets" || pass->name == "points-to";
  };
  pipeline.erase(std::ranges::find_if(pipeline, isForWholeProgram), pipeline.end());
  return pipeline;
}

Pipeline PipelineBeforeProfile(const Registry &registry) {
  Pipeline pipeline;
  for (const char *name : ::llvm::concat<const char *const>(Required, BeforeProfile))
    pipeline.push_back(&registry.PassNamed(name));
  return pipeline;
}

Pipeline::iterator ReorderingIn(Pipeline &pipeline) {
  return std::ranges::find_if(pipeline, [](const Pass *pass) {
    return pass->name == "reorder-nests" || pass->name == "nest-pragmas";
  });
}

bool AddRaising(const Registry &registry, Pipeline &pipeline) {
  const auto reordering = ReorderingIn(pipeline);
  if (reordering == pipeline.end())
    return false;
  pipeline.insert(reordering, &registry.PassNamed("raise-blas"));
  return true;
}

std::vector<std::string_view> PassNamesOf(Level level) {
  std::vector<std::string_view> pipeline;
  const auto add = [&](Names names) {
    pipeline.insert(pipeline.end(), names.begin(), names.end());
  };
  add(Required);
  if (level == Level::O1)
    add(Cleanup);
  if (level <= Level::O1)
    return pipeline;
  if (level >= Level::Os)
    add({level == Level::Os ? "favour-size" : "minimize-size"});
  add(Prepare);
  add(Shrink);
  if (level == Level::O3) {
    add(Specialize);
    add(Shrink);
  }
  add(Analyze);
  add(Settle);
  if (level == Level::O3)
    add(Reorder);
  else
    add({"nest-pragmas"});
  add(Tighten);
  return pipeline;
}

} // namespace jlm::transforms
