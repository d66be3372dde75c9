#include "transforms/vectorize/Vectorize.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "rvsdg/Definitions.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Growth.hpp"
#include "transforms/vectorize/Planner.hpp"

#include <fmt/core.h>

namespace jlm::transforms {
namespace {

using namespace vectors;
using rvsdg::ThetaNode;

/// An outer loop must beat the vectors of its inner loops clearly: they go through memory in the
/// order that the program chose.
constexpr double MaxCostRatioOverInner = 0.7;
/// The part of its function's time that a search of unknown length must take. With less, whole
/// programs grow by several per cent.
constexpr double MinShareOfSearch = 0.5;

bool HasInnerLoop(const ThetaNode &theta, const std::function<bool(ThetaNode &)> &isWanted) {
  return AnyNode(theta.body(), [&](Node &node) {
    return Is<ThetaNode>(&node) && isWanted(*As<ThetaNode>(&node));
  });
}

/// What is to become of one loop.
struct Decision {
  std::unique_ptr<Planner> planner;
  /// Empty if the planner's best is to be executed.
  std::string whyNot;
  /// The part of its time that the loop then takes, beyond what its inner loops gain on their own.
  double ratio = 1;
};

class Vectorizer {
public:
  explicit Vectorizer(PassContext &context) : context_(context) {}

  /// Outer loops come first, since their plans take in the inner ones.
  void Visit(const Region &region) {
    for (Node *node : TopDown(region)) {
      if (auto *theta = As<ThetaNode>(node))
        VisitLoop(*theta);
      else if (const auto *gamma = As<rvsdg::GammaNode>(node))
        std::ranges::for_each(gamma->arms(), [&](const Region &arm) { Visit(arm); });
    }
  }

private:
  void VisitLoop(ThetaNode &theta) {
    if (IsDone(theta))
      return;
    const Decision decision = Decide(theta);
    const bool isOuter = LoopDepthIn(theta.body()) > 0;
    const std::string_view loop = isOuter ? "an outer loop" : "a loop";
    if (context_.vectorOptions.onPlans && decision.planner)
      PrintPlans(theta, decision);
    std::optional<Remark> remark = RemarkOnDecision(theta, loop, decision);
    if (remark && !decision.whyNot.empty())
      context_.onRemark(*remark);
    if (!decision.whyNot.empty() || !context_.changes.TryChange())
      return Visit(theta.body());
    const Candidate &chosen = *decision.planner->best();
    const Plan::Loops made =
        chosen.plan->Execute(decision.planner->body().nest(), *chosen.mainLoop);
    if (remark) {
      // The theta lives on as the scalar remainder, of which the remark is not true.
      remark->node = made.main ? made.main : made.scalar;
      context_.onRemark(*remark);
    }
    Visit(made.scalar->body());
  }

  static bool IsDone(const ThetaNode &theta) {
    return (theta.annotations.flags & history::Vectorized) ||
           LoopHints::Of(theta).ValueOf(LoopHint::IsVectorized) == 1;
  }

  std::optional<std::string_view> WhyNotWanted(const ThetaNode &theta, const Hints &hints) const {
    if (hints.isForbidden || hints.width == 1)
      return hints.isForbidden ? "a pragma forbids it" : "the forced width is 1";
    if (hints.isRequested)
      return std::nullopt;
    if (const auto reason = WhyNotWorthGrowth(context_, theta); reason && !hints.width)
      return reason;
    if (constexpr Flags Settled = history::Fallback | history::Scheduled | history::OverBudget;
        (theta.annotations.flags & Settled) && LoopDepthIn(theta.body()) > 0) {
      if (theta.annotations.flags & (history::Fallback | history::Scheduled))
        return "its nest is scheduled for the vectors of its inner loops";
      return "other nests have used up the budget";
    }
    const auto isSpokenFor = [&](ThetaNode &inner) {
      const Hints own = Hints::Of(context_, inner);
      return own.isForbidden || own.isRequested || IsDone(inner);
    };
    return HasInnerLoop(theta, isSpokenFor) ? std::optional("a loop in it has hints of its own")
                                            : std::nullopt;
  }

