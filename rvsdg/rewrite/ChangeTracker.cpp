#include "rvsdg/rewrite/ChangeTracker.hpp"

#include "rvsdg/Definitions.hpp"

#include <algorithm>

namespace jlm::rvsdg {
namespace {

// Most rules look two operands deep. Those on memory walk further, along states.
constexpr uint8_t FullReach = 7;
constexpr uint8_t StepAlongValue = 3;
constexpr uint8_t StepAlongState = 1;

} // namespace

void ChangeTracker::OnPlace(Node &node) {
  Touch(&node, FullReach);
}

void ChangeTracker::OnConnect(Input &input) {
  TouchUser(input, FullReach);
}

void ChangeTracker::OnUserLost(Output &output) {
  if (!output.HasUsers())
    Touch(output.node(), 1);
  else if (const Input *user = output.OnlyUser())
    Touch(user->node(), 1);
}

void ChangeTracker::Touch(Node *node, uint8_t reach) {
  if (!knowsChanges_ || !node || Is<DefinitionNode>(node))
    return;
  uint8_t &known = reach_[*node];
  if (known == 0)
    touched_.push_back(node);
  known = std::max(known, reach);
}

void ChangeTracker::TouchUser(const Input &user, uint8_t reach) {
  if (Is<SimpleNode>(user.node())) {
    Touch(user.node(), reach);
    return;
  }
  Touch(user.node() ? user.node() : user.region().owner(), 1);
  if (const Argument *argument =
          user.node() ? static_cast<const Entry &>(user).argument() : nullptr) {
    for (const Input &inner : argument->users())
      Touch(inner.node(), Is<SimpleNode>(inner.node()) ? reach : 1);
  }
}

std::optional<std::vector<Node *>> ChangeTracker::TakeUnsettled() {
  for (uint8_t reach = FullReach; knowsChanges_ && reach > 1; --reach) {
    for (size_t i = 0, count = touched_.size(); i < count; ++i) {
      const Node &node = *touched_[i];
      if (reach_[node] != reach || node.IsRemoved())
        continue;
      for (const Output &output : node.outputs()) {
        const uint8_t step = output.type().IsState() ? StepAlongState : StepAlongValue;
        if (step >= reach)
          continue;
        for (const Input &user : output.users())
          TouchUser(user, reach - step);
      }
    }
  }

  std::vector<Node *> nodes = std::exchange(touched_, {});
  for (const Node *node : nodes)
    reach_[*node] = 0;
  if (!std::exchange(knowsChanges_, true))
    return std::nullopt;
  std::erase_if(nodes, [](const Node *node) { return node->IsRemoved(); });
  std::ranges::sort(nodes, {}, [](const Node *node) { return node->id(); });
  return nodes;
}

} // namespace jlm::rvsdg
