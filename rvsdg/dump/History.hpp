#pragma once

#include "rvsdg/dump/Lineage.hpp"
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
    /// The rule or pass. For one that was rewritten on its way, it is the last.
    std::string cause;
    /// For one that went: the value that took over its users, if that has stayed.
    std::optional<Id> replacement = std::nullopt;
    /// The node that carries on its instruction, if there is one.
    std::optional<Id> heir = std::nullopt;
    /// All that rewrote or removed it, in order, if that is more than the cause.
    std::vector<std::string> trail = {};
    /// If it went for lack of users, the rule or pass that took the last; empty if unknown.
    std::string unusedAfter = {};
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
  History(const Region &region, std::string_view firstStep, PlaceFinder placeOf,
          SymbolFinder symbolOf = nullptr);

  /// Keeps the causes for the step that is under way. A new node without a tag gets that of the
  /// node that it replaces.
  void Note(const Change &change);
  /// Adds a step, unless the region looks as it did before.
  void EndStep(std::string_view pass, std::string_view rule = {});

  const std::vector<Step> &steps() const { return steps_; }
  /// The region after the last step.
  const Snapshot &latest() const { return latest_; }

private:
  const Region *region_;
  PlaceFinder placeOf_;
  SymbolFinder symbolOf_;
  std::vector<Step> steps_;
  Snapshot latest_;

  // Of the step that is under way:
  Lineage lineage_;
  std::map<std::string, size_t> rules_;
};

} // namespace jlm::rvsdg
