#include "transforms/specialize/FastPaths.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/cleanup/DeadNodes.hpp"
#include "transforms/inlining/Inline.hpp"
#include "transforms/specialize/Clone.hpp"
#include "transforms/support/Speculation.hpp"

#include <llvm/ADT/MapVector.h>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// About what the call itself costs.
constexpr size_t MaxSize = 12;
/// The share of a function's entries that must take the fast paths. A recursion ends there, so in
/// its own calls even an unlikely test often holds.
constexpr double MinShare = 0.5;
constexpr double MinShareInRecursion = 0.25;
/// How often another function's call must run for each entry of that.
constexpr double MinFrequency = 2;

/// The ways through a function that are short, and have no call and no loop. Where such a way
/// forks from the others, it has not yet written anything, so the function can start again.
class FastPaths {
public:
  explicit FastPaths(const Region &body) : isFound_(Pass(body)) {}

  /// Whether there are such ways, and others too.
  bool IsPart() const { return isFound_ && !forks_.empty(); }

  double ShareOf(const Region &region, const Frequencies &frequencies) const {
    const GammaNode *fork = forks_.lookup(&region);
    if (!fork)
      return slowArms_.contains(&region) ? 0 : frequencies.Of(region);
    double share = 0;
    for (const Region &arm : fork->arms())
      share += ShareOf(arm, frequencies);
    return share;
  }

  /// Has the slow arms do nothing. Gives whether the region took one.
  Output &Prune(Region &region, const rvsdg::LambdaNode &lambda) const {
    if (GammaNode *fork = forks_.lookup(&region)) {
      Outputs tookSlowArm;
      for (Region &arm : fork->arms())
        tookSlowArm.push_back(&Prune(arm, lambda));
      return fork->AddExit(tookSlowArm);
    }
    const bool isSlow = slowArms_.contains(&region);
    for (size_t i = 0; isSlow && i < region.nresults(); ++i) {
      const Type &type = region.result(i).type();
      region.result(i).SetOrigin(!type.IsState() ? rvsdg::PoisonOperation::Create(region, type)
                                                 : RouteTo(region, Is<IOStateType>(type)
                                                                       ? EntryIOState(lambda)
                                                                       : EntryMemoryState(lambda)));
    }
    return rvsdg::LabelOperation::Create(region, isSlow);
  }

private:
  static bool IsFree(const Node &node) {
    return Is<LifetimeOperation>(&node) || Is<AllocaOperation>(&node) || ArrangesStates(&node) ||
           Is<IOBarrierOperation>(&node);
  }

  static bool HasStore(const Region &region) {
    return AnyNode(region, [](Node &node) { return Is<StoreNonVolatileOperation>(&node); });
  }

  static bool IsShort(Node &node) {
    const SimpleNode *simple = As<SimpleNode>(&node);
    return Is<GammaNode>(&node) || IsPlainLoadOrStore(&node) || IsFree(node) ||
           (simple && simple->operation().IsPure());
  }

  /// Whether a fast way leads through the region. It may have one gamma at which others fork off.
  bool Pass(const Region &region) {
    const size_t sizeBefore = size_;
    GammaNode *fork = nullptr;
    bool writes = false;
    const auto passes = [&](Node &node) {
      size_ += OwnSize(node);
      // After a slow arm, the rest runs on poison.
      if (size_ > MaxSize || !IsShort(node) ||
          (fork && !IsFree(node) && !MayRunSpeculatively(node)))
        return false;
      writes |= Is<StoreNonVolatileOperation>(&node);
      GammaNode *gamma = As<GammaNode>(&node);
      if (!gamma)
        return true;
      size_t numFast = 0;
      for (const Region &arm : gamma->arms()) {
        if (!Pass(arm))
          slowArms_.insert(&arm);
        numFast += slowArms_.contains(&arm) ? 0 : 1;
        fork = slowArms_.contains(&arm) || forks_.contains(&arm) ? gamma : fork;
      }
      if (!fork)
        writes |= std::ranges::any_of(gamma->arms(), HasStore);
      return numFast > 0;
    };
    if (!std::ranges::all_of(TopDown(region), [&](Node *node) { return passes(*node); }) ||
        (writes && fork)) {
      size_ = sizeBefore;
      return false;
    }
    if (fork)
      forks_[&region] = fork;
    return true;
  }

  ::llvm::DenseMap<const Region *, GammaNode *> forks_;
  ::llvm::DenseSet<const Region *> slowArms_;
  size_t size_ = 0;
  bool isFound_;
};

