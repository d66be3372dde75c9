#pragma once

// Small steps on gammas and thetas that rules and passes share.

#include "rvsdg/Control.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::rvsdg {

/// The arm that the selector takes, if the value comes straight from a constant that has one.
inline std::optional<uint32_t> ArmForConstant(const Output &value, const Selector &selector) {
  const SimpleOperation *constant = ConstantOperationOf(value);
  const auto number = constant ? constant->PredicateValue() : std::nullopt;
  return number ? selector.ArmFor(*number) : std::nullopt;
}

/// For a theta whose predicate is a truth value.
inline bool RepeatsIfTrue(const ThetaNode &theta) {
  return theta.selector().ArmFor(1) == ThetaNode::Repeat;
}

/// Gives the theta an output for what a value of its body was in the last iteration.
inline Output &CarryOut(ThetaNode &theta, Output &value) {
  const InsertBefore position(theta);
  const LoopValue carried =
      theta.AddLoopValue(PoisonOperation::Create(theta.region(), value.type()));
  carried.post.SetOrigin(value);
  return carried.output;
}

} // namespace jlm::rvsdg
