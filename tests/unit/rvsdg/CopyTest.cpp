#include "rvsdg/Copy.hpp"

#include "rvsdg/Routing.hpp"
#include "rvsdg/TextDump.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

using Copying = ToyGraph;

/// The graph's text without the numbers of values, which depend on the order of building.
std::string OutlineOf(const Graph &graph) {
  std::string outline;
  for (const char letter : ToText(graph.root())) {
    if (!outline.ends_with('%') || letter < '0' || letter > '9')
      outline += letter;
  }
  return outline;
}

TEST_F(Copying, SubstitutesOperandsAndKeepsAnnotations) {
  const Output &original = Apply("negate", {&x});
  original.node()->annotations = {.location = "here", .flags = 5};
  Copier copier;
  copier.Substitute(x, y);
  copier.CopyNode(*original.node(), root);

  const Node &copy = *copier[original].node();
  EXPECT_EQ(copy.Operands(), Outputs{&y});
  EXPECT_EQ(original.node()->Operands(), Outputs{&x});
  EXPECT_EQ(&copy.operation(), &original.node()->operation());
  EXPECT_EQ(copy.annotations.location, original.node()->annotations.location);
  EXPECT_EQ(copy.annotations.flags, 5U);
}

TEST_F(Copying, NeedsASubstituteForEachOperand) {
  Copier copier;
  EXPECT_EQ(copier.Find(x), nullptr);
  EXPECT_ERROR(copier.CopyNode(*Apply("negate", {&x}).node(), root), "has no substitute");
}

TEST_F(Copying, ReproducesEveryKindOfNodeInAnotherGraph) {
  DeltaNode &delta = DeltaNode::Create(root, "global", number);
  delta.SetResults(Outputs{&delta.AddContext(x)});
  PhiNode &phi = PhiNode::Create(root, {number});
  LambdaNode &lambda = LambdaNode::Create(phi.body(), "f", number, {ControlType::Create()});
  GammaNode &gamma = GammaNode::Create(lambda.body().argument(0), {2, {{7, 1}}, 0});
  ThetaNode &theta = LoopIn(gamma.arm(0));
  const LoopValue value = theta.AddLoopValue(RouteTo(gamma.arm(0), delta.output(0)));
  value.post.SetOrigin(Apply("call", {&RouteTo(theta.body(), phi.body().argument(0)), &value.pre}));
  lambda.SetResults(
      Outputs{&gamma.AddExit(Outputs{&value.output, &Constant(gamma.arm(1), "one")})});
  phi.SetResults(lambda.Results());
  graph.AddExport(phi.output(0));

  Graph other;
  Copier copier;
  for (const Argument &import : root.arguments())
    copier.Substitute(import, other.AddImport(import.type().shared(), import.name()));
  for (Output *result : copier.CopyContents(root, other.root()))
    other.AddExport(*result);

  EXPECT_NO_THROW(Verify(other.root()));
  EXPECT_EQ(OutlineOf(other), OutlineOf(graph));
  const LoopValue copy = As<ThetaNode>(copier[value.output].node())->loop_value(0);
  EXPECT_EQ(&copy.post.origin().node()->operand(1), &copy.pre);
  EXPECT_NE(&copier[value.output].node()->operation(), &theta.operation());
}

TEST_F(Copying, LetsASubclassMakeSomethingElse) {
  class Eraser final : public Copier {
    Outputs CopySimple(SimpleNode & /*node*/, Region & /*target*/,
                       const Outputs &operands) override {
      return operands;
    }
  };
  LambdaNode &lambda = LambdaNode::Create(root, "f", number, {number});
  lambda.SetResults(Outputs{&Apply("negate", {&lambda.body().argument(0)})});
  Eraser eraser;
  eraser.Substitute(lambda.body().argument(0), y);
  EXPECT_EQ(eraser.CopyContents(lambda.body(), root), Outputs{&y});
}

} // namespace
} // namespace jlm::tests
