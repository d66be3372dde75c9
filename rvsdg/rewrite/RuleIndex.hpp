#pragma once

#include "rvsdg/FlatMap.hpp"
#include "rvsdg/rewrite/ChangeLog.hpp"
#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::rvsdg {

/// Finds the rules that may apply to a node, in a time that does not depend on how many others
/// there are.
class RuleIndex {
public:
  struct Entry {
    const Rule *rule;
    ChangeLog::Counter *counter;
  };

  RuleIndex(const RuleSet &rules, ChangeLog &log);

  /// In the order of the set.
  std::span<const Entry> CandidatesFor(const Node &node);

private:
  using Entries = std::vector<Entry>;

  struct OfClass {
    Entries all;
    /// Whether any of them asks for a variant or an outline.
    bool isSelective = false;
  };

  std::vector<OfClass> byClass_;
  /// It is filled as outlines turn up.
  FlatMap<Outline, std::optional<Entries>> byOutline_;
};

} // namespace jlm::rvsdg
