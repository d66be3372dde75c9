// What is known of a directed graph: order, components, dominators and loops.
#include "rvsdg/flow/Dominators.hpp"
#include "rvsdg/flow/LoopForest.hpp"
#include "tests/unit/support/Digraphs.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace rvsdg;

/// The vertices that vertex 0 reaches without passing `avoided`.
std::vector<bool> ReachedAvoiding(const Digraph &graph, Vertex avoided) {
  std::vector<bool> isReached(graph.size());
  for (Vertices pending{0}; !pending.empty();) {
    const Vertex vertex = pending.back();
    pending.pop_back();
    if (vertex == avoided || isReached[vertex])
      continue;
    isReached[vertex] = true;
    std::ranges::copy(graph.successors(vertex), std::back_inserter(pending));
  }
  return isReached;
}

TEST(Digraph, OrdersOnlyWhatTheEntryReaches) {
  EXPECT_EQ(ReversePostorder(ToDigraph({{1, 2}, {}, {1}, {0}})), (Vertices{0, 2, 1}));
}

TEST(Digraph, ListsComponentsAfterThoseTheyReach) {
  const Digraph graph = ToDigraph({{2}, {2, 3}, {1}, {3}});
  EXPECT_EQ(StronglyConnectedComponents(graph), (std::vector<Vertices>{{3}, {1, 2}, {0}}));
  EXPECT_TRUE(IsCyclic(graph, {3}));
  EXPECT_FALSE(IsCyclic(graph, {0}));
}

TEST(Dominators, AgreeWithTheirDefinitionOnRandomGraphs) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    std::mt19937_64 random(seed);
    const Digraph graph = ToDigraph(RandomFlow(1 + (seed % 20), random));
    const Dominators dominators(graph);
    const std::vector<bool> isReached = ReachedAvoiding(graph, NoVertex);
    for (Vertex a = 0; a < graph.size(); ++a) {
      const std::vector<bool> isReachedOtherwise = ReachedAvoiding(graph, a);
      for (Vertex b = 0; b < graph.size(); ++b)
        ASSERT_EQ(dominators.Dominates(a, b), isReached[b] && !isReachedOtherwise[b])
            << "seed " << seed << ", vertices " << a << " and " << b;
    }
  }
}

TEST(Dominators, HandleAChainTooLongForRecursion) {
  constexpr Vertex Last = 200'000;
  Digraph chain;
  for (Vertex vertex = 0; vertex < Last; ++vertex)
    chain.AddVertex(Vertices{vertex + 1});
  chain.AddVertex();
  EXPECT_TRUE(Dominators(chain).Dominates(1, Last));
}

TEST(LoopForest, NestsAnInnerLoopInTheOuter) {
  const Digraph graph = ToDigraph({{1}, {2}, {2, 3}, {1, 4}, {}});
  const LoopForest loops(graph);
  EXPECT_EQ(loops.LoopOf(4), nullptr);
  EXPECT_EQ(loops.LoopOf(2)->parent, loops.LoopOf(1));
  EXPECT_EQ(loops.LoopOf(3)->headers, Vertices{1});
  EXPECT_EQ(loops.LoopOf(3)->latches, Vertices{3});
  EXPECT_TRUE(loops.LoopOf(3)->hasExit);
}

TEST(LoopForest, GivesAnIrreducibleLoopAHeaderForEachEntry) {
  const Digraph graph = ToDigraph({{1, 2}, {2}, {1}});
  const LoopForest loops(graph);
  EXPECT_EQ(loops.LoopOf(1)->headers, (Vertices{1, 2}));
  EXPECT_FALSE(loops.LoopOf(1)->hasExit);
}

} // namespace
} // namespace jlm::tests
