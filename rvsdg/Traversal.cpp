#include "rvsdg/Traversal.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/FlatMap.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::rvsdg {

namespace {

/// Lists each node after the depth-first walk through its producers.
void SortInto(std::vector<Node *> &order, const Region &region) {
  struct Frame {
    Node *node;
    size_t nextInput;
  };
  std::vector<Frame> suspended;
  // The nodes' own marks are left alone, since several threads may read one callee.
  FlatMap<uint32_t, bool> isSeen;
  isSeen.Reserve(region.num_nodes());
  const auto isNew = [&](const Node &node) { return !std::exchange(isSeen[node.id()], true); };
  bool isSorted = true;
  for (Node &start : region.nodes()) {
    if (!isNew(start))
      continue;
    for (Frame frame{&start, 0};;) {
      if (frame.nextInput < frame.node->ninputs()) {
        const Input &input = frame.node->input(frame.nextInput++);
        Node *producer = input.IsConnected() ? input.origin().node() : nullptr;
        if (producer && isNew(*producer)) {
          suspended.push_back(std::exchange(frame, {producer, 0}));
          isSorted = false;
        }
        continue;
      }
      order.push_back(frame.node);
      if (suspended.empty())
        break;
      frame = suspended.back();
      suspended.pop_back();
    }
  }
  region.SetKnownSorted(isSorted);
}

} // namespace

std::vector<Node *> TopDown(const Region &region) {
  std::vector<Node *> order;
  order.reserve(region.num_nodes());
  if (region.IsKnownSorted()) {
    for (Node &node : region.nodes())
      order.push_back(&node);
  } else {
    SortInto(order, region);
  }
  return order;
}

std::vector<Node *> BottomUp(const Region &region) {
  std::vector<Node *> order = TopDown(region);
  std::ranges::reverse(order);
  return order;
}

void ShuffleSchedule(Region &region, std::mt19937_64 &random) {
  std::vector<Node *> order = TopDown(region);
  std::ranges::shuffle(order, random);
  for (Node *node : order) {
    region.Move(*node, nullptr);
    if (auto *structural = As<StructuralNode>(node); structural && !Is<LambdaNode>(node))
      for (Region &subregion : structural->subregions())
        ShuffleSchedule(subregion, random);
  }
}

bool Encloses(const Region &outer, const Region &inner) {
  const Region *region = &inner;
  while (region != &outer && region->owner())
    region = &region->owner()->region();
  return region == &outer;
}

bool IsInLoop(const Node &node) {
  for (const Node *owner = node.region().owner(); owner; owner = owner->region().owner()) {
    if (owner->kind() == NodeKind::Theta)
      return true;
  }
  return false;
}

size_t LoopDepthIn(const Region &region) {
  size_t depth = 0;
  for (Node &node : region.nodes()) {
    if (const auto *structural = As<StructuralNode>(&node)) {
      for (const Region &inner : structural->subregions())
        depth = std::max(depth, LoopDepthIn(inner) + (Is<ThetaNode>(&node) ? 1 : 0));
    }
  }
  return depth;
}

size_t NestingDepth(const Region &region) {
  size_t depth = 0;
  for (Node *owner = region.owner(); owner && !Is<DefinitionNode>(owner);
       owner = owner->region().owner())
    ++depth;
  return depth;
}

} // namespace jlm::rvsdg
