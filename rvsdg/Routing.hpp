#pragma once

/// \file
/// No edge crosses a region's border, so a value that is used deep inside passes a port at each
/// level. These helpers add such ports, and look through them.

#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::rvsdg {

/// Makes `value` available in `region`, which is its own region or one below. A constant is made
/// again there. Anything else gets ports, or reuses those that it has.
Output &RouteTo(Region &region, Output &value);

/// The value in the surrounding region that `value` always equals, because it is an argument of a
/// gamma's arm or an invariant loop value. Null if it is neither.
inline Output *OuterValueOf(Output &value) {
  const Argument *argument = AsArgument(value);
  if (!argument || !argument->entry())
    return nullptr;
  Node *owner = argument->entry()->node();
  const ThetaNode *theta = As<ThetaNode>(owner);
  const bool isRouted =
      theta ? theta->loop_value(value.index()).IsInvariant() : Is<GammaNode>(owner);
  return isRouted && argument->entry()->IsConnected() ? &argument->entry()->origin() : nullptr;
}

/// Where `value` comes from, through all routing. This stays within the function.
inline Output &TraceOrigin(Output &value) {
  Output *origin = &value;
  while (Output *outer = OuterValueOf(*origin))
    origin = outer;
  return *origin;
}

/// The operation that computes `value`, through all routing, if it is a `T`.
template <std::derived_from<Operation> T>
const T *TraceOperation(Output &value) {
  return As<T>(TraceOrigin(value).node());
}

/// Whether the two are one value, or equal constants, through all routing.
bool IsSameValue(Output &a, Output &b);

/// Whether `accepts` holds for every user of `value`, looking through routing into gammas and
/// thetas. Ports that only route the value are not shown to it.
bool AllUsers(const Output &value, const std::function<bool(Input &)> &accepts);

/// Moves the nodes and notes of `inner` to just before its owner, with each argument replaced by
/// its entry's origin. Gives the values that its results had.
Outputs Dissolve(Region &inner);

} // namespace jlm::rvsdg
