#include "transforms/specialize/Gain.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/cost/ImaginedCopy.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms::specialize {
namespace {

// The cycles that are saved each time. A direct call may then be inlined, which gains more.
constexpr uint64_t DirectCall = 25;
constexpr uint64_t ConstantDivisor = 20;
constexpr uint64_t ConstantLength = 15;
/// For a loop that then unrolls.
constexpr uint64_t ShortTripCount = 12;
constexpr uint64_t DecidedBranch = 1;
constexpr uint64_t ConstantOperand = 1;

constexpr uint64_t MaxShortTripCount = 16;
/// A deeper loop is taken to run only once.
constexpr size_t MaxLoopDepth = 3;

// What one estimate may look at.
constexpr size_t MaxCallDepth = 6;
constexpr size_t MaxNodes = 6000;
/// Tracing a value takes about as long as looking at this many nodes.
constexpr size_t NodesPerTrace = 20;

enum Contents : unsigned { HasLoop = 1, HasCostlyNode = 2, HasInnerLoop = 4 };

bool IsIndirectCall(Node &node) {
  return Is<CallOperation>(&node) &&
         !ConstantOperationOf(TraceThroughBarriers(CallOperation::Callee(node)));
}

/// The operand that makes the node slow unless it is a constant, or null.
Output *CostlyOperandOf(Node &node) {
  Output *operand = nullptr;
  const auto *binary = As<BinaryOperation>(&node);
  if (binary && binary->MayTrap())
    operand = &BinaryOperation::Right(node);
  else if (IsBlockIntrinsic(&node))
    operand = &CallOperation::Arguments(node)[2].origin();
  else if (Is<CallOperation>(&node))
    operand = &CallOperation::Callee(node);
  return operand && !ConstantOperationOf(TraceThroughBarriers(*operand)) ? operand : nullptr;
}

} // namespace

bool IsRecursive(const Symbol &function) {
  // A large cycle is mostly closed by a path for errors, or by a table of functions.
  constexpr size_t MaxCycleLength = 3;
  const Node *cycle = function.definition->region().owner();
  Module &module = ModuleOf(function.definition->region());
  return cycle && (cycle->noutputs() <= MaxCycleLength ||
                   std::ranges::binary_search(module.ReferencesOf(function), function.index, {},
                                              &Symbol::index));
}

size_t LoopDepthOf(const Node &node, const Symbol &function) {
  size_t depth = IsRecursive(function) ? 1 : 0;
  for (Node *owner = node.region().owner(); owner != function.definition;
       owner = owner->region().owner())
    depth += Is<rvsdg::ThetaNode>(owner) ? 1 : 0;
  return depth;
}

/// Goes through one function as it would be with the facts.
class GainEstimator::Walk {
public:
  /// What all walks for one estimate share.
  struct Shared {
    GainEstimator &estimator;
    Gain gain = {};
    std::vector<const Symbol *> callers = {};
    size_t numNodes = 0;
  };

  Walk(Shared &shared, const Symbol &function, const Facts &facts)
      : shared_(shared), function_(function), knowledge_(function, facts) {
    knowledge_.tracer().AssumeBinding(nullptr);
  }

  void Run(size_t loopDepth) {
    shared_.callers.push_back(&function_);
    const Region &body = function_.definition->body();
    for (size_t i = 0; i < As<FunctionType>(*function_.valueType)->parameters().size(); ++i)
      LookUp(body.argument(i));
    Visit(body, loopDepth + (IsRecursive(function_) ? 1 : 0));
    shared_.callers.pop_back();
  }

private:
  /// The facts that make a value a constant; none if it is one anyway. Nothing if it is not.
  std::optional<uint64_t> SourcesOf(Output &value) const {
    const auto known = copy_.Of(value);
    return known ? std::optional(known->sources) : std::nullopt;
  }

  void LookUp(Output &value) {
    shared_.numNodes += NodesPerTrace;
    if (auto known = knowledge_.Of(value); known && known->sources != 0)
      copy_.Assume(value, {.sources = known->sources});
  }

  /// From the facts of this function to those that the estimate is for.
  uint64_t Outermost(uint64_t sources) const {
    uint64_t outer = 0;
    for (size_t i = 0; i < knowledge_.facts().size(); ++i)
      outer |= (sources >> i) & 1U ? knowledge_.facts()[i].sources : 0;
    return outer;
  }

  void Save(uint64_t cycles, size_t loopDepth, std::optional<uint64_t> sources) const {
    const uint64_t outer = Outermost(sources.value_or(0));
    if (outer == 0 || loopDepth == 0)
      return;
    uint64_t total = cycles;
    for (size_t i = 0; i < std::min(loopDepth, MaxLoopDepth); ++i)
      total *= static_cast<uint64_t>(assumed_trips::Short);
    shared_.gain.cycles += total;
    shared_.gain.certainCycles += cycles >= ConstantLength ? total : 0;
    shared_.gain.sources |= outer;
  }

