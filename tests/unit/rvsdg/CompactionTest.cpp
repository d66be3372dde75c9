#include "rvsdg/Compaction.hpp"

#include "rvsdg/Routing.hpp"
#include "rvsdg/TextDump.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

class Compaction : public ToyGraph {
protected:
  /// Makes the body worth compacting.
  void AddGarbage() {
    for (int i = 0; i < 20; ++i)
      body.Remove(*Constant(body, "garbage").node());
  }

  LambdaNode &lambda = LambdaNode::Create(root, "f", number, {ControlType::Create(), number});
  Region &body = lambda.body();
};

TEST_F(Compaction, MovesTheNodesAndKeepsTheirText) {
  body.argument(1).SetName("n");
  GammaNode &gamma = GammaNode::Create(body.argument(0), Selector::IfElse());
  ThetaNode &theta = LoopIn(gamma.arm(0));
  const LoopValue value = theta.AddLoopValue(RouteTo(gamma.arm(0), x));
  value.post.SetOrigin(Apply("add", {&value.pre, &RouteTo(theta.body(), body.argument(1))}));
  value.post.origin().SetName("sum");
  lambda.SetResults(
      Outputs{&gamma.AddExit(Outputs{&value.output, &Constant(gamma.arm(1), "one")})});
  AddGarbage();
  const std::string text = ToText(root);
  const auto address = reinterpret_cast<uintptr_t>(body.first_node());

  Compact(lambda);

  EXPECT_NE(reinterpret_cast<uintptr_t>(body.first_node()), address);
  EXPECT_EQ(body.arena().NumDeadNodes(), 0U);
  EXPECT_NO_THROW(Verify(root));
  EXPECT_EQ(ToText(root), text);
}

TEST_F(Compaction, KeepsTheOrderOfUsers) {
  Output &n = body.argument(1);
  Output &first = Apply("first", {&Constant(body, "one")});
  Output &third = Apply("third", {&n, &Apply("second", {&n, &first})});
  first.node()->input(0).SetOrigin(n);
  lambda.SetResults(Outputs{&third});
  const auto users = [&] {
    std::vector<Node *> nodes;
    for (const Input &user : body.argument(1).users())
      nodes.push_back(user.node());
    return NamesOf(nodes);
  };
  ASSERT_EQ(users(), "first third second");
  AddGarbage();

  Compact(lambda);

  EXPECT_EQ(users(), "first third second");
}

TEST_F(Compaction, LetsNotesFollowReplacementsAndKeepTheirConstants) {
  Output &replaced = Apply("replaced", {&body.argument(1)});
  Output &dead = Apply("dead", {&body.argument(1)});
  Output &constant = Constant(body, "seven");
  body.notes.Append(
      Note::Create(body.arena(), nullptr, nullptr, Outputs{&replaced, &dead, &constant}));
  replaced.ReplaceWith(body.argument(1));
  for (const Output *gone : {&replaced, &dead, &constant})
    body.Remove(*gone->node());

  Compact(lambda);

  Outputs values;
  body.notes.ForEach(
      [&](const Note &note) { values.assign(note.values.begin(), note.values.end()); });
  ASSERT_EQ(values.size(), 3U);
  EXPECT_EQ(values[0], &body.argument(1));
  EXPECT_EQ(values[1], nullptr);
  EXPECT_EQ(ConstantOperationOf(*values[2])->debug_string(), "seven");
}

TEST_F(Compaction, LeavesABodyWithoutGarbageInPlace) {
  const Node *node = Constant(body, "one").node();
  Compact(lambda);
  EXPECT_EQ(body.first_node(), node);
}

} // namespace
} // namespace jlm::tests
