#include "rvsdg/Traversal.hpp"

#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

using Traversal = ToyGraph;

TEST_F(Traversal, KeepsThePreferredOrderOfIndependentNodes) {
  for (const char *name : {"a", "b", "c"})
    Apply(name, {&x});
  EXPECT_EQ(NamesOf(TopDown(root)), "a b c");
  EXPECT_EQ(NamesOf(BottomUp(root)), "c b a");
}

TEST_F(Traversal, FollowsEdgesAgainstThePreferredOrder) {
  const Node &consumer = *Apply("consumer", {&x}).node();
  Apply("other", {&x});
  consumer.input(0).SetOrigin(Apply("producer", {&y}));
  EXPECT_EQ(NamesOf(TopDown(root)), "producer consumer other");
  EXPECT_EQ(NamesOf(BottomUp(root)), "other consumer producer");
}

TEST_F(Traversal, HandlesAChainTooLongForRecursion) {
  const ToyOperation step("step", {number}, {number});
  Output *value = &x;
  for (int i = 0; i < 200'000; ++i) {
    value = &CreateValue(root, step, {value});
    if (i > 0)
      root.Move(*value->node(), root.first_node());
  }
  EXPECT_EQ(TopDown(root).back(), value->node());
}

TEST_F(Traversal, VisitsInnerNodesFirstAndStaysOutOfLambdas) {
  Constant(IfElse().arm(1), "inner");
  Constant(LambdaNode::Create(root, "f", number, {}).body(), "hidden");
  std::vector<Node *> visited;
  ForEachNode(root, [&](Node &node) { visited.push_back(&node); });
  EXPECT_EQ(NamesOf(visited), "inner gamma lambda");
}

TEST_F(Traversal, LetsTheVisitorRemoveItsNode) {
  for (const char *name : {"a", "b", "c"})
    Apply(name, {&x});
  ForEachNode(root, [&](Node &node) { root.Remove(node); });
  EXPECT_TRUE(root.empty());
}

TEST_F(Traversal, ShufflingReachesEveryValidScheduleAndNoOther) {
  Apply("b", {&Apply("a", {&x})});
  Apply("c", {&y});
  std::mt19937_64 random(1);
  std::unordered_set<std::string> schedules;
  for (int i = 0; i < 100; ++i) {
    ShuffleSchedule(root, random);
    schedules.insert(NamesOf(TopDown(root)));
  }
  EXPECT_EQ(schedules, (std::unordered_set<std::string>{"a b c", "a c b", "c a b"}));
}

TEST_F(Traversal, NestingDepthCountsGammasAndThetas) {
  EXPECT_EQ(NestingDepth(LoopIn(IfElse().arm(0)).body()), 2U);
  EXPECT_EQ(NestingDepth(LambdaNode::Create(root, "f", number, {}).body()), 0U);
}

} // namespace
} // namespace jlm::tests
