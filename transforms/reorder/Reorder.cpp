#include "transforms/reorder/Reorder.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/cleanup/Normalize.hpp"
#include "transforms/reorder/LeastSizes.hpp"
#include "transforms/reorder/Rebuild.hpp"
#include "transforms/reorder/ScheduleSearch.hpp"
#include "transforms/support/History.hpp"
#include "transforms/support/Preheader.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using Roots = std::vector<ThetaNode *>;

/// So many loops in a row are considered for fusion.
constexpr size_t MaxRoots = 3;
/// How many nodes may stand between two of them.
constexpr size_t MaxNodesBetween = 64;
/// A function's nests are left as they are once it has grown by so many instructions, or so many
/// schedules were considered for it. That is enough for five matrix products.
constexpr size_t MaxGrowth = 6000;
constexpr size_t MaxProposals = 10000;

/// The names of the passes that make one kind of move, and what remarks call it.
struct Wording {
  std::string_view pass;
  std::string_view done;
  std::string_view refused;
};

constexpr std::array<Wording, NumMoveKinds> Wordings = {{
    {"interchange", "made a loop the innermost", "interchange loops"},
    {"distribute", "distributed a loop", "distribute a loop"},
    {"fuse", "fused a loop with the next", "fuse loops"},
    {"unroll-and-jam", "unrolled and jammed a loop", "unroll and jam a loop"},
    {"tile", "tiled a loop", "tile a loop"},
    {"tile", "tiled all loops of a nest", "tile all loops of a nest"},
    {"skew", "skewed a nest", "skew a nest"},
    {"pack", "packed panels for a product", "pack panels"},
    {"parallelize", "made tiles for several threads", "parallelize a loop"},
}};

const Wording &WordingOf(MoveKind kind) {
  return Wordings[static_cast<size_t>(kind)];
}

bool IsCandidate(const Node &theta) {
  return !(theta.annotations.flags &
           (history::Scheduled | history::Fallback | history::Vectorized));
}

/// Whether `next` takes nothing from the roots but states, and those directly.
bool IsIndependentOf(const Roots &roots, const ThetaNode &next) {
  ::llvm::SmallPtrSet<const Node *, 16> seen;
  std::vector<const Node *> pending{&next};
  while (!pending.empty() && seen.size() <= MaxNodesBetween) {
    const Node &node = *pending.back();
    pending.pop_back();
    for (const Input &input : node.inputs()) {
      const Node *origin = input.origin().node();
      const bool isRoot = std::ranges::count(roots, origin) > 0;
      if (isRoot && (&node != &next || !input.type().IsState()))
        return false;
      // What the first takes cannot come from any of them.
      const bool isEarlier = std::ranges::count(roots[0]->Operands(), &input.origin()) > 0;
      if (origin && !isRoot && !isEarlier && seen.insert(origin).second)
        pending.push_back(origin);
    }
  }
  return pending.empty();
}

/// The loop, and those that directly follow it in memory and in I/O.
Roots RowFrom(ThetaNode &first) {
  Roots roots{&first};
  while (roots.size() < MaxRoots) {
    const auto memory = Preheader(*roots.back()).OnlyMemoryState();
    const Input *user = memory ? memory->output.OnlyUser() : nullptr;
    ThetaNode *next = user ? As<ThetaNode>(user->node()) : nullptr;
    if (!next || !IsCandidate(*next) || !IsIndependentOf(roots, *next))
      break;
    const Preheader preheader(*next);
    const auto own = preheader.OnlyMemoryState();
    if (!own || &own->input != user || preheader.io_state() != Preheader(first).io_state())
      break;
    roots.push_back(next);
  }
  return roots;
}

/// A nest, taken apart as far as it can be. Its parts refer to each other.
struct Description {
  explicit Description(const Roots &roots, size_t opaqueDepth = SIZE_MAX)
      : nest(Nest::Of(roots, whyNot, opaqueDepth)),
        dependences(nest && RootsCountAlike(*nest) ? Dependences::Of(*nest, whyNot) : std::nullopt),
        statements(dependences ? Statements::Of(*nest, *dependences, whyNot) : std::nullopt) {}
  Description(const Description &) = delete;
  Description &operator=(const Description &) = delete;

  static bool RootsCountAlike(const Nest &nest) {
    return std::ranges::all_of(nest.loops().subspan(1), [&](const NestLoop &loop) {
      return loop.depth() > 0 || loop.repeats == nest.loops()[0].repeats;
    });
  }

