#include "transforms/specialize/LikelyTargets.hpp"

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/provenance/ObjectUsage.hpp"
#include "transforms/specialize/Clone.hpp"
#include "transforms/specialize/Gain.hpp"
#include "transforms/specialize/SplitOnOperand.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::transforms {
namespace {

using namespace specialize;
using Targets = ::llvm::SmallSetVector<Symbol *, 4>;

/// With more, the tests are as hard to predict as the call, and take longer.
constexpr size_t MaxTargets = 3;
/// A direct call gains little unless it is inlined.
constexpr size_t MaxTargetSize = 40;
/// One indirect call in a loop.
constexpr uint64_t MinCycles = 200;

/// The functions that a value chooses between, or that the constant table holds which it is read
/// from.
void AddChoices(Output &value, Targets &targets, size_t depth = 0) {
  constexpr size_t MaxDepth = 3;
  Output &origin = TraceThroughBarriers(value);
  Node *node = origin.node();
  if (Symbol *symbol = SymbolOf(origin); symbol && symbol->lambda())
    targets.insert(symbol);
  if (depth == MaxDepth || targets.size() > MaxTargets)
    return;
  if (const auto *gamma = As<rvsdg::GammaNode>(node)) {
    for (const Region &arm : gamma->arms())
      AddChoices(arm.result(origin.index()).origin(), targets, depth + 1);
  } else if (Is<SelectOperation>(node) || Is<ConstantAggregateOperation>(node)) {
    for (const Input &operand : node->inputs())
      AddChoices(operand.origin(), targets, depth + 1);
  } else if (Is<LoadNonVolatileOperation>(node)) {
    const Symbol *table = SymbolOf(Address(LoadOperation::AddressInput(*node).origin()).object());
    if (table && table->isConstant && Is<rvsdg::DeltaNode>(table->definition))
      AddChoices(table->definition->body().result(0).origin(), targets, depth + 1);
  }
}

/// Whether most runs go on to another module, as those of a wrapper around `malloc` do. That takes
/// much longer than the call through a pointer.
bool MostlyCallsOut(const Symbol &function) {
  constexpr double Mostly = 0.75;
  const Frequencies frequencies(*function.lambda());
  double numCalls = 0;
  ForEachNode(function.definition->body(), [&](Node &node) {
    const Symbol *callee = Is<CallOperation>(&node) ? CallOperation::DirectCallee(node) : nullptr;
    if (callee && !callee->definition && InfoOf(&node).cost == CostClass::Call)
      numCalls += frequencies.Of(node.region());
  });
  return numCalls >= Mostly;
}

class Guesser {
public:
  explicit Guesser(PassContext &context) : context_(context) {}

  void Run() {
    bool hasChanged = false;
    for (Symbol *function : context_.module.functions()) {
      if (function->traits.mustNotBeOptimized || function->traits.favoursSize ||
          function->traits.isCold)
        continue;
      context_.log.SetFunction(function->name);
      for (const Guess &guess : GuessesIn(*function))
        hasChanged = Apply(guess) || hasChanged;
    }
    context_.log.SetFunction(rvsdg::ChangeLog::WholeModule);
    if (hasChanged)
      context_.module.Link();
  }

private:
  struct Guess {
    SimpleNode *call;
    size_t operand;
    Targets targets;
  };

  std::vector<Guess> GuessesIn(const Symbol &function) {
    std::vector<Guess> guesses;
    const Hotness hotness(function);
    ForEachNode(function.definition->body(), [&](Node &node) {
      // A branch on poison must not come early, so the gamma needs the call's I/O state.
      const auto *call = As<CallOperation>(&node);
      if (!call || !call->site().effects.isObservable || call->site().effects.isPinned ||
          DoesNotReturn(node.region()) || hotness.IsCold(node.region()) ||
          MetadataOf<ValueProfile>(node.annotations))
        return;
      const size_t loopDepth = LoopDepthOf(node, function);
      const bool isDirect =
          ConstantOperationOf(TraceThroughBarriers(CallOperation::Callee(node))) != nullptr;
      if (auto guess = isDirect ? GuessArgument(*As<SimpleNode>(&node), loopDepth)
                                : GuessCallee(*As<SimpleNode>(&node), loopDepth))
        guesses.push_back(std::move(*guess));
    });
    return guesses;
  }

  std::optional<Guess> GuessCallee(SimpleNode &call, size_t loopDepth) {
    if (loopDepth == 0 || CallOperation::Callee(call).type() != *PointerTypeIn(0))
      return std::nullopt;
    Targets targets;
    AddChoices(CallOperation::Callee(call), targets);
    if (targets.empty())
      targets = PossibleCallees(*As<CallOperation>(&call)->site().type);
    if (targets.size() > MaxTargets)
      return std::nullopt;
    targets.remove_if([&](const Symbol *target) {
      return !provenance::IsKnownCallee(target, call) ||
             target->traits.inlineHint == InlineHint::Never || target->traits.isCold ||
             target->addressSpace != 0 ||
             CodeSize(target->definition->body(), MaxTargetSize) > MaxTargetSize ||
             MostlyCallsOut(*target);
    });
    return targets.empty() ? std::nullopt : std::optional(Guess{&call, 0, std::move(targets)});
  }

  std::optional<Guess> GuessArgument(SimpleNode &call, size_t loopDepth) {
    const Symbol *callee = CallOperation::DirectCallee(call);
    for (const Input &argument : CallOperation::Arguments(call)) {
      if (&argument.type() != PointerTypeIn(0).get() || SymbolOf(argument.origin()))
        continue;
      Targets targets;
      AddChoices(argument.origin(), targets);
      if (targets.empty() || targets.size() > MaxTargets ||
          !provenance::IsKnownCallee(callee, call) || WhyNotClonable(*callee))
        continue;
      const uint64_t width = *context_.module.layout().StoreSize(argument.type());
      const Fact fact{argument.index() - 1,
                      Fact::Place::Argument,
                      {0, width},
                      {.kind = Provenance::Kind::Global, .width = width, .global = targets[0]}};
      if (estimator_.GainOf(*callee, {fact}, loopDepth).certainCycles >= MinCycles)
        return Guess{&call, argument.index(), std::move(targets)};
    }
    return std::nullopt;
  }

  /// The functions of that type whose addresses the module stores or passes on.
  const Targets &PossibleCallees(const FunctionType &type) {
    if (!byType_) {
      byType_.emplace();
      const CallGraph calls(context_.module);
      for (Symbol *function : calls.address_taken())
        (*byType_)[function->valueType.get()].insert(function);
    }
    return (*byType_)[&type];
  }

  bool Apply(const Guess &guess) const {
    if (!context_.changes.TryChange())
      return false;
    SimpleNode *general = guess.call;
    for (Symbol *target : guess.targets) {
      context_.Remark(*general, "tests whether ", guess.operand == 0 ? "the callee" : "an argument",
                      " is ", target->name);
      general = &SplitOnOperand(*general, guess.operand, SymbolOperation(*target));
      if (HasProfile(general->region()))
        StateOdds(*general->region().owner(), {1, 1});
    }
    return true;
  }

  PassContext &context_;
  GainEstimator estimator_;
  std::optional<::llvm::DenseMap<const Type *, Targets>> byType_;
};

} // namespace

void TestForLikelyTargets(PassContext &context) {
  Guesser(context).Run();
}

} // namespace jlm::transforms
