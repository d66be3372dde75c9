#pragma once

/// \file
/// The storage of nodes, and the observers of their changes.

#include "rvsdg/Port.hpp"

#include <memory_resource>
#include <unordered_map>

namespace jlm::rvsdg {

class Graph;

/// Is told of the changes within one arena.
class Observer {
public:
  virtual ~Observer() = default;
  /// A node was made, or moved to another region.
  virtual void OnPlace(Node &node) = 0;
  /// An existing input has a new origin.
  virtual void OnConnect(Input &input) = 0;
  virtual void OnUserLost(Output &output) = 0;
};

/// Records the changes within one arena for a reader. Unlike an `Observer`, it stays across passes.
class Witness {
public:
  virtual ~Witness() = default;
  virtual void OnMake(Node &node) = 0;
  /// The node still has its operands.
  virtual void OnRemove(Node &node) = 0;
  virtual void OnReplace(const Output &old, Output &replacement) = 0;
  /// Between these two, the rewriter applies at most one rule to the node.
  virtual void BeforeRules(Node &node) = 0;
  virtual void AfterRules() = 0;
};

/// The storage of one lambda's body, or of the root region. Nothing in it is freed while that
/// lambda is in the graph, so a pointer to a removed node stays safe to ask `IsRemoved`.
class Arena {
public:
  explicit Arena(Graph &graph) : graph_(graph) {}

  Graph &graph() const { return graph_; }

  template <class T>
  T *Allocate(size_t count, size_t extraBytes = 0) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
    return static_cast<T *>(memory_.allocate((count * sizeof(T)) + extraBytes, alignof(T)));
  }

  /// Frees the body of a lambda that has been removed, unless a witness or a note may refer to it.
  void Release();

  uint32_t NewNodeId() { return numNodeIds_++; }
  uint32_t NewOutputId() { return numOutputIds_++; }
  size_t NumNodeIds() const { return numNodeIds_; }
  size_t NumOutputIds() const { return numOutputIds_; }
  /// Grows whenever a node is made or removed, so that what was derived from the nodes can be kept.
  size_t version() const { return numNodeIds_ + numRemovals_; }
  void RecordRemoval() { ++numRemovals_; }
  /// False if it never held a theta, so that loop passes need not look.
  bool MayHoldLoops() const { return mayHoldLoops_; }
  void RecordLoop() { mayHoldLoops_ = true; }
  /// A value that no node's `mark` has yet.
  uint32_t NewMark() { return ++lastMark_; }

  Observer *observer() const { return observer_; }
  void SetObserver(Observer *observer) { observer_ = observer; }
  Witness *witness() const { return witness_; }
  void SetWitness(Witness *witness) { witness_ = witness; }
  Node *insertion_point() const { return insertionPoint_; }

  std::string_view NameOf(const Output &output) const;
  void SetName(const Output &output, std::string_view name);

  /// The number that dumps show for a value: its id, unless the arena was read from text.
  uint32_t NumberOf(const Output &output) const {
    return output.id() < numbers_.size() ? numbers_[output.id()] : output.id() + numberOffset_;
  }
  /// Takes a distinct number for each id so far. Later values get higher ones.
  void SetNumbers(std::vector<uint32_t> numbers);

  /// Notes are not users, so they learn of replacements from here.
  void EnableNotes() { hasNotes_ = true; }
  bool HasNotes() const { return hasNotes_; }
  void RecordReplacement(const Output &old, Output &replacement);
  /// What stands for `output` after all replacements so far.
  Output &LatestVersionOf(Output &output) const;

private:
  friend class InsertBefore;

  Graph &graph_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<const Output *, std::string_view> names_{&memory_};
  std::pmr::unordered_map<const Output *, Output *> replacements_{&memory_};
  std::vector<uint32_t> numbers_;
  uint32_t numberOffset_ = 0;
  Observer *observer_ = nullptr;
  Witness *witness_ = nullptr;
  Node *insertionPoint_ = nullptr;
  uint32_t numNodeIds_ = 0;
  uint32_t numOutputIds_ = 0;
  uint32_t numRemovals_ = 0;
  uint32_t lastMark_ = 0;
  bool hasNotes_ = false;
  bool mayHoldLoops_ = false;
};

} // namespace jlm::rvsdg
