#pragma once

#include "jlm/llvm/analysis/values/Conditions.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace jlm::llvm {

/// How a question about a value goes through the graph: through routing, selects and gammas, by
/// induction over loops, and with the conditions of the arms on the way. It looks at only so many
/// values. `Self` knows one kind of `Facts`, and has these members:
///
/// - `Unknown(value)`, `Impossible(value)`, and `IsUnknown(facts)`;
/// - `OfConstant(value)`, which gives nothing for any other value;
/// - `FromComputation(value)`, for a simple node's result or a function's parameter;
/// - `Given(facts, condition)`, for a condition that has the value on its left.
template <class Self, class Facts>
class FactTracker {
public:
  /// For the values as they are whenever the region runs.
  FactTracker(const Region &region, size_t budget)
      : conditions_(ConditionsIn(region)), budget_(budget) {}

  Facts Of(Output &routed) {
    Output &value = TraceThroughBarriers(routed);
    if (std::optional<Facts> constant = Self::OfConstant(value))
      return std::move(*constant);
    if (IsPoison(value))
      return Self::Impossible(value);
    Facts facts = FromDefinition(value);
    // By position, since looking at a limit may add conditions for a while.
    for (size_t i = 0; i < conditions_.size(); ++i) {
      if (const auto condition = conditions_[i].About(value))
        facts = self().Given(facts, *condition);
    }
    return facts;
  }

  /// From now on, the loop's values are those of its first iteration.
  void AssumeFirstIteration(const rvsdg::ThetaNode &theta) { justEntered_ = &theta; }

  /// The facts of a loop value. `after` gives those of its first value and of its next one
  /// together, if it has the facts that are assumed.
  Facts Induce(const rvsdg::LoopValue &carried, Facts assumed, const auto &after) {
    for (;;) {
      Facts wider = assumed.Or(after(assumed));
      if (wider == assumed)
        return wider;
      if (!Spend())
        return Self::Unknown(carried.pre);
      assumed = std::move(wider);
    }
  }

protected:
  /// What is known once the budget is spent. `Self` may know better, without a look at any operand.
  static Facts AtAGlance(Output &value) { return Self::Unknown(value); }

  /// Without its own conditions, of which the one that names it would lead straight back.
  Facts OfLimit(Output &limit) {
    std::optional<Facts> constant = Self::OfConstant(limit);
    return constant ? std::move(*constant) : FromDefinition(limit);
  }

  /// Takes one from the budget, if there is one.
  bool Spend() {
    if (budget_ == 0)
      return false;
    --budget_;
    return true;
  }
  size_t budget() const { return budget_; }

private:
  Self &self() { return static_cast<Self &>(*this); }

  Facts FromDefinition(Output &value) {
    for (const auto &[pre, facts] : assumed_) {
      if (pre == &value)
        return facts;
    }
    if (!Spend())
      return Self::AtAGlance(value);
    Node *node = value.node();
    if (Is<SelectOperation>(node)) {
      const Facts first = OfChoice(*node, true);
      return Self::IsUnknown(first) ? first : first.Or(OfChoice(*node, false));
    }
    if (const auto *gamma = As<rvsdg::GammaNode>(node))
      return FromArms(*gamma, value);
    const auto *theta = As<rvsdg::ThetaNode>(node ? node : value.region().owner());
    if (!theta)
      return self().FromComputation(value);
    // One that is being built has inputs without an origin.
    if (!theta->predicate().IsConnected() || !theta->input(value.index()).IsConnected() ||
        !theta->loop_value(value.index()).post.IsConnected())
      return Self::Unknown(value);
    const rvsdg::LoopValue carried = theta->loop_value(value.index());
    return node ? AtExit(*theta, carried) : FromLoop(*theta, carried);
  }

  Facts AtExit(const rvsdg::ThetaNode &theta, const rvsdg::LoopValue &carried) {
    const size_t numOuter = conditions_.size();
    if (const auto ends =
            ComparisonFor(theta.predicate().origin(), theta.selector(), rvsdg::ThetaNode::Exit))
      conditions_.push_back(*ends);
    Facts facts = Of(carried.post.origin());
    conditions_.truncate(numOuter);
    return facts;
  }

  /// Of what a select gives if its condition has that value.
  Facts OfChoice(const Node &select, bool holds) {
    const size_t numOuter = conditions_.size();
    AppendConditionsIf(SelectOperation::Condition(select), holds, conditions_);
    Facts facts = Of(holds ? SelectOperation::IfTrue(select) : SelectOperation::IfFalse(select));
    conditions_.truncate(numOuter);
    return facts;
  }

  Facts FromArms(const rvsdg::GammaNode &gamma, const Output &exit) {
    if (gamma.arms().size() > budget_)
      return Self::Unknown(exit);
    Facts all = Self::Impossible(exit);
    for (const Region &arm : gamma.arms()) {
      const Input &result = arm.result(exit.index());
      if (!result.IsConnected())
        return Self::Unknown(exit);
      const size_t numOuter = conditions_.size();
      AppendConditionsOf(arm, conditions_);
      all = all.Or(Of(result.origin()));
      conditions_.truncate(numOuter);
      if (Self::IsUnknown(all))
        break;
    }
    return all;
  }

  /// A loop value is its first, or one with which the loop has repeated.
  Facts FromLoop(const rvsdg::ThetaNode &theta, const rvsdg::LoopValue &carried) {
    Facts first = Of(carried.input.origin());
    if (Self::IsUnknown(first) || &theta == justEntered_)
      return first;
    const RepeatPath path(theta);
    // What holds in this iteration says nothing of the one before.
    const ::llvm::SaveAndRestore earlier(
        conditions_, Conditions(path.conditions().begin(), path.conditions().end()));
    // Nor does what is assumed of an inner loop, which ran from another start then.
    const ::llvm::SaveAndRestore outer(assumed_);
    ::llvm::erase_if(assumed_, [&](const auto &entry) {
      return Encloses(theta.body(), entry.first->region().owner()->region());
    });
    return self().Induce(carried, first, [&](const Facts &assumption) {
      assumed_.emplace_back(&carried.pre, assumption);
      Facts all = first.Or(Of(path.Trace(carried.post)));
      assumed_.pop_back();
      return all;
    });
  }

  Conditions conditions_;
  size_t budget_;
  const rvsdg::ThetaNode *justEntered_ = nullptr;
  /// For the loop values whose induction is under way.
  ::llvm::SmallVector<std::pair<const Output *, Facts>, 2> assumed_;
};

} // namespace jlm::llvm
