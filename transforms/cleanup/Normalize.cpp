#include "transforms/cleanup/Normalize.hpp"

#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/rewrite/ChangeTracker.hpp"
#include "transforms/cleanup/DeadNodes.hpp"

namespace jlm::transforms {

void Normalize(Region &region, rvsdg::Rewriter &rewriter, rvsdg::ChangeLog &log) {
  // Each round finishes what is local, so real functions need a handful.
  const size_t maxRounds = 100 + region.arena().NumNodeIds();
  Counter &deadNodes = log[rvsdg::Rewriter::DeadNode];
  for (size_t round = 0; round < maxRounds; ++round) {
    // Dead ports count as users, and would hold back the rules that want a single one.
    EliminateDeadNodes(region, deadNodes);
    if (auto *tracker = rvsdg::ChangeTracker::Of(region.arena()))
      tracker->ForgetWhatIsSettled();
    if (!rewriter.Run(region))
      return;
  }
  throw rvsdg::Error("the rules and dead node elimination keep undoing each other");
}

void Simplify(Region &region, rvsdg::Rewriter &rewriter, rvsdg::ChangeLog &log) {
  constexpr size_t MaxRounds = 8;
  constexpr size_t NodesPerChange = 24;
  Counter &deadNodes = log[rvsdg::Rewriter::DeadNode];
  size_t numNodes = EliminateDeadNodes(region, deadNodes);
  for (size_t round = 0; round < MaxRounds; ++round) {
    const size_t numChangesBefore = log.NumChanges();
    // The few ports that die in a quiet round are left to the next run.
    if (!rewriter.Run(region) || (log.NumChanges() - numChangesBefore) * NodesPerChange < numNodes)
      return;
    numNodes = EliminateDeadNodes(region, deadNodes);
  }
}

void Normalize(Region &region) {
  rvsdg::ChangeLog log;
  rvsdg::Rewriter rewriter(AllRules(), log);
  Normalize(region, rewriter, log);
}

} // namespace jlm::transforms
