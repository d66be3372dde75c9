// Simple nodes with their ports, and the graph that owns them.
#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

using Ports = ToyGraph;
using SimpleNodes = ToyGraph;
using Graphs = ToyGraph;

std::unordered_set<const Input *> UsersOf(const Output &value) {
  std::unordered_set<const Input *> users;
  for (const Input &user : value.users())
    users.insert(&user);
  return users;
}

TEST_F(Ports, KnowTheirOwnerAndPosition) {
  Output &sum = Apply("add", {&x, &y});
  const Node &node = *sum.node();
  EXPECT_EQ(node.input(1).node(), &node);
  EXPECT_EQ(node.input(1).index(), 1U);
  EXPECT_EQ(&node.input(1).region(), &root);
  EXPECT_EQ(node.Operands(), (Outputs{&x, &y}));
  EXPECT_EQ(node.Results(), Outputs{&sum});
  EXPECT_EQ(AsArgument(sum), nullptr);
  EXPECT_EQ(AsArgument(y), &root.argument(1));
}

TEST_F(Ports, CountEachUse) {
  EXPECT_FALSE(x.HasUsers());
  EXPECT_EQ(x.OnlyUser(), nullptr);
  const Node &node = *Apply("mix", {&x, &x, &y}).node();
  EXPECT_EQ(UsersOf(x), (std::unordered_set<const Input *>{&node.input(0), &node.input(1)}));
  EXPECT_EQ(x.OnlyUser(), nullptr);
  EXPECT_EQ(y.OnlyUser(), &node.input(2));
}

TEST_F(Ports, SettingAnOriginMovesOneEdge) {
  const Node &node = *Apply("mix", {&x, &x, &x}).node();
  node.input(1).SetOrigin(y);
  EXPECT_EQ(UsersOf(x), (std::unordered_set<const Input *>{&node.input(0), &node.input(2)}));
  EXPECT_EQ(y.OnlyUser(), &node.input(1));
}

TEST_F(Ports, ReplacingAValueMovesAllItsUsers) {
  const Node &node = *Apply("add", {&x, &x}).node();
  const Input &exported = graph.AddExport(x);
  x.ReplaceWith(y);
  EXPECT_FALSE(x.HasUsers());
  EXPECT_EQ(node.Operands(), (Outputs{&y, &y}));
  EXPECT_EQ(&exported.origin(), &y);
}

TEST_F(Ports, ReplacingAValueWithItselfKeepsItsUsers) {
  const Input &exported = graph.AddExport(x);
  x.ReplaceWith(x);
  EXPECT_EQ(x.OnlyUser(), &exported);
}

TEST_F(Ports, RefuseAnOriginOfAnotherTypeOrRegion) {
  Input &exported = graph.AddExport(x);
  EXPECT_ERROR(exported.SetOrigin(effect), "expected an origin of type number, but got effect");
  EXPECT_ERROR(exported.SetOrigin(Constant(IfElse().arm(0), "one")), "route it with RouteTo");
  EXPECT_EQ(x.OnlyUser(), &exported);
}

TEST_F(SimpleNodes, RefuseOperandsThatDoNotFit) {
  const ToyOperation negate("negate", {number}, {number});
  EXPECT_ERROR(CreateValue(root, negate, {&x, &y}), "negate: expected 1 operands, but got 2");
  EXPECT_ERROR(CreateValue(root, negate, {&effect}), "to have type number, but got effect");
  EXPECT_ERROR(CreateValue(root, negate, {nullptr}), "but got a null pointer");
  EXPECT_TRUE(root.empty());
  EXPECT_ERROR(CreateValue(IfElse().arm(0), negate, {&x}), "from the node's own region");
}

TEST_F(SimpleNodes, ReleaseTheirOperandsWhenRemoved) {
  Node &first = *Apply("first", {&x}).node();
  Apply("second", {&y});
  root.Remove(first);
  EXPECT_TRUE(first.IsRemoved());
  EXPECT_FALSE(x.HasUsers());
  EXPECT_EQ(NamesIn(root), "second");
}

TEST_F(SimpleNodes, AreListedLastUnlessAPlaceIsGiven) {
  Node &first = *Apply("a", {&x}).node();
  {
    const InsertBefore position(first);
    Apply("b", {&x});
  }
  Node &last = *Apply("c", {&x}).node();
  EXPECT_EQ(NamesIn(root), "b a c");
  root.Move(last, &first);
  EXPECT_EQ(NamesIn(root), "b c a");
}

TEST_F(SimpleNodes, ArePureUnlessTheyGiveAState) {
  EXPECT_TRUE(As<ToyOperation>(Apply("peek", {&x, &effect}).node())->IsPure());
  EXPECT_FALSE(As<ToyOperation>(Apply("print", {&effect, &x}).node())->IsPure());
  EXPECT_NE(ConstantOperationOf(Constant(root, "one")), nullptr);
  EXPECT_EQ(ConstantOperationOf(Apply("negate", {&x})), nullptr);
}

TEST_F(Graphs, HaveImportsAsArgumentsAndExportsAsResults) {
  const Input &exported = graph.AddExport(y);
  EXPECT_EQ(root.owner(), nullptr);
  EXPECT_EQ(&root.argument(1), &y);
  EXPECT_EQ(y.name(), "y");
  EXPECT_EQ(root.argument(1).entry(), nullptr);
  ASSERT_EQ(root.nresults(), 1U);
  EXPECT_EQ(&root.result(0), &exported);
  EXPECT_EQ(exported.node(), nullptr);
}

TEST_F(Graphs, ShareEqualOperationsAndTypes) {
  const auto operationOf = [](const Output &value) { return &value.node()->operation(); };
  const Operation *negate = operationOf(Apply("negate", {&x}));
  EXPECT_EQ(operationOf(Apply("negate", {&y})), negate);
  EXPECT_NE(operationOf(Apply("invert", {&x})), negate);
  EXPECT_NE(operationOf(Apply("negate", {&effect})), negate);
  EXPECT_EQ(Intern(std::make_shared<NumberType>()), number);
}

TEST_F(Graphs, IntersectAnnotationsToWhatHoldsForBoth) {
  Annotations first{.flags = 0b011};
  Annotations second{.flags = 0b110};
  first.Set(1, "shared", graph);
  second.Set(1, first.Find(1), graph);
  first.Set(2, "mine", graph);
  second.Set(2, "yours", graph);
  first.IntersectWith(second, graph);
  EXPECT_EQ(first.flags, 0b010U);
  EXPECT_EQ(first.metadata, graph.Intern(Metadata{{1, second.Find(1)}}));
}

} // namespace
} // namespace jlm::tests
