#pragma once

/// \file
/// Inputs and outputs, the two ends of an edge.

#include "rvsdg/Range.hpp"
#include "rvsdg/Type.hpp"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace jlm::rvsdg {

class Node;
class Output;
class Region;

/// What inputs and outputs have in common: each belongs to a node, or to the border of a region.
class Port {
public:
  Port(const Port &) = delete;
  Port &operator=(const Port &) = delete;

  /// Null for a region's argument or result.
  Node *node() const { return onBorder_ ? nullptr : static_cast<Node *>(owner_); }
  Region &region() const;
  size_t index() const { return index_; }

protected:
  /// \cond internal
  Port(Node &node, size_t index) : owner_(&node), index_(index), onBorder_(false) {}
  Port(Region &region, size_t index) : owner_(&region), index_(index), onBorder_(true) {}
  ~Port() = default;
  /// \endcond

private:
  friend class Compactor;
  template <class>
  friend class PortList;
  void *owner_;
  uint32_t index_ : 31;
  uint32_t onBorder_ : 1;
};

/// The end of an edge: a node's operand, or a region's result.
class Input : public Port {
public:
  /// \cond internal
  Input(Node &node, size_t index) : Port(node, index) {}
  Input(Region &region, size_t index) : Port(region, index) {}
  /// \endcond

  /// False only while a structural node is being built.
  bool IsConnected() const { return origin_ != nullptr; }
  Output &origin() const { return *origin_; }
  const Type &type() const;
  /// \cond internal
  Input *next_user() const { return nextUser_; }
  /// \endcond

  /// Moves the edge. The origin must be in the same region, and of the type of the previous one.
  void SetOrigin(Output &origin);
  void Disconnect();

private:
  friend class Compactor;
  friend class SimpleNode;
  void Link(Output &origin);

  Output *origin_ = nullptr;
  Input *nextUser_ = nullptr;
  Input **linkToThis_ = nullptr;
};

/// The start of any number of edges: a node's result, or a region's argument.
class Output : public Port {
public:
  /// \cond internal
  template <class Owner>
  Output(Owner &owner, size_t index, const Type &type, uint32_t id)
      : Port(owner, index), id_(id), type_(&type) {}
  /// \endcond

  const Type &type() const { return *type_; }
  /// Dense within the arena, and never reused.
  uint32_t id() const { return id_; }
  /// What dumps call it, as in `%7`. That is its id, unless it was read from text.
  uint32_t number() const;
  /// \cond internal
  /// Whether it is still part of the graph. A note may mention one that is not.
  bool IsLive() const;
  /// \endcond

  ListRange<Input, &Input::next_user> users() const {
    return ListRange<Input, &Input::next_user>(firstUser_);
  }
  bool HasUsers() const { return firstUser_ != nullptr; }
  /// Null if there are none or several.
  Input *OnlyUser() const { return firstUser_ && !firstUser_->next_user() ? firstUser_ : nullptr; }
  /// Hands all users, and the notes that mention this output, to `replacement`.
  void ReplaceWith(Output &replacement);

  /// The name that the value had in the source, if any.
  std::string_view name() const;
  void SetName(std::string_view name);

  /// Prints the value and what computes it to standard error, for use in a debugger.
  void dump() const;

private:
  friend class Compactor;
  friend class Input;
  uint32_t id_;
  const Type *type_;
  Input *firstUser_ = nullptr;
};

/// The operands or results of a node.
using Outputs = std::vector<Output *>;
/// The same, in storage of the caller.
using OutputSpan = std::span<Output *const>;

inline const Type &Input::type() const {
  return origin_->type();
}

class Argument;

/// An input of a structural node.
class Entry : public Input {
public:
  /// \cond internal
  using Input::Input;
  /// \endcond

  /// The argument that carries the value inside; null for a gamma's predicate.
  Argument *argument() const { return argument_; }

private:
  friend class Compactor;
  friend class StructuralNode;
  Argument *argument_ = nullptr;
};

/// An argument of a region.
class Argument : public Output {
public:
  /// \cond internal
  using Output::Output;
  /// \endcond

  /// The input that feeds it; null for a parameter, an import or a recursion variable.
  Entry *entry() const { return entry_; }

private:
  friend class Compactor;
  friend class StructuralNode;
  Entry *entry_ = nullptr;
};

/// The output as a region's argument, or null if it belongs to a node.
inline Argument *AsArgument(Output &output) {
  return output.node() ? nullptr : static_cast<Argument *>(&output);
}

} // namespace jlm::rvsdg
