#pragma once

#include "transforms/vectorize/LaneOperation.hpp"
#include "transforms/vectorize/slp/Order.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms::vectors {

/// Scalars of one region that are to be the lanes of one vector.
struct Bundle {
  enum class Kind : uint8_t {
    /// They have one operation, or two such as `add` and `sub`.
    Operation,
    /// They are loaded from consecutive addresses, in any order.
    Load,
    /// They are taken from one vector.
    Shuffle,
    /// They stay as they are, and are put together.
    Pack,
  };

  Outputs lanes;
  Kind kind = Kind::Pack;
  std::vector<Bundle *> operands = {};
  /// For each lane, where it is in the loaded or the given vector, or in the results of the first
  /// and the second operation.
  LaneMap sources = {};
  std::vector<LaneOperation> operations = {};
  /// Once it is made.
  Output *vector = nullptr;

  const VectorType &type() const { return VectorOf(lanes[0]->type(), lanes.size()); }
  /// The vector takes over the work of the lanes' nodes.
  bool ReplacesNodes() const { return kind != Kind::Pack; }
  std::vector<Node *> Nodes() const;
  /// Whether the lanes are all those of a source of that length, as they stand there.
  bool IsInOrder(size_t length) const;
  /// It is in a loop, and can be packed before that.
  bool IsInvariant() const;
};

/// Bundles, and those of their operands as far as these are alike. Growing and weighing it changes
/// nothing.
class Tree {
public:
  Tree(Region &region, Order &order) : region_(region), order_(order) {}

  Bundle &Add(const Outputs &lanes, size_t depth = 0);
  /// Says that this use of a scalar will be gone.
  void Consume(const Input &seed) { seeds_.insert(&seed); }

  /// What the scalars that die cost, less what the vectors and the moves between the two do.
  Cost GainOn(const Target &target);
  /// Whether its loads keep their order with those stores, once these are done at the last of them.
  bool AllowsDelay(std::span<Node *const> stores) const;

  /// Makes the vector and those that it needs, after `GainOn`. A pack is made where new nodes go.
  Output &VectorFor(Bundle &bundle);
  /// Once the seeds are gone, hands other users the lanes of the vectors, and removes the scalars.
  void RemoveScalars();

private:
  void Classify(Bundle &bundle, size_t depth);
  bool TryLoad(Bundle &bundle) const;
  bool TryOperation(Bundle &bundle, size_t depth);
  /// Finds the lanes whose scalars stay, and those that are extracted.
  void FindSurvivors();
  Cost CostOf(const Bundle &bundle, const Target &target) const;

  Region &region_;
  Order &order_;
  std::deque<Bundle> bundles_;
  /// The bundle that replaces a node.
  ::llvm::DenseMap<const Node *, Bundle *> owners_;
  ::llvm::DenseSet<const Input *> seeds_;
  ::llvm::DenseSet<const Node *> kept_;
  ::llvm::DenseSet<const Node *> extracted_;
};

/// What holds for all the nodes, for the one that does their work on a vector.
rvsdg::Annotations CommonAnnotations(std::span<Node *const> nodes);

} // namespace jlm::transforms::vectors
