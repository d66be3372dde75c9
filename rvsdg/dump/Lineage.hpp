#pragma once

#include "rvsdg/dump/Journal.hpp"

#include <unordered_map>

namespace jlm::rvsdg {

/// Follows each node through the changes of one step: who made it, who removed it, and what took
/// its place.
///
/// The heir of a removed node is a new one that carries on its instruction, as a store does that a
/// rule has made again with another state. What an old node or a constant takes over has no heir.
class Lineage {
public:
  using Id = uint32_t;

  struct Fate {
    /// The rule or pass that removed the node, and then each that removed an heir.
    std::vector<std::string> causes;
    /// The last heir, if that is still there.
    const Node *heir = nullptr;
    /// What has the users now. Null if the node was deleted, and nothing does its work.
    const Output *replacement = nullptr;
    /// If it went for lack of users, the rule or pass that took the last; empty if unknown.
    std::string unusedAfter = {};
  };

  /// A new node without a tag gets that of the node that it replaces.
  void Note(const Change &change);

  /// Empty unless a change has made the node.
  std::string_view MakerOf(Id node) const;
  /// Without causes unless a change has removed the node.
  Fate FateOf(Id node) const;

private:
  /// Changes are counted from 1.
  struct Origin {
    std::string cause;
    size_t change;
  };
  struct Handover {
    const Output *replacement;
    Origin origin;
  };
  struct Removal {
    std::string cause;
    const Node *heir = nullptr;
    const Output *replacement = nullptr;
  };

  void NoteReplacement(const Change::Replacement &replacement, const Origin &origin);
  void NoteRemoval(const Change::Described &removed, std::string_view cause);
  void FindRemadeNodes(const Change &change);
  Removal RemovalOf(const Node &node, std::string_view cause) const;
  const Node *HeirIn(const Handover &handover, const Node &node) const;
  bool IsMadeIn(size_t change, const Node *node) const;

  size_t numChanges_ = 0;
  std::unordered_map<Id, Origin> origins_;
  std::unordered_map<const Output *, Handover> handovers_;
  std::unordered_map<Id, Removal> removals_;
  /// For a node that has lost its last user to a removal, the cause of that.
  std::unordered_map<Id, std::string> unusedAfter_;
};

} // namespace jlm::rvsdg
