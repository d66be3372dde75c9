#include "rvsdg/Builder.hpp"

#include "rvsdg/Routing.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

/// A builder for a lambda that takes a number, a choice and an effect.
class Building : public ToyGraph {
protected:
  Wire Twice(Wire value) {
    return builder.Compute(ToyOperation("twice", {number}, {number}), {value});
  }
  SimpleNode &Print(Wire value) {
    return builder.Add(ToyOperation("print", {number, state}, {state}), {value});
  }

  const TypePtr state = EffectType::Create();
  LambdaNode &lambda =
      LambdaNode::Create(root, "f", number, {number, ControlType::Create(), state});
  Output &n = lambda.body().argument(0);
  Output &condition = lambda.body().argument(1);
  Builder builder{lambda};
};

TEST_F(Building, RoutesAValueOnlyIntoTheArmThatUsesIt) {
  Output *used = nullptr;
  const GammaNode &gamma = builder.If(condition, nullptr, [&] {
    builder.DoWhile([&] {
      used = &Twice(n).output().node()->operand(0);
      return Wire(condition);
    });
  });
  builder.Return();
  Verify(root);
  EXPECT_EQ(&TraceOrigin(*used), &n);
  EXPECT_EQ(gamma.arm(0).narguments(), 0U);
  EXPECT_EQ(gamma.noutputs(), 0U);
}

TEST_F(Building, RoutesAnImportThroughTheLambda) {
  builder.Return({Twice(x)});
  Verify(root);
  ASSERT_EQ(lambda.ninputs(), 1U);
  EXPECT_EQ(&lambda.operand(0), &x);
}

TEST_F(Building, CarriesAVariableAroundALoopUnderItsName) {
  const Local total = builder.Declare(n, "total");
  const ThetaNode &theta = builder.DoWhile([&] {
    builder.Assign(total, Twice(total));
    return Wire(condition);
  });
  builder.Return({total});
  Verify(root);
  const LoopValue carried = theta.loop_value(lambda.body().result(0).origin().index());
  EXPECT_EQ(&carried.input.origin(), &n);
  EXPECT_EQ(&carried.post.origin().node()->operand(0), &carried.pre);
  EXPECT_EQ(carried.pre.name(), "total");
}

TEST_F(Building, ThreadsTheStateThroughEffectsAndReturnsIt) {
  const SimpleNode &first = Print(n);
  const SimpleNode *second = nullptr;
  const GammaNode &gamma = builder.If(condition, [&] { second = &Print(n); });
  builder.Return();
  Verify(root);
  EXPECT_EQ(&TraceOrigin(second->operand(1)), &first.output(0));
  EXPECT_EQ(&lambda.body().result(0).origin(), &gamma.output(0));
}

TEST_F(Building, RefusesAValueOfAnArmThatHasEnded) {
  std::optional<Wire> inner;
  builder.If(condition, [&] { inner = Twice(n); });
  EXPECT_ERROR(Twice(*inner), "Declare a variable before the branch or loop");
}

TEST_F(Building, RefusesAnAssignmentThatDoesNotFit) {
  EXPECT_ERROR(builder.Assign(builder.Declare(n, "total"), condition),
               "'total' has type number, but the value has type ctl");
  Builder other(root);
  EXPECT_ERROR(builder.Assign(other.Declare(x), n), "belongs to another builder");
}

TEST_F(Building, RefusesToReturnEarlyOrToGoOnAfterwards) {
  builder.If(condition, [&] { EXPECT_ERROR(builder.Return(), "return that at the end"); });
  builder.Return();
  EXPECT_ERROR(Twice(n), "already finished");
}

TEST_F(Building, RefusesAnEffectWithoutAState) {
  Builder stateless(root);
  EXPECT_ERROR(stateless.Add(ToyOperation("print", {state}, {state})), "give it as an operand");
  EXPECT_ERROR(stateless.Return(), "use Finish");
  EXPECT_ERROR(Builder(root, {effect, effect}), "one state of each type");
}

} // namespace
} // namespace jlm::tests
