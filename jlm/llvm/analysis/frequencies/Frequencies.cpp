#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"

#include "jlm/llvm/analysis/frequencies/Heuristics.hpp"
#include "jlm/llvm/analysis/frequencies/Prospects.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"

#include <llvm/Support/SaveAndRestore.h>

#include <numeric>

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;
using rvsdg::Selector;
using rvsdg::ThetaNode;

/// Without a profile, and for a loop that was never seen to end.
constexpr double MaxTripCount = 4096;
/// A predicate with more values than this counts as unknown for the others.
constexpr size_t MaxValues = 64;
constexpr size_t MaxDepth = 128;
/// Past so many ways on which gammas choose two values, those count as independent.
constexpr size_t MaxJointWays = 128;
/// Deep nests would overflow.
constexpr double MaxFrequency = 1e30;
/// A probability below this is an error of rounding.
constexpr double Negligible = 1e-12;

std::optional<Selector::Value> ConstantOf(const Output &value) {
  const rvsdg::SimpleOperation *constant = ConstantOperationOf(value);
  return constant ? constant->PredicateValue() : std::nullopt;
}

size_t ArmTaken(const Selector &selector, Selector::Value value) {
  return selector.ArmFor(value).value_or(selector.FallbackArm());
}

/// The probability of each constant that a value may be. The rest, up to 1, is for unknown values.
class Distribution {
public:
  void Add(Selector::Value constant, double probability) {
    auto *entry = std::ranges::find(entries_, constant, &Entry::first);
    if (entry != entries_.end())
      entry->second += probability;
    else if (entries_.size() < MaxValues)
      entries_.emplace_back(constant, probability);
  }

  void Add(const Distribution &part, double weight) {
    for (const auto &[constant, probability] : part.entries_)
      Add(constant, probability * weight);
  }

  double Mass() const {
    return std::transform_reduce(entries_.begin(), entries_.end(), 0.0, std::plus(),
                                 std::mem_fn(&Entry::second));
  }

  /// Only the constants that lead to the arm.
  Distribution Within(const Selector &selector, size_t arm) const {
    Distribution part = *this;
    ::llvm::erase_if(part.entries_,
                     [&](const Entry &entry) { return ArmTaken(selector, entry.first) != arm; });
    return part;
  }

  /// Given an event of that probability, of which all this is part.
  Distribution Given(double probability) const {
    Distribution given;
    if (const double whole = std::max(probability, Mass()); whole > 0)
      given.Add(*this, 1 / whole);
    return given;
  }

  void AddTo(Odds &shares, const Selector &selector) const {
    for (const auto &[constant, probability] : entries_)
      shares[ArmTaken(selector, constant)] += probability;
  }

private:
  using Entry = std::pair<Selector::Value, double>;
  ::llvm::SmallVector<Entry, 4> entries_;
};

/// The weights of an invoke are those of the gamma on its outcome.
Odds WeightsOf(const Node &branch) {
  Odds odds = StatedOdds(branch);
  const Node *call = TraceOrigin(PredicateOf(branch)).node();
  if (!odds.empty() || !Is<CallOperation>(call) ||
      !Is<rvsdg::ControlType>(PredicateOf(branch).type()))
    return odds;
  const auto *stated = MetadataOf<BranchWeights>(call->annotations);
  if (!stated || stated->weights.size() != 2 || std::ranges::max(stated->weights) == 0)
    return odds;
  const Selector &selector = SelectorOf(branch);
  odds.resize(selector.NumArms());
  for (const uint32_t outcome : {CallOperation::Returned, CallOperation::Unwound})
    odds[ArmTaken(selector, outcome)] += stated->weights[outcome];
  return odds;
}

/// Finds how often each region runs for one run of the region around it.
class Estimator {
public:
  Estimator(const Region &outermost, bool readsWeights)
      : outermost_(outermost), prospects_(outermost), readsWeights_(readsWeights),
        hasProfile_(readsWeights && HasProfile(outermost)) {}

