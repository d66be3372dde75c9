#pragma once

#include "rvsdg/dump/Journal.hpp"
#include "rvsdg/dump/Snapshot.hpp"

#include <map>

namespace jlm::rvsdg {

/// How one region and all below it changed, step by step. Each step holds only what differs from
/// the step before.
class History {
public:
  using Id = Snapshot::Id;

  /// A node that came or went in a step.
  struct Event {
    Id node;
    /// The rule or pass.
    std::string cause;
    /// For one that went: the value that took over its users, if that has stayed.
    std::optional<Id> replacement = std::nullopt;
  };

  struct Step {
    std::string pass;
    /// Empty unless the step is a single rewrite.
    std::string rule = {};
    /// The records that are new, or differ from before.
    Snapshot changed = {};
    std::vector<Event> made = {};
    std::vector<Event> removed = {};
    /// How often each rule applied.
    std::map<std::string, size_t> rules = {};
  };

  /// The region as it is now is the first step.
  History(const Region &region, std::string_view firstStep, PlaceFinder placeOf);

  /// Keeps the causes for the step that is under way. A new node without a tag gets that of the
  /// node that it replaces.
  void Note(const Change &change);
  /// Adds a step, unless the region looks as it did before.
  void EndStep(std::string_view pass, std::string_view rule = {});

  const std::vector<Step> &steps() const { return steps_; }
  /// The region after the last step.
  const Snapshot &latest() const { return latest_; }

private:
  void NoteRemoval(const Node &node, std::string_view cause);
  std::optional<Id> FinalReplacementOf(const Snapshot::Node &node) const;

  const Region *region_;
  PlaceFinder placeOf_;
  std::vector<Step> steps_;
  Snapshot latest_;

  // Of the step that is under way:
  std::unordered_map<Id, std::string> makers_;
  std::unordered_map<Id, std::string> removers_;
  std::unordered_map<Id, Id> replacements_;
  std::map<std::string, size_t> rules_;
};

} // namespace jlm::rvsdg
