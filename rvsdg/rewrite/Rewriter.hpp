#pragma once

/// \file
/// The engine that applies rules.

#include "rvsdg/rewrite/ChangeLog.hpp"
#include "rvsdg/rewrite/Rule.hpp"

#include <random>

namespace jlm::rvsdg {

/// \cond internal
class RuleIndex;
/// \endcond

/// Applies rules from a worklist until none applies.
///
/// It watches the graph, and queues whatever a change touches. The nodes that a rule makes stand
/// where the old one stood, and get its location; those of the old one's class get its metadata
/// too. Two steps are built in: `DeadNode` removes nodes without users, and `EqualNode` merges pure
/// nodes that have the same operation and operands.
class Rewriter {
public:
  static constexpr std::string_view DeadNode = "dead-node";
  static constexpr std::string_view EqualNode = "equal-node";

  /// With `shuffle`, the worklist starts in a random order.
  Rewriter(const RuleSet &rules, ChangeLog &log, std::mt19937_64 *shuffle = nullptr);
  Rewriter(Rewriter &&) noexcept;
  ~Rewriter();

  /// Visits every node in the region and below it in the arena, and again each that a change
  /// touches. A rule that looks far ahead may apply once more afterwards, so a caller that needs
  /// the fixpoint repeats this until it gives false: nothing changed. Throws if the rules do not
  /// settle. Within a row of function passes, a run on a whole body starts only from around what
  /// has changed since the last.
  bool Run(Region &region);
  /// Applies the rule of that name wherever it fits, and nothing else: no other rule, and neither
  /// of the built-in steps unless it is the one named.
  bool RunOnly(std::string_view rule, Region &region);

  /// \cond internal
  /// A number that is new each time this thread starts to try rules on a node, so that these can
  /// share what they find out. It is 0 at other times.
  static uint64_t CurrentVisit();
  /// \endcond

private:
  class Sweep;

  std::unique_ptr<RuleIndex> index_;
  ChangeLog::Counter &deadNodes_;
  ChangeLog::Counter &equalNodes_;
  std::mt19937_64 *shuffle_;
};

} // namespace jlm::rvsdg