  Decision Decide(ThetaNode &theta) {
    const Hints hints = Hints::Of(context_, theta);
    if (const auto reason = WhyNotWanted(theta, hints))
      return {nullptr, std::string(*reason)};
    auto planner = std::make_unique<Planner>(context_, theta, hints);
    if (!planner->best())
      return {nullptr, planner->why_not()};

    const Cost cost = planner->best()->cost;
    if (!hints.IgnoresCost() && !planner->Pays())
      return {std::move(planner), "no plan is cheaper than the scalar loop"};
    if (!hints.IgnoresCost() && !IsWorthItsCode(planner->body()))
      return {std::move(planner), "it is a search that takes little of its function's time"};
    bool hasInnerVectors = false;
    const Cost otherwise = planner->ScalarCost([&](ThetaNode &inner) {
      const auto ratio = RatioOf(inner);
      hasInnerVectors |= ratio.has_value();
      return ratio.value_or(1);
    });
    if (hasInnerVectors && !hints.isRequested && !(cost < MaxCostRatioOverInner * otherwise))
      return {std::move(planner), "the loops in it gain more"};
    return {std::move(planner), "", cost / otherwise};
  }

  /// Most searches are short, and inlining has copied them often. So one needs a further reason.
  bool IsWorthItsCode(const LoopBody &body) {
    if (body.stays().empty() || KnownTripCount(body.nest(), Root) ||
        ProfiledTripCount(body.theta()))
      return true;
    if (!frequencies_) {
      frequencies_.emplace(*As<rvsdg::LambdaNode>(context_.function->definition));
      workOfFunction_ = ExpectedWork(context_.body(), *frequencies_);
    }
    return ExpectedWork(body.theta().body(), *frequencies_) >= MinShareOfSearch * workOfFunction_;
  }

  /// Nothing if the loop would stay as it is.
  std::optional<double> RatioOf(ThetaNode &theta) {
    if (const auto known = ratios_.find(&theta); known != ratios_.end())
      return known->second;
    const Decision decision = Decide(theta);
    return ratios_[&theta] = decision.whyNot.empty() ? std::optional(decision.ratio) : std::nullopt;
  }

  /// The scalar loop, and then the plans.
  static std::vector<Remark::Alternative> AlternativesOf(const Decision &decision) {
    const Planner &planner = *decision.planner;
    const bool isVectorized = decision.whyNot.empty();
    std::vector<Remark::Alternative> alternatives{
        {"scalar loop", planner.ScalarCost(), !isVectorized}};
    for (const Candidate &candidate : planner.candidates())
      alternatives.push_back({"plan with " + candidate.Describe(), candidate.cost,
                              isVectorized && &candidate == planner.best(),
                              candidate.plan->Print(planner.target())});
    return alternatives;
  }

  /// Nothing if nobody listens.
  std::optional<Remark> RemarkOnDecision(const ThetaNode &theta, std::string_view loop,
                                         const Decision &decision) const {
    if (!context_.onRemark)
      return std::nullopt;
    Remark remark =
        decision.whyNot.empty()
            ? context_.RemarkOn(
                  Remark::Kind::Passed, theta,
                  fmt::format("vectorized {}: {}", loop, decision.planner->best()->Describe()))
            : context_.RemarkOn(Remark::Kind::Missed, theta,
                                fmt::format("did not vectorize {}: {}", loop, decision.whyNot));
    if (decision.planner)
      remark.alternatives = AlternativesOf(decision);
    return remark;
  }

  void PrintPlans(const ThetaNode &theta, const Decision &decision) const {
    std::string text;
    for (const auto &[name, cost, isChosen, listing] : AlternativesOf(decision))
      text += fmt::format("{}: cost {:.5g}{}\n{}", name, cost, isChosen ? ", chosen" : "", listing);
    context_.vectorOptions.onPlans(context_.RemarkOn(Remark::Kind::Passed, theta, text));
  }

  PassContext &context_;
  ::llvm::DenseMap<const ThetaNode *, std::optional<double>> ratios_;
  std::optional<Frequencies> frequencies_;
  double workOfFunction_ = 0;
};

} // namespace

void VectorizeLoops(PassContext &context) {
  Vectorizer(context).Visit(context.body());
}

} // namespace jlm::transforms
