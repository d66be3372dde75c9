#include "rvsdg/Routing.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::rvsdg {
namespace {

/// How far to search for a port to reuse. Past that a second port is cheaper than the search, and
/// common node elimination merges the two.
constexpr size_t MaxPortSearch = 16;

Argument *FindArgument(Region &region, Output &outer) {
  const auto carriesOuter = [&](Argument &argument) {
    return Is<DefinitionNode>(region.owner())
               ? argument.entry() && &argument.entry()->origin() == &outer
               : OuterValueOf(argument) == &outer;
  };
  size_t budget = MaxPortSearch;
  for (Input &user : outer.users()) {
    Argument *argument =
        user.node() == region.owner() ? static_cast<Entry &>(user).argument() : nullptr;
    if (argument && &argument->region() == &region && carriesOuter(*argument))
      return argument;
    if (--budget == 0)
      break;
  }
  for (size_t i = 0; budget == 0 && i < std::min(region.narguments(), MaxPortSearch); ++i) {
    if (carriesOuter(region.argument(i)))
      return &region.argument(i);
  }
  return nullptr;
}

} // namespace

Output &RouteTo(Region &region, Output &value) {
  if (&value.region() == &region)
    return value;
  if (const SimpleOperation *constant = ConstantOperationOf(value))
    return CreateValue(region, *constant);
  StructuralNode *owner = region.owner();
  if (!owner)
    throw Error("expected a value from a region around the target, but got one from elsewhere");

  Output &outer = RouteTo(owner->region(), value);
  if (Argument *existing = FindArgument(region, outer))
    return *existing;
  if (auto *gamma = As<GammaNode>(owner))
    return gamma->AddEntry(region, outer);
  if (auto *theta = As<ThetaNode>(owner))
    return theta->AddLoopValue(outer).pre;
  return As<DefinitionNode>(owner)->AddContext(outer);
}

bool IsSameValue(Output &a, Output &b) {
  const Output &first = TraceOrigin(a);
  const Output &second = TraceOrigin(b);
  if (&first == &second)
    return true;
  const SimpleOperation *constant = ConstantOperationOf(first);
  return constant && constant == ConstantOperationOf(second);
}

bool AllUsers(const Output &value, const std::function<bool(Input &)> &accepts) {
  std::vector<const Output *> pending;
  for (const Output *current = &value;; pending.pop_back()) {
    for (Input &user : current->users()) {
      if (Is<StructuralNode>(user.node())) {
        Argument *argument = static_cast<Entry &>(user).argument();
        if (argument && OuterValueOf(*argument)) {
          pending.push_back(argument);
          continue;
        }
      }
      // `TraceOrigin` does not lead back from a loop's output, so one that is used counts.
      const ThetaNode *theta = user.node() ? nullptr : As<ThetaNode>(user.region().owner());
      const bool onlyRoutes = theta && user.index() > 0 &&
                              theta->loop_value(user.index() - 1).IsInvariant() &&
                              !theta->output(user.index() - 1).HasUsers();
      if (!onlyRoutes && !accepts(user))
        return false;
    }
    if (pending.empty())
      return true;
    current = pending.back();
  }
}

Outputs Dissolve(Region &inner) {
  Node &owner = *inner.owner();
  Region &outer = owner.region();
  Outputs results;
  for (Input &result : inner.results()) {
    const Argument *argument = AsArgument(result.origin());
    results.push_back(argument ? &argument->entry()->origin() : &result.origin());
    result.Disconnect();
  }
  outer.NotesBefore(&owner).Take(inner.notes);
  for (Node &node : inner.nodes())
    outer.Move(node, &owner);
  for (Argument &argument : inner.arguments())
    argument.ReplaceWith(argument.entry()->origin());
  return results;
}

} // namespace jlm::rvsdg
