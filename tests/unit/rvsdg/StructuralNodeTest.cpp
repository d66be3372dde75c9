#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

using Gamma = ToyGraph;
using Theta = ToyGraph;
using Definitions = ToyGraph;

TEST_F(Gamma, GivesAnEntryToOneArmOnly) {
  GammaNode &gamma = IfElse();
  const Argument &inside = gamma.AddEntry(gamma.arm(1), x);
  EXPECT_EQ(gamma.Operands(), (Outputs{&choice, &x}));
  EXPECT_EQ(gamma.arm(0).narguments(), 0U);
  EXPECT_EQ(inside.region().index(), 1U);
  EXPECT_EQ(inside.entry(), &gamma.entry(1));
  EXPECT_EQ(gamma.entry(1).argument(), &inside);
  EXPECT_EQ(gamma.entry(0).argument(), nullptr);
}

TEST_F(Gamma, TakesAResultFromEachArmForAnExit) {
  GammaNode &gamma = IfElse();
  const Outputs values{&gamma.AddEntry(gamma.arm(0), x), &Constant(gamma.arm(1), "one")};
  EXPECT_EQ(&gamma.AddExit(values).type(), number.get());
  EXPECT_EQ(&gamma.arm(0).result(0).origin(), values[0]);
  EXPECT_EQ(&gamma.arm(1).result(0).origin(), values[1]);
  EXPECT_NO_THROW(Verify(root));
}

TEST_F(Gamma, RenumbersItsPortsAfterRemoval) {
  GammaNode &gamma = IfElse();
  Argument &dropped = gamma.AddEntry(gamma.arm(0), x);
  Argument &kept = gamma.AddEntry(gamma.arm(0), y);
  Output &one = Constant(gamma.arm(1), "one");
  const Output &first = gamma.AddExit(Outputs{&dropped, &one});
  const Output &second = gamma.AddExit(Outputs{&kept, &one});

  gamma.RemoveExitsIf([&](Output &exit) { return &exit == &first; });
  gamma.RemoveEntriesIf([](Argument &argument) { return !argument.HasUsers(); });
  EXPECT_EQ(gamma.Operands(), (Outputs{&choice, &y}));
  EXPECT_EQ(second.index(), 0U);
  EXPECT_EQ(kept.index(), 0U);
  EXPECT_FALSE(x.HasUsers());
  EXPECT_NO_THROW(Verify(root));
}

TEST_F(Gamma, RefusesPortsThatDoNotFit) {
  EXPECT_ERROR(GammaNode::Create(x, Selector::IfElse()), "expected a predicate, but got number");
  GammaNode &gamma = IfElse();
  Output &one = Constant(gamma.arm(0), "one");
  Output &state = gamma.AddEntry(gamma.arm(1), effect);
  EXPECT_ERROR(gamma.AddEntry(gamma.arm(1), one), "from the region around the gamma");
  EXPECT_ERROR(gamma.AddExit(Outputs{&one}), "a value for each of 2 arms, but got 1");
  EXPECT_ERROR(gamma.AddExit(Outputs{&one, &one}), "value 1 to come from arm 1");
  EXPECT_ERROR(gamma.AddExit(Outputs{&one, &state}), "have type number");
  EXPECT_ERROR(gamma.SetPredicate(choice, Selector::Always()), "with 2 arms, but got 1");
  EXPECT_NO_THROW(Verify(root));
}

TEST_F(Gamma, TakesItsContentsAlongWhenRemoved) {
  GammaNode &gamma = IfElse();
  const Node &inner = *Apply("negate", {&gamma.AddEntry(gamma.arm(0), x)}).node();
  root.Remove(gamma);
  EXPECT_TRUE(inner.IsRemoved());
  EXPECT_FALSE(x.HasUsers());
}

TEST_F(Theta, KeepsALoopValueInvariantUntilItsPostChanges) {
  ThetaNode &theta = LoopIn(root);
  const LoopValue value = theta.AddLoopValue(x);
  EXPECT_EQ(&value.input.origin(), &x);
  EXPECT_EQ(&value.post, &theta.body().result(1));
  EXPECT_TRUE(value.IsInvariant());
  value.post.SetOrigin(Apply("increment", {&value.pre}));
  EXPECT_FALSE(value.IsInvariant());
  EXPECT_NO_THROW(Verify(root));
}

TEST_F(Theta, RemovesAllFourPortsOfALoopValue) {
  ThetaNode &theta = LoopIn(root);
  theta.AddLoopValue(x);
  const LoopValue kept = theta.AddLoopValue(y);
  theta.RemoveLoopValuesIf([&](const LoopValue &value) { return &value.pre != &kept.pre; });
  ASSERT_EQ(theta.NumLoopValues(), 1U);
  EXPECT_EQ(&theta.loop_value(0).output, &kept.output);
  EXPECT_EQ(theta.Operands(), Outputs{&y});
  EXPECT_NO_THROW(Verify(root));
}

TEST_F(Theta, RefusesAPredicateThatDoesNotFit) {
  ThetaNode &theta = LoopIn(root);
  EXPECT_ERROR(theta.SetPredicate(Constant(theta.body(), "one"), Selector::IfElse()),
               "theta: expected a predicate, but got number");
  EXPECT_ERROR(theta.SetPredicate(theta.predicate().origin(), Selector::Always()),
               "with 2 arms, but got 1");
}

TEST_F(Definitions, ALambdaHasItsParametersBeforeItsContext) {
  LambdaNode &lambda = LambdaNode::Create(root, "f", number, {number, number});
  Argument &context = lambda.AddContext(x);
  lambda.SetResults(Outputs{&Apply("add", {&lambda.body().argument(0), &context})});
  EXPECT_EQ(lambda.name(), "f");
  EXPECT_EQ(lambda.NumParameters(), 2U);
  EXPECT_EQ(context.index(), 2U);
  EXPECT_NE(&lambda.body().arena(), &root.arena());
  EXPECT_NO_THROW(Verify(root));
}

TEST_F(Definitions, SettingADeltasValueAgainReplacesIt) {
  DeltaNode &delta = DeltaNode::Create(root, "global", number);
  Output &one = Constant(delta.body(), "one");
  Output &two = Constant(delta.body(), "two");
  delta.SetResults(Outputs{&one});
  delta.SetResults(Outputs{&two});
  EXPECT_FALSE(one.HasUsers());
  EXPECT_EQ(two.OnlyUser(), &delta.body().result(0));
  EXPECT_NO_THROW(Verify(root));
}

TEST_F(Definitions, APhiLetsALambdaReferToItself) {
  PhiNode &phi = PhiNode::Create(root, {number});
  LambdaNode &lambda = LambdaNode::Create(phi.body(), "f", number, {});
  lambda.SetResults(Outputs{&Apply("call", {&lambda.AddContext(phi.body().argument(0))})});
  phi.SetResults(lambda.Results());
  graph.AddExport(phi.output(0));
  EXPECT_EQ(phi.ninputs(), 0U);
  EXPECT_EQ(phi.body().argument(0).OnlyUser(), &lambda.input(0));
  EXPECT_NO_THROW(Verify(root));
}

} // namespace
} // namespace jlm::tests
