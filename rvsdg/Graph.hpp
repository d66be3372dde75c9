#pragma once

/// \file
/// The owner of a whole graph.

#include "rvsdg/Region.hpp"

#include <deque>
#include <mutex>
#include <unordered_set>

namespace jlm::rvsdg {

/// A whole RVSDG. It owns the root region, and all nodes, operations and metadata lists.
class Graph : public Classified {
public:
  Graph();
  Graph(const Graph &) = delete;
  Graph &operator=(const Graph &) = delete;
  ~Graph() override;

  Region &root() const { return *root_; }

  /// Adds something that is defined elsewhere, as an argument of the root region.
  Argument &AddImport(const TypePtr &type, std::string_view name);
  /// Makes a value of the root region visible outside, as a result.
  Input &AddExport(Output &origin);

  /// This graph's one instance of the operation.
  template <std::derived_from<Operation> T>
  const T &Intern(const T &operation) {
    const Operation &base = operation;
    return base.internedBy_ == this ? operation : static_cast<const T &>(InternCopy(operation));
  }
  /// \cond internal
  /// This graph's one instance of the list; null for an empty one.
  const Metadata *Intern(const Metadata &metadata);

  /// Whether `accepts` holds for an operation that a node of the graph has, or once had.
  bool HasOperation(const std::function<bool(const Operation &)> &accepts) const;

  /// Whether any of those has `StateNames`.
  bool NamesStates() const { return namesStates_; }

  /// The constant outside all lambdas, for a note to mention when its node is not at hand.
  Output &LastingValueOf(const SimpleOperation &constant);

  /// The storage for a new lambda.
  Arena &AddArena() { return arenas_.emplace_back(*this); }
  /// \endcond

private:
  struct MetadataHash {
    size_t operator()(const Metadata &metadata) const { return HashOf(metadata); }
  };

  const Operation &InternCopy(const Operation &operation);
  const Operation &InternShared(const Operation &operation, size_t hash);

  uint64_t tableId_;
  std::atomic<bool> namesStates_ = false;
  /// Guards the tables, since threads may work on different lambdas.
  mutable std::mutex mutex_;

  std::unordered_multimap<size_t, std::unique_ptr<Operation>> operationsByHash_;
  std::unordered_set<Metadata, MetadataHash> metadata_;
  std::deque<Arena> arenas_;
  std::unique_ptr<Region> root_;
  std::unique_ptr<Region> lastingRegion_;
  FlatMap<const Operation *, Output *> lastingValues_;
};

} // namespace jlm::rvsdg
