#include "transforms/specialize/Specialize.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/cleanup/Normalize.hpp"
#include "transforms/specialize/Binding.hpp"
#include "transforms/specialize/Clone.hpp"
#include "transforms/specialize/Gain.hpp"
#include "transforms/support/Redirect.hpp"

#include <llvm/ADT/StringExtras.h>

#include <queue>

namespace jlm::transforms {
namespace {

using namespace specialize;

/// A little less than one division by a constant in one loop.
constexpr uint64_t MinCycles = 150;
/// A clone may have this many instructions for each cycle that it saves.
constexpr uint64_t SizePerCycle = 4;

/// A function's clones may lead to clones of its callees, and so on, this far.
constexpr size_t MaxGenerations = 12;
/// A function with more calls that differ has arguments that are data.
constexpr size_t MaxEstimatesPerFunction = 24;

/// All estimates together may look at each instruction of the module this often, and at so many
/// more.
constexpr size_t EffortPerInstruction = 2;
constexpr size_t MinEffort = 50'000;

struct Clone {
  const Symbol *original;
  Facts facts;
  Symbol *function;
  /// The clone whose call this one was made for.
  const Clone *parent;
  size_t generation;
};

struct Candidate {
  Node *call;
  Symbol *caller;
  const Symbol *callee;
  Facts facts;
  Gain gain;
  size_t size;
  size_t loopDepth;
  const Clone *parent;
  /// Ties go to the one that was found first.
  size_t number;

  bool operator<(const Candidate &other) const {
    return std::pair(gain.cycles * other.size, other.number) <
           std::pair(other.gain.cycles * size, number);
  }
};

/// Recursion may change a constant for ever, so a clone that would lead to one of the same function
/// keeps only the facts that both have.
void DropChangingFacts(Facts &facts, const Symbol &callee, const Clone *parent) {
  for (; parent; parent = parent->parent) {
    if (parent->original == &callee)
      std::erase_if(facts,
                    [&](const Fact &fact) { return !::llvm::is_contained(parent->facts, fact); });
  }
}

std::string Describe(const Facts &facts) {
  return ::llvm::join(::llvm::map_range(facts, std::mem_fn(&Fact::ToString)), "; ");
}

class Specializer {
public:
  explicit Specializer(PassContext &context)
      : context_(context), module_(context.module),
        maxCloneSize_(context.ValueOf(SpecializeMaxSize)), binder_(module_) {}

  /// `root` may be null.
  void Run(const Clone *root) {
    const std::vector<Symbol *> functions = module_.functions();
    for (Symbol *function : functions) {
      estimator_.MayGain(*function, 0);
      moduleSize_ += CodeSize(function->definition->body());
    }
    for (Symbol *function : functions) {
      if (!function->traits.mustNotBeOptimized && !function->traits.favoursSize &&
          !function->traits.isCold)
        FindCandidates(*function, root && function == root->original ? root : nullptr, 0);
    }
    while (!candidates_.empty()) {
      Candidate candidate = candidates_.top();
      candidates_.pop();
      Specialize(std::move(candidate));
    }
    if (!clones_.empty() || binder_.HasCopied())
      module_.Link();
  }

private:
  void Say(Remark::Kind kind, const Candidate &candidate, std::string text) const {
    if (!context_.onRemark)
      return;
    context_.log.SetFunction(candidate.caller->name);
    context_.Say(kind, *candidate.call, std::move(text));
    context_.log.SetFunction(rvsdg::ChangeLog::WholeModule);
  }

  void FindCandidates(Symbol &function, const Clone *clone, size_t outerDepth) {
    Knowledge knowledge(function, clone ? clone->facts : Facts());
    knowledge.tracer().AssumeBinding(nullptr);
    const Hotness hotness(function);
    ForEachNode(function.definition->body(), [&](Node &node) {
      const auto *call = As<CallOperation>(&node);
      const Symbol *callee =
          call && !call->site().effects.isPinned ? CallOperation::DirectCallee(node) : nullptr;
      if (!callee || !callee->lambda() || callee->traits.isCold || callee->traits.favoursSize ||
          DoesNotReturn(node.region()) || hotness.IsCold(node.region()))
        return;
      const size_t loopDepth =
          std::max<size_t>(outerDepth + LoopDepthOf(node, function), hotness.IsHot(node.region()));
      if (estimator_.effort() > MinEffort + (EffortPerInstruction * moduleSize_) ||
          !estimator_.MayGain(*callee, loopDepth) || WhyNotClonable(*callee) ||
          SizeOf(*callee) > maxCloneSize_ || knowledge.CalleeOf(node) != callee)
        return;
      Facts facts = knowledge.FactsAt(node);
      DropChangingFacts(facts, *callee, clone);
      if (!facts.empty())
        Consider({&node,
                  &function,
                  callee,
                  std::move(facts),
                  {},
                  0,
                  loopDepth,
                  clone,
                  numCandidates_++});
    });
  }

  size_t SizeOf(const Symbol &function) {
    const auto [size, isNew] = sizes_.try_emplace(&function);
    if (isNew)
      size->second = CodeSize(function.definition->body(), maxCloneSize_) + 1;
    return size->second;
  }