  void Visit(const Region &region, size_t loopDepth) {
    if (DoesNotReturn(region))
      return;
    for (Node *node : TopDown(region)) {
      if (++shared_.numNodes > MaxNodes)
        return;
      if (const auto *gamma = As<rvsdg::GammaNode>(node)) {
        Save(DecidedBranch, loopDepth, SourcesOf(gamma->predicate().origin()));
        for (const Region &arm : gamma->arms())
          Visit(arm, loopDepth);
      } else if (const auto *theta = As<rvsdg::ThetaNode>(node)) {
        Visit(theta->body(), loopDepth + 1);
        Save(ShortTripCount, loopDepth, SourcesOfShortBound(*theta));
      } else if (node->ninputs() > 0 && node->noutputs() > 0) {
        VisitSimple(*As<SimpleNode>(node), loopDepth);
      }
    }
  }

  std::optional<uint64_t> SourcesOfShortBound(const rvsdg::ThetaNode &theta) {
    const Node *test = theta.predicate().origin().node();
    if (!As<CompareOperation>(test))
      return std::nullopt;
    for (const Input &side : test->inputs()) {
      const auto bound = SourcesOf(side.origin()) ? knowledge_.Of(side.origin()) : std::nullopt;
      if (bound && !bound->constant.global && bound->constant.bits.ule(MaxShortTripCount))
        return bound->sources;
    }
    return std::nullopt;
  }

  void VisitSimple(SimpleNode &node, size_t loopDepth) {
    if (Is<IOBarrierOperation>(&node))
      return;
    if (Output *operand = CostlyOperandOf(node)) {
      if (IsIndirectCall(node) && !SourcesOf(*operand))
        LookUp(TraceThroughBarriers(*operand));
      const uint64_t cycles = IsIndirectCall(node)
                                  ? DirectCall
                                  : (Is<CallOperation>(&node) ? ConstantLength : ConstantDivisor);
      Save(cycles, loopDepth, SourcesOf(*operand));
    }
    if (Is<CallOperation>(&node) && !node.operation().IsPure()) {
      VisitCall(node, loopDepth);
      return;
    }

    if (copy_.Folds(node))
      return;
    if (knowledge_.MayBeKnown(node))
      LookUp(node.output(0));
    if (Is<BinaryOperation>(&node))
      Save(ConstantOperand, loopDepth,
           SourcesOf(node.operand(0)).value_or(0) | SourcesOf(node.operand(1)).value_or(0));
  }

  /// Whether the call may pass on what the facts say.
  bool PassesFacts(const Node &call) const {
    return std::ranges::any_of(call.inputs(), [&](const Input &input) {
      if (SourcesOf(input.origin()).value_or(0) != 0)
        return true;
      if (!Is<PointerType>(input.type()))
        return false;
      const Output &base = Address(input.origin()).base();
      return base.node()
                 ? Is<AllocaOperation>(base.node())
                 : &base.region() == &function_.definition->body() &&
                       std::ranges::count(knowledge_.facts(), base.index(), &Fact::argument) > 0;
    });
  }

  void VisitCall(const Node &call, size_t loopDepth) {
    const Symbol *callee = shared_.callers.size() < MaxCallDepth && PassesFacts(call)
                               ? knowledge_.CalleeOf(call)
                               : nullptr;
    if (!callee || callee->traits.isCold || ::llvm::is_contained(shared_.callers, callee) ||
        !shared_.estimator.MayGain(*callee, loopDepth))
      return;
    shared_.numNodes += NodesPerTrace * call.ninputs();
    Facts facts = knowledge_.FactsAt(call);
    for (Fact &fact : facts)
      fact.sources = Outermost(fact.sources);
    if (std::ranges::any_of(facts, [](const Fact &fact) { return fact.sources != 0; }))
      Walk(shared_, *callee, facts).Run(loopDepth);
  }

  Shared &shared_;
  const Symbol &function_;
  Knowledge knowledge_;
  ImaginedCopy copy_;
};

unsigned GainEstimator::ContentsOf(const Symbol &function) {
  // Callees come first in a module, so few are missing; those are taken to hold anything.
  if (const auto known = contents_.find(&function); known != contents_.end())
    return known->second;
  unsigned contents = IsRecursive(function) ? HasLoop : 0U;
  ForEachNode(function.definition->body(), [&](Node &node) {
    if (Is<rvsdg::ThetaNode>(&node))
      contents |= HasLoop | (LoopDepthOf(node, function) > 0 ? HasInnerLoop : 0U);
    else if (CostlyOperandOf(node))
      contents |= HasCostlyNode;
    else if (const Symbol *callee =
                 Is<CallOperation>(&node) ? CallOperation::DirectCallee(node) : nullptr;
             callee && callee->lambda())
      contents |= contents_.lookup_or(callee, HasLoop | HasCostlyNode) & ~HasInnerLoop;
  });
  return contents_[&function] = contents;
}

bool GainEstimator::MayGain(const Symbol &function, size_t loopDepth) {
  const unsigned contents = ContentsOf(function);
  const bool hasLoop = (contents & HasLoop) != 0;
  return (contents & HasInnerLoop) || (hasLoop && loopDepth > 0) ||
         ((contents & HasCostlyNode) && (hasLoop || loopDepth > 0));
}

Gain GainEstimator::GainOf(const Symbol &function, const Facts &facts, size_t loopDepth) {
  Facts own = facts;
  for (size_t i = 0; i < own.size(); ++i)
    own[i].sources = uint64_t{1} << i;
  Walk::Shared shared{*this};
  Walk(shared, function, own).Run(loopDepth);
  effort_ += shared.numNodes;
  return shared.gain;
}

} // namespace jlm::transforms::specialize
