#pragma once

/// \file
/// The storage of nodes, and the observers of their changes.

#include "rvsdg/FlatMap.hpp"
#include "rvsdg/Port.hpp"

#include <memory>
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

/// The storage of one lambda's body, or of the root region. Nothing in it is freed while a pass
/// runs, so a pointer to a removed node stays safe to ask `IsRemoved`.
class Arena {
public:
  explicit Arena(Graph &graph) : graph_(graph) {}

  Graph &graph() const { return graph_; }

  template <class T>
  T *Allocate(size_t count, size_t extraBytes = 0) {
    static_assert(alignof(T) <= Alignment);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
    const size_t bytes = ((count * sizeof(T)) + extraBytes + Alignment - 1) & ~(Alignment - 1);
    if (bytes > storage_.room.size())
      Grow(bytes);
    return reinterpret_cast<T *>(std::exchange(storage_.room, storage_.room.subspan(bytes)).data());
  }

  /// Frees the body of a lambda that has been removed, unless a witness may refer to it.
  void Release();

  uint32_t NewNodeId() { return numNodeIds_++; }
  uint32_t NewOutputId() { return numOutputIds_++; }
  size_t NumNodeIds() const { return numNodeIds_; }
  size_t NumOutputIds() const { return numOutputIds_; }
  /// Grows whenever a node is made or removed, so that what was derived from the nodes can be kept.
  size_t version() const { return numNodeIds_ + numRemovals_; }
  void RecordRemoval() {
    ++numRemovals_;
    ++numDeadNodes_;
  }
  size_t NumLiveNodes() const { return numNodeIds_ - numRemovals_; }
  /// Those that were removed and still take room.
  size_t NumDeadNodes() const { return numDeadNodes_; }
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
  friend class Compactor;
  friend class InsertBefore;

  static constexpr size_t Alignment = alignof(void *);

  struct Storage {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would write to all of a chunk.
    std::vector<std::unique_ptr<std::byte[]>> chunks;
    /// What is left of the last.
    std::span<std::byte> room;
    size_t numBytes = 0;
  };

  void Grow(size_t leastBytes);

  Graph &graph_;
  Storage storage_;
  std::unordered_map<const Output *, std::string_view> names_;
  /// Null for an output that is in use again.
  FlatMap<const Output *, Output *> replacements_;
  std::vector<uint32_t> numbers_;
  uint32_t numberOffset_ = 0;
  Observer *observer_ = nullptr;
  Witness *witness_ = nullptr;
  Node *insertionPoint_ = nullptr;
  uint32_t numNodeIds_ = 0;
  uint32_t numOutputIds_ = 0;
  uint32_t numRemovals_ = 0;
  uint32_t numDeadNodes_ = 0;
  uint32_t lastMark_ = 0;
  bool hasNotes_ = false;
  bool mayHoldLoops_ = false;
};

} // namespace jlm::rvsdg