  void Consider(Candidate candidate) {
    candidate.size = SizeOf(*candidate.callee);
    const auto gain = GainOf(candidate);
    if (!gain || gain->cycles < MinCycles)
      return;
    // Without the facts that gain nothing, more calls share the clone.
    Facts useful;
    for (size_t i = 0; i < candidate.facts.size(); ++i) {
      if ((gain->sources >> i) & 1U)
        useful.push_back(std::move(candidate.facts[i]));
    }
    candidate.facts = std::move(useful);
    candidate.gain = *gain;
    candidates_.push(std::move(candidate));
  }

  std::optional<Gain> GainOf(const Candidate &candidate) {
    std::vector<Estimate> &earlier = estimates_[candidate.callee];
    for (const Estimate &estimate : earlier) {
      if (estimate.facts == candidate.facts && estimate.loopDepth == candidate.loopDepth)
        return estimate.gain;
    }
    if (earlier.size() == MaxEstimatesPerFunction)
      return std::nullopt;
    earlier.push_back({candidate.facts, candidate.loopDepth,
                       estimator_.GainOf(*candidate.callee, candidate.facts, candidate.loopDepth)});
    return earlier.back().gain;
  }

  std::optional<std::string_view> WhyNotWorthAClone(const Candidate &candidate) const {
    const bool isCertain = candidate.gain.certainCycles >= MinCycles;
    if (candidate.size > candidate.gain.cycles * SizePerCycle)
      return "it is too large for the gain";
    if (candidate.parent && candidate.parent->generation == MaxGenerations)
      return "too many clones have led to it";
    const double budget =
        (static_cast<double>(moduleSize_) * context_.ValueOf(SpecializeGrowth) / 100) +
        (isCertain ? context_.ValueOf(SpecializeCertainGrowth) : 0);
    if (static_cast<double>(growth_ + candidate.size) > budget)
      return "the budget for growth is spent";
    return std::nullopt;
  }

  void Specialize(Candidate candidate) {
    const Symbol &original = binder_.OriginalOf(*candidate.callee);
    const auto isAlike = [&](const Clone &clone) {
      return &binder_.OriginalOf(*clone.original) == &original && clone.facts == candidate.facts;
    };
    if (const auto reason =
            std::ranges::any_of(clones_, isAlike) ? std::nullopt : WhyNotWorthAClone(candidate)) {
      Say(Remark::Kind::Missed, candidate,
          "did not specialize " + original.name + ": " + std::string(*reason));
      return;
    }
    if (!context_.changes.TryChange() || !Confirm(candidate))
      return;
    Say(Remark::Kind::Passed, candidate,
        "specialized " + original.name + " on " + Describe(candidate.facts));
    const auto shared = std::ranges::find_if(clones_, [&](const Clone &clone) {
      return clone.original == candidate.callee && clone.facts == candidate.facts;
    });
    Redirect(*candidate.call, shared == clones_.end() ? MakeClone(candidate) : *shared->function);
  }

  /// The facts were found as if calls were bound. This binds them, keeps the facts that then hold,
  /// and says whether any does.
  bool Confirm(Candidate &candidate) {
    const Facts given = candidate.parent ? candidate.parent->facts : Facts();
    binder_.BindCallsOnArguments(*candidate.call, *candidate.caller, given);
    candidate.callee = CallOperation::DirectCallee(*candidate.call);
    const Facts sure = Knowledge(*candidate.caller, given).FactsAt(*candidate.call);
    std::erase_if(candidate.facts,
                  [&](const Fact &fact) { return !::llvm::is_contained(sure, fact); });
    return !candidate.facts.empty();
  }

  Symbol &MakeClone(const Candidate &candidate) {
    const Symbol &original = binder_.OriginalOf(*candidate.callee);
    Symbol &function = CloneFunction(module_, *candidate.callee, original.name + ".specialized");
    const Clone &clone =
        clones_.emplace_back(candidate.callee, candidate.facts, &function, candidate.parent,
                             candidate.parent ? candidate.parent->generation + 1 : 1);
    growth_ += candidate.size;
    Fold(function, clone.facts);
    context_.log.SetFunction(function.name);
    Simplify(function.definition->body(), context_.rewriter, context_.log);
    context_.log.SetFunction(rvsdg::ChangeLog::WholeModule);
    // The clone's own place in the graph does not yet show that it is recursive.
    FindCandidates(function, &clone, candidate.loopDepth + (IsRecursive(original) ? 1 : 0));
    return function;
  }

  struct Estimate {
    Facts facts;
    size_t loopDepth;
    Gain gain;
  };

  PassContext &context_;
  Module &module_;
  size_t maxCloneSize_;
  Binder binder_;
  GainEstimator estimator_;
  ::llvm::DenseMap<const Symbol *, std::vector<Estimate>> estimates_;
  ::llvm::DenseMap<const Symbol *, size_t> sizes_;
  std::priority_queue<Candidate> candidates_;
  size_t numCandidates_ = 0;
  std::deque<Clone> clones_;
  size_t moduleSize_ = 0;
  size_t growth_ = 0;
};

} // namespace

void SpecializeFunctions(PassContext &context) {
  Specializer(context).Run(nullptr);
}

void SpecializeFunctionsFrom(PassContext &context, const Symbol &root, const Facts &facts) {
  const Clone given{&root, facts, nullptr, nullptr, 0};
  Specializer(context).Run(&given);
}

} // namespace jlm::transforms