  std::string_view whyNot = "their trip counts differ";
  std::optional<Nest> nest;
  std::optional<Dependences> dependences;
  std::optional<Statements> statements;
};

class Reorderer {
public:
  Reorderer(PassContext &context, std::span<const MoveKind> kinds, bool isRandom)
      : context_(context), isRandom_(isRandom) {
    std::vector wanted(kinds.begin(), kinds.end());
    if (context.ValueOf(NestThreads))
      wanted.push_back(MoveKind::Parallelize);
    std::ranges::copy_if(wanted, std::back_inserter(kinds_), [&](MoveKind kind) {
      // A jammed body spills kilobytes, which a recursion would need at each level.
      const bool takesStack = (kind == MoveKind::UnrollAndJam || kind == MoveKind::Pack) &&
                              !isRandom_ && IsInCycle(*context.function);
      const bool lacksVectors = kind == MoveKind::Pack && !context.log["vectorize"].IsEnabled();
      return context.log[WordingOf(kind).pass].IsEnabled() &&
             !context.function->traits.favoursSize && !takesStack && !lacksVectors;
    });
  }

  void Run() {
    Visit(context_.body());
    if (hasChanged_)
      Simplify(context_.body(), context_.rewriter, context_.log);
  }

private:
  /// What is in a loop.
  struct Survey {
    size_t numLoops = 0;
    size_t numStores = 0;
    bool isRequested = false;
  };

  bool May(MoveKind kind) const { return ::llvm::is_contained(kinds_, kind); }

  void Visit(const Region &region) {
    for (Node *node : TopDown(region)) {
      const auto *structural = As<rvsdg::StructuralNode>(node);
      ThetaNode *theta = As<ThetaNode>(node);
      if (!structural || node->IsRemoved() || (theta && (!IsCandidate(*theta) || Settle(*theta))))
        continue;
      for (const Region &inner : structural->subregions())
        Visit(inner);
    }
  }

  Survey SurveyOf(const Roots &roots) const {
    Survey survey;
    const auto add = [&](Node &node) {
      survey.numLoops += Is<ThetaNode>(&node) ? 1 : 0;
      survey.numStores += Is<StoreNonVolatileOperation>(&node) ? 1 : 0;
      survey.isRequested = survey.isRequested || (Is<ThetaNode>(&node) && RequestsMove(node));
    };
    for (ThetaNode *root : roots) {
      add(*root);
      ForEachNode(root->body(), add);
    }
    return survey;
  }

  /// False if the loops in this one should be tried by themselves.
  bool Settle(ThetaNode &theta) {
    if (context_.hotness->IsColdThroughout(theta.body()) && !SurveyOf({&theta}).isRequested)
      return true;
    if (May(MoveKind::Fuse)) {
      for (Roots row = RowFrom(theta); row.size() > 1; row.pop_back()) {
        if (!SurveyOf(row).isRequested && Try(row, false))
          return true;
      }
    }
    const Survey survey = SurveyOf({&theta});
    const bool hasChoice =
        survey.numLoops > 1 || survey.numStores > 1 || May(MoveKind::Parallelize);
    return survey.isRequested || (hasChoice && !kinds_.empty()) ? Try({&theta}, survey.isRequested)
                                                                : true;
  }

  /// For one root, says whether it could be described. For several, whether they were fused.
  bool Try(const Roots &roots, bool isRequested) {
    if (!isRequested && IsOverBudget(*roots[0])) {
      if (roots.size() == 1)
        context_.RemarkMissed(*roots[0], "did not reorder a nest: others have used up the budget");
      if (roots.size() > 1 || !May(MoveKind::Parallelize))
        return false;
    }
    const Description description(roots);
    const auto &[whyNot, nest, dependences, statements] = description;
    if (!statements) {
      context_.RemarkMissed(
          *roots[0],
          roots.size() > 1 ? "did not fuse loops: " : "did not reorder a nest: ", whyNot);
      return roots.size() == 1 && May(MoveKind::Parallelize) &&
             TryAroundOpaqueLoops(*roots[0], whyNot);
    }
    ScheduleSearch search(*statements, target(), KindsFor(*roots[0]));
    const NestPlan plan = isRequested ? search.Requested() : PlanBy(search, *roots[0]);
    const auto fusesRoots = [&](const Move &move) {
      return move.kind == MoveKind::Fuse && nest->loops()[move.loop].depth() == 0;
    };
    if (roots.size() > 1 && std::ranges::none_of(plan.moves, fusesRoots)) {
      RemarkRefusal(*roots[0], search, MoveKind::Fuse);
      return false;
    }
    for (const MoveKind kind : SerialMoveKinds) {
      if (std::ranges::count(plan.moves, kind, &Move::kind) == 0)
        RemarkRefusal(*roots[0], search, kind);
    }
    if (plan.whyNotParallel)
      RemarkSerial(*roots[0], *plan.whyNotParallel);
    if (plan.IsNew())
      Apply(plan, isRequested ? statements->assumptions : AssumptionsFor(plan, search));
    return true;
  }

