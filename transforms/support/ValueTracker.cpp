#include "transforms/support/ValueTracker.hpp"

#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {

void ValueTracker::At(Node &node, std::function<void()> action) {
  actions_[&node] = std::move(action);
  for (Node *owner = node.region().owner(); owner && holdsActions_.insert(owner).second;)
    owner = owner->region().owner();
}

void ValueTracker::Run(const std::function<void()> &atEnd) {
  for (Node *node : TopDown(region_))
    Visit(*node);
  if (atEnd)
    atEnd();
  builder_.Finish();
}

void ValueTracker::RunIn(rvsdg::StructuralNode &node, const std::function<void()> &atEnd) {
  Visit(node);
  atEnd();
  builder_.Finish();
}

void ValueTracker::Visit(Node &node) {
  if (holdsActions_.contains(&node)) {
    builder_.Enter(*As<rvsdg::StructuralNode>(&node), [&](const Region &region) {
      for (Node *inner : TopDown(region))
        Visit(*inner);
    });
  } else if (const auto action = actions_.find(&node); action != actions_.end()) {
    const rvsdg::InsertBefore position(node);
    action->second();
  }
}

} // namespace jlm::transforms