  void Visit(const Region &region) {
    for (Node *node : TopDown(region)) {
      if (const auto *gamma = As<GammaNode>(node))
        VisitGamma(*gamma);
      else if (const auto *theta = As<ThetaNode>(node))
        VisitTheta(*theta);
    }
  }

  void VisitTheta(const ThetaNode &theta) {
    Visit(theta.body());
    static_assert(ThetaNode::Exit == 1);
    const double exit =
        SharesOf(theta, [] { return Odds{1, Prospects::OutOfLoop}; })[ThetaNode::Exit];
    relative_[&theta.body()] =
        1 / (hasProfile_ && exit > Negligible ? exit : std::max(exit, 1 / MaxTripCount));
  }

  double Of(const Region &region) const { return relative_.lookup(&region); }
  /// Of the branch's runs, those whose way was guessed.
  double GuessedShareOf(const Node &branch) const { return guessed_.lookup(&branch); }

private:
  void VisitGamma(const GammaNode &gamma) {
    const Odds shares = SharesOf(gamma, [&] {
      Odds guess = GuessedOdds(gamma);
      for (const Region &arm : gamma.arms())
        guess[arm.index()] *= prospects_.Of(arm);
      return guess;
    });
    for (const Region &arm : gamma.arms()) {
      relative_[&arm] = shares[arm.index()];
      Visit(arm);
    }
  }

  /// The probability of each arm.
  Odds SharesOf(const Node &branch, ::llvm::function_ref<Odds()> guess) {
    Odds shares = readsWeights_ ? WeightsOf(branch) : Odds();
    Distribution known =
        shares.empty() || hasProfile_ ? DistributionOf(PredicateOf(branch)) : Distribution();
    double rest = 1 - known.Mass();
    if (rest < Negligible) {
      // That is more exact than weights, which are the average over all callers of the source.
      shares.assign(SelectorOf(branch).NumArms(), 0);
      known.AddTo(shares, SelectorOf(branch));
      return shares;
    }
    if (shares.empty()) {
      shares = guess();
      guessed_[&branch] = rest;
    } else {
      known = {};
      rest = 1;
    }
    const double total = std::reduce(shares.begin(), shares.end());
    for (double &share : shares)
      share *= rest / total;
    known.AddTo(shares, SelectorOf(branch));
    return shares;
  }

  /// As it is in the value's own region: the arms around that have ruled some constants out.
  Distribution DistributionOf(Output &value) {
    if (const auto constant = ConstantOf(value)) {
      Distribution certain;
      certain.Add(*constant, 1);
      return certain;
    }
    if (Is<SimpleNode>(value.node()))
      return {};
    if (const auto known = distributions_.find(&value); known != distributions_.end())
      return known->second;
    // A long row of gammas that only hand the value on would exhaust the stack.
    if (depth_ > MaxDepth)
      return {};
    const ::llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    const Distribution found = value.node() ? OfResult(value) : OfArgument(value);
    return distributions_[&value] = found;
  }

  Distribution OfArgument(Output &value) {
    Output *outer = &value.region() == &outermost_ ? nullptr : OuterValueOf(value);
    if (!outer)
      return {};
    const auto *gamma = As<GammaNode>(value.region().owner());
    return gamma ? JointOf(*outer, PredicateOf(*gamma), *gamma, value.region().index())
                       .Given(Of(value.region()))
                 : DistributionOf(*outer);
  }

  Distribution OfResult(const Output &value) {
    if (const auto *theta = As<ThetaNode>(value.node()))
      return JointOf(theta->loop_value(value.index()).post.origin(), PredicateOf(*theta), *theta,
                     ThetaNode::Exit)
          .Given(1 / Of(theta->body()));
    Distribution all;
    for (const Region &arm : As<GammaNode>(value.node())->arms())
      all.Add(DistributionOf(arm.result(value.index()).origin()), Of(arm));
    return all;
  }

