#include "rvsdg/Routing.hpp"

#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

/// A theta inside an arm of a gamma.
class Routing : public ToyGraph {
protected:
  GammaNode &gamma = IfElse();
  ThetaNode &theta = LoopIn(gamma.arm(0));
};

TEST_F(Routing, AddsAPortAtEachLevel) {
  Output &inside = RouteTo(theta.body(), x);
  EXPECT_EQ(&inside.region(), &theta.body());
  EXPECT_EQ(OuterValueOf(inside), &gamma.arm(0).argument(0));
  EXPECT_EQ(&TraceOrigin(inside), &x);
  EXPECT_EQ(gamma.arm(1).narguments(), 0U);
  EXPECT_NO_THROW(Verify(root));
}

TEST_F(Routing, ReusesItsPorts) {
  const Output &first = RouteTo(theta.body(), x);
  EXPECT_EQ(&RouteTo(theta.body(), x), &first);
  EXPECT_EQ(&RouteTo(root, x), &x);
  EXPECT_EQ(gamma.arm(0).narguments(), 1U);
}

TEST_F(Routing, NeitherReusesNorTracesALoopValueThatChanges) {
  Output &changing = RouteTo(theta.body(), x);
  theta.loop_value(0).post.SetOrigin(Apply("increment", {&changing}));
  EXPECT_EQ(&TraceOrigin(changing), &changing);
  EXPECT_NE(&RouteTo(theta.body(), x), &changing);
}

TEST_F(Routing, MakesAConstantAgainInstead) {
  Output &one = Constant(root, "one");
  Output &inside = RouteTo(theta.body(), one);
  EXPECT_EQ(theta.NumLoopValues(), 0U);
  EXPECT_TRUE(IsSameValue(inside, one));
  EXPECT_FALSE(IsSameValue(inside, Constant(root, "two")));
}

TEST_F(Routing, EntersALambdaButDoesNotTraceOutOfIt) {
  const LambdaNode &lambda = LambdaNode::Create(root, "f", number, {});
  Output &inside = RouteTo(lambda.body(), x);
  EXPECT_EQ(lambda.Operands(), Outputs{&x});
  EXPECT_EQ(&TraceOrigin(inside), &inside);
}

TEST_F(Routing, RefusesAValueFromASiblingRegion) {
  EXPECT_ERROR(RouteTo(gamma.arm(1), RouteTo(gamma.arm(0), x)), "from a region around the target");
}

TEST_F(Routing, FindsUsersThroughPorts) {
  Apply("inside", {&RouteTo(theta.body(), x)});
  Apply("outside", {&x});
  std::unordered_set<std::string> users;
  EXPECT_TRUE(AllUsers(x, [&](Input &user) {
    return users.insert(user.node()->operation().debug_string()).second;
  }));
  EXPECT_EQ(users, (std::unordered_set<std::string>{"inside", "outside"}));
  EXPECT_FALSE(AllUsers(x, [](Input &) { return false; }));
}

TEST_F(Routing, ALoopThatPassesAValueOnIsAUser) {
  RouteTo(theta.body(), x);
  EXPECT_TRUE(AllUsers(x, [](Input &) { return false; }));
  Apply("after", {&theta.output(0)});
  EXPECT_FALSE(AllUsers(x, [](Input &) { return false; }));
}

TEST_F(Routing, DissolvingAnArmMovesItsNodesBeforeTheGamma) {
  Output &computed = Apply("negate", {&RouteTo(gamma.arm(1), x)});
  Output &filler = Constant(gamma.arm(0), "one");
  gamma.AddExit(Outputs{&filler, &computed});
  gamma.AddExit(Outputs{&filler, &RouteTo(gamma.arm(1), y)});
  EXPECT_EQ(Dissolve(gamma.arm(1)), (Outputs{&computed, &y}));
  EXPECT_EQ(NamesIn(root), "negate gamma");
  EXPECT_EQ(computed.node()->Operands(), Outputs{&x});
}

} // namespace
} // namespace jlm::tests
