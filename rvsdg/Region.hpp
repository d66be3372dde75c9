#pragma once

/// \file
/// The acyclic graphs of which an RVSDG is nested.

#include "rvsdg/Node.hpp"

namespace jlm::rvsdg {

/// An acyclic graph with arguments and results. No edge crosses its border, and any topological
/// order of its nodes is a correct schedule.
class Region {
public:
  Region(const Region &) = delete;
  Region &operator=(const Region &) = delete;

  Graph &graph() const { return arena_.graph(); }
  /// Null for the root region.
  StructuralNode *owner() const { return owner_; }
  /// Its position among its owner's regions.
  size_t index() const { return this - owner_->subregions().data(); }

  size_t narguments() const { return arguments_.size(); }
  size_t nresults() const { return results_.size(); }
  Argument &argument(size_t index) const { return arguments_[index]; }
  Input &result(size_t index) const { return results_[index]; }
  auto arguments() const {
    return PortRange<Region, Argument, &Region::argument>(*this, 0, narguments());
  }
  auto results() const { return PortRange<Region, Input, &Region::result>(*this, 0, nresults()); }

  /// The nodes in their preferred order; `TopDown` gives a valid one.
  auto nodes() const { return ListRange<Node, &Node::next>(first_); }
  Node *first_node() const { return first_; }
  Node *last_node() const { return last_; }
  bool empty() const { return first_ == nullptr; }

  /// Takes out a node whose outputs have no users, or none that will stay. Its notes remain.
  void Remove(Node &node);
  /// Lists `node` before `position`, or last if that is null. If it comes from another region of
  /// this arena, the caller mends its edges.
  void Move(Node &node, Node *position);

  /// Prints the region to standard error, for use in a debugger.
  void dump() const;

  /// \cond internal
  Region(Arena &arena, StructuralNode *owner) : arena_(arena), owner_(owner) {}
  Arena &arena() const { return arena_; }

  size_t num_nodes() const { return numNodes_; }
  /// Whether `TopDown` has found the preferred order valid, and nothing has changed since. Threads
  /// that only read the region may find that at the same time.
  bool IsKnownSorted() const { return isKnownSorted_.load(std::memory_order_relaxed); }
  void SetKnownSorted(bool is) const { isKnownSorted_.store(is, std::memory_order_relaxed); }

  /// The notes that come before `position`; for null, those at the region's end.
  NoteList &NotesBefore(Node *position);
  /// The notes that come before the first node.
  NoteList notes;

  // The border is changed through the owner, which keeps its own ports in step.
  Argument &AddArgument(const Type &type);
  Input &AddResult() { return results_.Add(arena_, *this); }
  void RemoveArgumentsIf(const std::function<bool(Argument &)> &isChosen);
  void RemoveResultsIf(const std::function<bool(Input &)> &isChosen);
  /// \endcond

private:
  friend class Compactor;
  friend class SimpleNode;
  friend class StructuralNode;
  void Insert(Node &node);
  void Link(Node &node, Node *position);
  void Unlink(Node &node);
  static void MarkRemoved(Node &node, NoteList &orphans);

  Arena &arena_;
  StructuralNode *owner_;
  PortList<Argument> arguments_;
  PortList<Input> results_;
  Node *first_ = nullptr;
  Node *last_ = nullptr;
  uint32_t numNodes_ = 0;
  mutable std::atomic<bool> isKnownSorted_ = false;
};

/// While this lives, new nodes in the region of `node` are listed directly before it, and not last.
class InsertBefore {
public:
  explicit InsertBefore(Node &node);
  InsertBefore(const InsertBefore &) = delete;
  InsertBefore &operator=(const InsertBefore &) = delete;
  ~InsertBefore() { arena_.insertionPoint_ = previous_; }

private:
  Arena &arena_;
  Node *previous_;
};

inline std::span<Region> StructuralNode::subregions() const {
  return {subregions_, numSubregions_};
}

/// \cond internal
template <class Derived>
Derived &StructuralNode::Make(const Operation &operation, Region &region, size_t numRegions,
                              Arena &inner) {
  auto *node = new (region.arena().Allocate<Derived>(1)) Derived(operation, region);
  node->Place(numRegions, inner);
  return *node;
}
/// \endcond

} // namespace jlm::rvsdg