  /// The probability that the value is each constant, and that the branch takes the arm on that
  /// predicate. The two are taken for independent, unless one gamma chooses both.
  Distribution JointOf(Output &value, Output &predicate, const Node &branch, size_t arm) {
    size_t budget = MaxJointWays;
    return JointOf(value, predicate, branch, arm, budget);
  }

  Distribution JointOf(Output &value, Output &predicate, const Node &branch, size_t arm,
                       size_t &budget) {
    if (IsSameValue(value, predicate))
      return DistributionOf(value).Within(SelectorOf(branch), arm);
    Distribution joint;
    if (const auto *chooser = As<GammaNode>(value.node());
        chooser && chooser == predicate.node() && chooser->arms().size() <= budget) {
      budget -= chooser->arms().size();
      for (const Region &way : chooser->arms())
        joint.Add(JointOf(way.result(value.index()).origin(),
                          way.result(predicate.index()).origin(), branch, arm, budget),
                  Of(way));
      return joint;
    }
    const Distribution own = DistributionOf(value);
    if (own.Mass() == 0)
      return joint;
    const Distribution choice = DistributionOf(predicate);
    const auto *theta = As<ThetaNode>(&branch);
    const double share = theta ? 1 / Of(theta->body()) : Of(As<GammaNode>(&branch)->arm(arm));
    joint.Add(own, choice.Within(SelectorOf(branch), arm).Mass() + ((1 - choice.Mass()) * share));
    return joint;
  }

  const Region &outermost_;
  Prospects prospects_;
  bool readsWeights_;
  bool hasProfile_;
  ::llvm::DenseMap<const Region *, double> relative_;
  ::llvm::DenseMap<const Node *, double> guessed_;
  ::llvm::DenseMap<const Output *, Distribution> distributions_;
  size_t depth_ = 0;
};

} // namespace

Frequencies::Frequencies(const rvsdg::LambdaNode &function, bool readsWeights) {
  Estimator estimator(function.body(), readsWeights);
  estimator.Visit(function.body());
  for (std::vector<std::pair<const Region *, Frequency>> pending{{&function.body(), {1, 1}}};
       !pending.empty();) {
    const auto [region, frequency] = pending.back();
    pending.pop_back();
    frequencies_[region] = frequency;
    for (Node &node : region->nodes()) {
      const auto *structural = As<rvsdg::StructuralNode>(&node);
      if (!structural)
        continue;
      for (const Region &inner : structural->subregions())
        pending.emplace_back(
            &inner, Frequency{std::min(frequency.absolute * estimator.Of(inner), MaxFrequency),
                              estimator.Of(inner)});
      numGuesses_ += estimator.GuessedShareOf(node) *
                     (Is<ThetaNode>(&node) ? pending.back().second : frequency).absolute;
    }
  }
}

double Frequencies::Of(const Region &region) const {
  const auto known = frequencies_.find(&region);
  if (known != frequencies_.end())
    return known->second.absolute;
  if (!region.owner())
    throw rvsdg::Error("expected a region of the function that the frequencies are for");
  return Of(region.owner()->region());
}

double Frequencies::RelativeOf(const Region &region) const {
  const auto known = frequencies_.find(&region);
  return known == frequencies_.end() ? 1 : known->second.relative;
}

std::optional<double> ProfiledTripCount(const ThetaNode &loop) {
  if (!HasProfile(loop.region()))
    return std::nullopt;
  const auto isWeighed = [](const Node &node) {
    const auto *weights = MetadataOf<BranchWeights>(node.annotations);
    return weights && !weights->isExpected && Is<rvsdg::StructuralNode>(&node);
  };
  if (!isWeighed(loop) && std::ranges::none_of(loop.body().nodes(), isWeighed))
    return std::nullopt;
  Estimator estimator(loop.body(), /*readsWeights=*/true);
  estimator.VisitTheta(loop);
  return estimator.GuessedShareOf(loop) < 1 ? std::optional(estimator.Of(loop.body()))
                                            : std::nullopt;
}

} // namespace jlm::llvm
