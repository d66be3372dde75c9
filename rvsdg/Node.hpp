#pragma once

/// \file
/// Nodes, simple and structural, and how to ask what one is.

#include "rvsdg/Note.hpp"
#include "rvsdg/Operation.hpp"
#include "rvsdg/PortList.hpp"

#include <functional>
#include <initializer_list>

namespace jlm::rvsdg {

/// Which class a node has; see `As`.
enum class NodeKind : uint8_t { Simple, Gamma, Theta, Lambda, Delta, Phi };

/// A node of the graph. It lives in its region's arena; `Region::Remove` takes it out.
class Node {
public:
  Node(const Node &) = delete;
  Node &operator=(const Node &) = delete;

  NodeKind kind() const { return kind_; }
  const Operation &operation() const { return *operation_; }
  Region &region() const { return *region_; }
  /// Dense within the arena, and never reused.
  uint32_t id() const { return id_; }
  bool IsRemoved() const { return isRemoved_; }

  size_t ninputs() const;
  size_t noutputs() const;
  Input &input(size_t index) const;
  Output &output(size_t index) const;
  /// The origin of an input.
  Output &operand(size_t index) const { return input(index).origin(); }

  using InputIteratorRange = PortRange<Node, Input, &Node::input>;
  using OutputIteratorRange = PortRange<Node, Output, &Node::output>;
  InputIteratorRange inputs() const { return {*this, 0, ninputs()}; }
  OutputIteratorRange outputs() const { return {*this, 0, noutputs()}; }
  /// The origins of all inputs.
  Outputs Operands() const;
  /// All outputs.
  Outputs Results() const;
  bool HasUsers() const;

  /// The neighbours in the region's list, which is the preferred order and not always a valid one.
  Node *next() const { return next_; }
  Node *previous() const { return previous_; }

  /// Prints the node and all in it to standard error, for use in a debugger.
  void dump() const;

  Annotations annotations;
  /// \cond internal
  /// The notes that directly follow this node.
  NoteList notes;
  /// Scratch space for one traversal at a time; see `Arena::NewMark`.
  uint32_t mark = 0;
  /// That of the operation. Passes ask for little else, so it is kept at hand.
  const ClassId classId;
  /// \endcond

protected:
  /// \cond internal
  Node(NodeKind kind, const Operation &operation, Region &region);
  ~Node() = default;

  const Operation *operation_;
  /// \endcond

private:
  friend class Compactor;
  friend class Region;
  Region *region_;
  Node *previous_ = nullptr;
  Node *next_ = nullptr;
  uint32_t id_;
  NodeKind kind_;
  bool isRemoved_ = false;
};

/// A node without regions. Its ports lie directly behind it in memory.
class SimpleNode final : public Node {
public:
  /// Makes exactly this node. Throws if the operands do not fit the operation or the region.
  static SimpleNode &Create(Region &region, const SimpleOperation &operation, OutputSpan operands);
  static SimpleNode &Create(Region &region, const SimpleOperation &operation,
                            std::initializer_list<Output *> operands = {}) {
    return Create(region, operation, OutputSpan(operands.begin(), operands.size()));
  }

  static bool IsKind(NodeKind kind) { return kind == NodeKind::Simple; }
  const SimpleOperation &operation() const {
    return static_cast<const SimpleOperation &>(*operation_);
  }

private:
  friend class Node;
  SimpleNode(const SimpleOperation &operation, Region &region);

  Output *first_output() const {
    return reinterpret_cast<Output *>(const_cast<SimpleNode *>(this) + 1);
  }
  Input *first_input() const { return reinterpret_cast<Input *>(first_output() + numOutputs_); }

  uint32_t numInputs_;
  uint32_t numOutputs_;
};

/// A node with regions: a gamma, theta, lambda, delta or phi.
class StructuralNode : public Node {
public:
  static bool IsKind(NodeKind kind) { return kind != NodeKind::Simple; }

  std::span<Region> subregions() const;
  Entry &entry(size_t index) const { return inputs_[index]; }

  /// Drops the chosen arguments with the inputs that feed them. They must have no users.
  void RemoveEntriesIf(const std::function<bool(Argument &)> &isChosen);

protected:
  /// \cond internal
  /// Makes a node with empty regions. Their nodes will live in `inner`.
  template <class Derived>
  static Derived &Make(const Operation &operation, Region &region, size_t numRegions, Arena &inner);

  StructuralNode(NodeKind kind, const Operation &operation, Region &region)
      : Node(kind, operation, region) {}

  Entry &AddInput();
  Output &AddOutput(const Type &type);
  /// Adds an input, still unconnected, and the argument of `subregion` that it feeds.
  Argument &AddEntry(Region &subregion, const Type &type);
  Argument &AddEntry(Region &subregion, Output &origin);
  void RemoveOutputs(const std::vector<bool> &isChosen);
  /// \endcond

private:
  friend class Compactor;
  friend class Node;
  void Place(size_t numRegions, Arena &inner);

  PortList<Entry> inputs_;
  PortList<Output> outputs_;
  Region *subregions_ = nullptr;
  size_t numSubregions_ = 0;
};

inline size_t Node::ninputs() const {
  return kind_ == NodeKind::Simple ? static_cast<const SimpleNode *>(this)->numInputs_
                                   : static_cast<const StructuralNode *>(this)->inputs_.size();
}

inline size_t Node::noutputs() const {
  return kind_ == NodeKind::Simple ? static_cast<const SimpleNode *>(this)->numOutputs_
                                   : static_cast<const StructuralNode *>(this)->outputs_.size();
}

inline Input &Node::input(size_t index) const {
  return kind_ == NodeKind::Simple ? static_cast<const SimpleNode *>(this)->first_input()[index]
                                   : static_cast<const StructuralNode *>(this)->inputs_[index];
}

inline Output &Node::output(size_t index) const {
  return kind_ == NodeKind::Simple ? static_cast<const SimpleNode *>(this)->first_output()[index]
                                   : static_cast<const StructuralNode *>(this)->outputs_[index];
}

inline Region &Port::region() const {
  return onBorder_ ? *static_cast<Region *>(owner_) : static_cast<Node *>(owner_)->region();
}

/// The node as a `T`, or null if it is none, or is null.
template <std::derived_from<Node> T>
T *As(Node *node) {
  return node && T::IsKind(node->kind()) ? static_cast<T *>(node) : nullptr;
}

/// The same for a node that is not to be changed.
template <std::derived_from<Node> T>
const T *As(const Node *node) {
  return node && T::IsKind(node->kind()) ? static_cast<const T *>(node) : nullptr;
}

/// The node's operation as a `T`, or null if it is none, or the node is null.
template <std::derived_from<Operation> T>
const T *As(const Node *node) {
  if constexpr (std::is_final_v<T>)
    return node && node->classId == ClassIdOf<T>() ? static_cast<const T *>(&node->operation())
                                                   : nullptr;
  else
    return node ? As<T>(node->operation()) : nullptr;
}

/// Whether the node, or its operation, is a `T`. False for null.
template <class T>
bool Is(const Node *node) {
  return As<T>(node) != nullptr;
}

/// The operation that computes the value, if it is a constant.
inline const SimpleOperation *ConstantOperationOf(const Output &value) {
  const SimpleNode *node = As<SimpleNode>(value.node());
  return node && node->operation().IsConstant() ? &node->operation() : nullptr;
}

/// Makes a node, and gives its first output.
inline Output &CreateValue(Region &region, const SimpleOperation &operation,
                           std::initializer_list<Output *> operands = {}) {
  return SimpleNode::Create(region, operation, operands).output(0);
}

} // namespace jlm::rvsdg