/// Leaves the fast paths of a copy, which otherwise calls the original.
void KeepFastPaths(PassContext &context, Symbol &copy, Symbol &original) {
  rvsdg::LambdaNode &lambda = *copy.lambda();
  Region &body = lambda.body();
  auto &choice = GammaNode::Create(FastPaths(body).Prune(body, lambda), rvsdg::Selector::IfElse());
  Region &slow = choice.arm(0);
  Outputs operands{&CreateValue(slow, SymbolOperation(original))};
  for (size_t i = 0; i + 2 < lambda.NumParameters(); ++i)
    operands.push_back(&RouteTo(slow, body.argument(i)));
  const CallOperation operation(SiteForwardingTo(context.module, original), TypesOf(operands));
  for (size_t i = body.nresults() - 2; i < body.nresults(); ++i)
    operands.push_back(&RouteTo(slow, body.result(i).origin()));
  SimpleNode &call = SimpleNode::Create(slow, operation, operands);
  call.annotations.location = lambda.annotations.location;
  for (Input &result : body.results())
    result.SetOrigin(choice.AddExit(
        Outputs{&call.output(result.index()), &RouteTo(choice.arm(1), result.origin())}));

  ForEachNode(body, [](Node &node) {
    if (Is<LifetimeOperation>(&node))
      BypassAndRemove(node);
  });
  EliminateDeadNodes(body, context.changes);
}

class PartialInliner {
public:
  explicit PartialInliner(PassContext &context) : context_(context), module_(context.module) {}

  void Run() {
    for (Symbol *function : module_.functions())
      NoteIfCandidate(*function);
    for (Symbol *caller : module_.functions())
      FindCalls(*caller);
    // All copies are made first, since inlining changes the bodies that were judged.
    candidates_.remove_if([&](const auto &entry) {
      return entry.second.calls.empty() || !context_.changes.TryChange();
    });
    std::vector<specialize::Template> copies;
    for (Symbol *function : candidates_.keys())
      KeepFastPaths(context_, copies.emplace_back(context_, *function).copy(), *function);
    for (const auto &[entry, copy] : ::llvm::zip(candidates_, copies)) {
      for (const auto &[caller, call] : entry.second.calls)
        copy.InlineAt(*caller, *call, "inlined the fast path of " + entry.first->name);
    }
    if (!copies.empty())
      module_.Link();
  }

private:
  struct Candidate {
    /// Of its entries, those that take the fast paths.
    double share;
    std::vector<std::pair<Symbol *, SimpleNode *>> calls = {};
  };

  void NoteIfCandidate(Symbol &function) {
    const Region &body = function.definition->body();
    const FastPaths paths(body);
    if (paths.IsPart() && !specialize::WhyNotClonable(function) && !function.isInterposable &&
        !function.traits.isCold && !HasByValueParameter(function) && !HasSpecialParameter(function))
      candidates_.insert({&function, {paths.ShareOf(body, Frequencies(*function.lambda()))}});
  }

  bool IsLikelyFast(Symbol *callee, const Symbol &caller) const {
    const auto *found = candidates_.find(callee);
    return found != candidates_.end() &&
           found->second.share >= (callee == &caller ? MinShareInRecursion : MinShare);
  }

  void FindCalls(Symbol &caller) {
    if (caller.traits.favoursSize || caller.traits.isCold || caller.traits.mustNotBeOptimized ||
        std::ranges::none_of(module_.ReferencesOf(caller),
                             [&](Symbol *named) { return IsLikelyFast(named, caller); }))
      return;
    std::optional<Frequencies> frequencies;
    const Hotness hotness(caller);
    ForEachNode(caller.definition->body(), [&](Node &node) {
      Symbol *callee = Is<CallOperation>(&node) ? CallOperation::DirectCallee(node) : nullptr;
      if (!IsLikelyFast(callee, caller) || HintFor(node, *callee) == InlineHint::Never ||
          (caller.entryCount ? !hotness.IsHot(node.region())
                             : callee != &caller && !IsInLoop(node)))
        return;
      if (!caller.entryCount && !frequencies)
        frequencies.emplace(*caller.lambda());
      if (caller.entryCount || frequencies->Of(node.region()) >=
                                   (callee == &caller ? MinShareInRecursion : MinFrequency))
        candidates_.find(callee)->second.calls.emplace_back(&caller, As<SimpleNode>(&node));
    });
  }

  PassContext &context_;
  Module &module_;
  ::llvm::MapVector<Symbol *, Candidate> candidates_;
};

} // namespace

void InlineFastPaths(PassContext &context) {
  PartialInliner(context).Run();
}

} // namespace jlm::transforms
