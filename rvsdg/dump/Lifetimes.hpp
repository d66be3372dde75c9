#pragma once

#include "rvsdg/dump/History.hpp"

namespace jlm::rvsdg {

/// In which steps of a history each node exists, and what stands for it in the last.
class Lifetimes {
public:
  using Id = Snapshot::Id;

  explicit Lifetimes(const History &history);

  /// Nothing for a node that came and went within one step.
  std::optional<size_t> NearestStepWith(Id node, size_t step) const;
  /// The node itself, unless it was removed and has an heir of its own sort.
  Id LastHeirOf(Id node) const;
  /// That, if the last step has it; or else a copy, which is known by the node's tag.
  std::optional<Id> FinalNodeFor(Id node, uint32_t tag) const;

private:
  struct Life {
    const Snapshot::Node *node;
    size_t firstStep;
    /// The step that removes it.
    std::optional<size_t> end = std::nullopt;
    std::optional<Id> heir = std::nullopt;
  };

  std::unordered_map<Id, Life> lives_;
  std::unordered_map<uint32_t, std::vector<const Snapshot::Node *>> finalNodesByTag_;
};

} // namespace jlm::rvsdg
