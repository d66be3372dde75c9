#pragma once

/// \file
/// Walks over the nodes of a region, and questions about nesting.

#include "rvsdg/Region.hpp"

#include <random>

namespace jlm::rvsdg {

/// The region's nodes, each after those it depends on, and otherwise in their preferred order.
/// This is a snapshot: the caller may change the region, and then checks `IsRemoved`.
std::vector<Node *> TopDown(const Region &region);

/// The reverse of `TopDown`.
std::vector<Node *> BottomUp(const Region &region);

/// Calls `visit` for every node in the region and below it, in list order, inner nodes before their
/// owner. It stays within the arena, so it does not enter lambdas. `visit` may remove its node.
template <class Function>
void ForEachNode(const Region &region, const Function &visit) {
  for (Node &node : region.nodes()) {
    if (auto *structural = As<StructuralNode>(&node); structural && node.kind() != NodeKind::Lambda)
      for (Region &subregion : structural->subregions())
        ForEachNode(subregion, visit);
    visit(node);
  }
}

/// \cond internal
/// Whether `accepts` holds for some node in or below a region of a function. It stops at the first.
template <class Predicate>
bool AnyNode(const Region &region, const Predicate &accepts) {
  for (Node &node : region.nodes()) {
    if (accepts(node))
      return true;
    if (const auto *structural = As<StructuralNode>(&node)) {
      for (const Region &inner : structural->subregions()) {
        if (AnyNode(inner, accepts))
          return true;
      }
    }
  }
  return false;
}

/// Gives the region, and those below it in the arena, a random preferred order. The meaning stays.
void ShuffleSchedule(Region &region, std::mt19937_64 &random);
/// \endcond

/// Whether `inner` is `outer`, or lies below it.
bool Encloses(const Region &outer, const Region &inner);

/// Whether there is a theta around the node.
bool IsInLoop(const Node &node);

/// How deeply the thetas in the region are nested; 0 if it has none.
size_t LoopDepthIn(const Region &region);

/// The number of gammas and thetas around the region.
size_t NestingDepth(const Region &region);

} // namespace jlm::rvsdg
