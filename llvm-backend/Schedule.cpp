#include "llvm-backend/Schedule.hpp"

#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::backend {
namespace {

/// How far back a gamma looks for the producer of its predicate.
constexpr ptrdiff_t MaxDistance = 64;

using Position = std::vector<Node *>::iterator;

/// Of the nodes between the two, those that the gamma does not need move behind it.
void Close(Position producer, Position gamma, uint32_t isNeeded) {
  (*gamma)->mark = isNeeded;
  std::vector<Node *> delayed;
  for (Position node = gamma; node != producer; --node) {
    if ((*node)->mark != isNeeded) {
      delayed.push_back(*node);
      continue;
    }
    for (const Input &input : (*node)->inputs()) {
      if (Node *needed = input.origin().node())
        needed->mark = isNeeded;
    }
  }
  const auto rest =
      std::remove_if(producer + 1, gamma + 1, [&](Node *node) { return node->mark != isNeeded; });
  std::ranges::reverse_copy(delayed, rest);
}

} // namespace

std::vector<Node *> Schedule(const Region &region) {
  std::vector<Node *> order = TopDown(region);
  for (auto node = order.begin(); node != order.end(); ++node) {
    const auto *gamma = As<rvsdg::GammaNode>(*node);
    if (!gamma || !(Is<rvsdg::ControlType>(gamma->predicate().type()) ||
                    Is<rvsdg::GammaNode>(gamma->predicate().origin().node())))
      continue;
    const auto producer = std::find(node - std::min(node - order.begin(), MaxDistance), node,
                                    gamma->predicate().origin().node());
    if (node - producer > 1)
      Close(producer, node, region.arena().NewMark());
  }
  return order;
}

} // namespace jlm::backend
