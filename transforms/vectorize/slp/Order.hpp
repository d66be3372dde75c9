#pragma once

#include "rvsdg/SideTable.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms::vectors {

/// An order in which a region's nodes may run, and which accesses may be moved within it.
class Order {
public:
  /// Takes the nodes of one region, in a valid order.
  void Reset(std::span<Node *const> nodes);

  size_t PositionOf(const Node &node) const { return positions_.Get(node); }
  /// A region's result comes after all nodes.
  bool IsAfter(const Input &user, const Node &node) const {
    return !user.node() || PositionOf(*user.node()) > PositionOf(node);
  }
  Node &First(std::span<Node *const> nodes) const;
  Node &Last(std::span<Node *const> nodes) const;

  /// Runs `make`, whose nodes then stand just before `place`.
  void Insert(Node &place, const std::function<void()> &make);

  /// Whether plain loads may all be done at the first of them, or stores at the last.
  bool MayBeJoined(std::span<Node *const> accesses) const;

private:
  rvsdg::SideTable<Node, size_t> positions_;
};

/// Whether two plain accesses must keep their order.
bool Conflict(Node &earlier, Node &later);

} // namespace jlm::transforms::vectors