  /// Threads need not know how often an inner loop runs, if it stores nothing.
  bool TryAroundOpaqueLoops(ThetaNode &root, std::string_view whyNot) {
    for (size_t depth = std::min<size_t>(LoopDepthIn(root.body()), MaxNestDepth); depth > 0;
         --depth) {
      const Description description({&root}, depth);
      whyNot = description.whyNot;
      if (!description.statements)
        continue;
      ScheduleSearch search(*description.statements, target(), KindsFor(root));
      const NestPlan plan = PlanBy(search, root);
      whyNot = plan.whyNotParallel.value_or(whyNot);
      if (plan.HasThreads() && Apply(plan, AssumptionsFor(plan, search)))
        return true;
      break;
    }
    RemarkSerial(root, whyNot);
    return false;
  }

  bool IsOverBudget(const Node &root) const {
    return growth_ > MaxGrowth || numProposals_ > MaxProposals ||
           (root.annotations.flags & history::OverBudget);
  }

  /// Whoever asks for threads gets them, whatever the budget.
  std::span<const MoveKind> KindsFor(const Node &root) const {
    static constexpr std::array OnlyThreads{MoveKind::Parallelize};
    return IsOverBudget(root) && May(MoveKind::Parallelize) ? OnlyThreads
                                                            : std::span<const MoveKind>(kinds_);
  }

  const Target &target() const { return context_.module.source().TargetOf(*context_.function); }

  NestPlan PlanBy(ScheduleSearch &search, const Node &root) {
    std::mt19937_64 random(root.id());
    NestPlan plan = isRandom_ ? search.Random(random) : search.Fastest();
    numProposals_ += search.num_proposals();
    return plan;
  }

  Assumptions AssumptionsFor(const NestPlan &plan, const ScheduleSearch &search) const {
    return isRandom_ ? plan.estimator->frame().statements.assumptions
                     : WithLeastSizes(plan, search);
  }

  void RemarkSerial(const Node &loop, std::string_view reason) const {
    if (May(MoveKind::Parallelize))
      context_.RemarkMissed(loop, "did not ", WordingOf(MoveKind::Parallelize).refused, ": ",
                            reason);
  }

  void RemarkRefusal(const Node &root, const ScheduleSearch &search, MoveKind kind) const {
    if (const auto reason = search.WhyNot(kind))
      context_.RemarkMissed(root, "did not ", WordingOf(kind).refused, ": ", *reason);
  }

  bool Apply(const NestPlan &plan, const Assumptions &assumptions) {
    const Nest &nest = plan.estimator->frame().statements.nest;
    if (assumptions.IsRefuted() || !context_.changes.TryChange())
      return false;
    for (const auto &[kind, id, width] : plan.moves)
      context_.Remark(*nest.loops()[id].theta, WordingOf(kind).done,
                      width > 1 ? ", " + std::to_string(width) + " iterations at a time" : "");
    if (context_.onRemark)
      context_.Say(Remark::Kind::Analysis, *nest.roots()[0],
                   "the new order is " + Describe(plan.schedule));
    const Region &region = nest.region();
    const size_t sizeBefore = CodeSize(region);
    Rebuild(*plan.estimator, plan.schedule, assumptions,
            isRandom_ ? 0 : context_.ValueOf(NestParallelWork));
    growth_ += std::max(CodeSize(region), sizeBefore) - sizeBefore;
    hasChanged_ = true;
    return true;
  }

  PassContext &context_;
  bool isRandom_;
  std::vector<MoveKind> kinds_;
  bool hasChanged_ = false;
  size_t growth_ = 0;
  size_t numProposals_ = 0;
};

} // namespace

void ReorderNests(PassContext &context, std::span<const MoveKind> kinds) {
  Reorderer(context, kinds, false).Run();
}

void ScrambleNests(PassContext &context) {
  Reorderer(context, SerialMoveKinds, true).Run();
}

} // namespace jlm::transforms
