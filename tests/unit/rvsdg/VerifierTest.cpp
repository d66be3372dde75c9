// Each test breaks one invariant of a sound graph. Where the interface prevents the damage, a port
// is constructed anew in its place.
#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

class Verifier : public ToyGraph {
protected:
  void SetUp() override { ASSERT_NO_THROW(Verify(root)); }

  testing::AssertionResult Complains(std::string_view complaint) {
    return Fails([&] { Verify(root); }, complaint);
  }

  /// An input without an origin takes one of any type.
  static void Force(Input &input, Output &origin) {
    input.Disconnect();
    input.SetOrigin(origin);
  }

  Node &producer = *Apply("producer", {&x}).node();
  Node &consumer = *Apply("consumer", {&producer.output(0)}).node();
  GammaNode &gamma = IfElse();
  ThetaNode &theta = LoopIn(root);
};

TEST_F(Verifier, NamesTheNodeOfAnInputWithoutOrigin) {
  consumer.input(0).Disconnect();
  EXPECT_TRUE(Complains("(consumer)"));
  EXPECT_TRUE(Complains("an input or result has no origin"));
}

TEST_F(Verifier, NamesTheRootForAnExportWithoutOrigin) {
  root.AddResult();
  EXPECT_TRUE(Complains("at the root region: an input or result has no origin"));
}

TEST_F(Verifier, FindsARemovedNodeThatIsStillListed) {
  Node &node = *Constant(gamma.arm(0), "one").node();
  gamma.arm(0).Remove(node);
  gamma.arm(0).Move(node, nullptr);
  EXPECT_TRUE(Complains("it is in the wrong list"));
}

TEST_F(Verifier, FindsAnEdgeAcrossABorder) {
  gamma.arm(0).Move(producer, nullptr);
  EXPECT_TRUE(Complains("an edge crosses a region's border"));
}

TEST_F(Verifier, FindsAUserThatLeftTheRegion) {
  gamma.arm(0).Move(consumer, nullptr);
  EXPECT_TRUE(Complains("the user lists do not match the edges"));
}

TEST_F(Verifier, FindsAUserInTheWrongList) {
  std::construct_at(&consumer.input(0), consumer, 0)->SetOrigin(y);
  EXPECT_TRUE(Complains("a listed user has another origin"));
}

TEST_F(Verifier, FindsARemovedOrigin) {
  root.Remove(producer);
  EXPECT_TRUE(Complains("an origin was removed"));
}

TEST_F(Verifier, FindsAMisplacedInput) {
  consumer.input(0).Disconnect();
  std::construct_at(&consumer.input(0), consumer, 1)->SetOrigin(y);
  EXPECT_TRUE(Complains("an input is misplaced"));
}

TEST_F(Verifier, FindsAMisplacedOutput) {
  std::construct_at(&consumer.output(0), consumer, 1, *number, consumer.output(0).id());
  EXPECT_TRUE(Complains("an output is misplaced"));
}

TEST_F(Verifier, FindsACycle) {
  producer.input(0).SetOrigin(consumer.output(0));
  EXPECT_TRUE(Complains("it is part of a cycle"));
}

TEST_F(Verifier, FindsAnOperandOfTheWrongType) {
  Force(consumer.input(0), effect);
  EXPECT_TRUE(Complains("an operand has the wrong type"));
}

TEST_F(Verifier, FindsAResultOfTheWrongType) {
  std::construct_at(&consumer.output(0), consumer, 0, effect.type(), consumer.output(0).id());
  EXPECT_TRUE(Complains("a result has the wrong type"));
}

TEST_F(Verifier, FindsAnArgumentWithoutInput) {
  gamma.arm(0).AddArgument(*number);
  EXPECT_TRUE(Complains("an argument has no input"));
}

TEST_F(Verifier, FindsAnArgumentWhoseInputWasRemoved) {
  Entry &removed = *gamma.AddEntry(gamma.arm(0), x).entry();
  gamma.AddEntry(gamma.arm(0), y);
  // An argument stays if its input is connected again before the removal ends.
  gamma.RemoveEntriesIf([&](Argument &argument) {
    removed.SetOrigin(x);
    return argument.entry() == &removed;
  });
  removed.Disconnect();
  EXPECT_TRUE(Complains("an argument's input was removed"));
}

TEST_F(Verifier, FindsAnInputWithoutArgument) {
  gamma.AddEntry(gamma.arm(0), x);
  gamma.arm(0).RemoveArgumentsIf([](Argument &) { return true; });
  EXPECT_TRUE(Complains("an input feeds no argument"));
}

TEST_F(Verifier, FindsAnEntryOfTheWrongType) {
  Force(*gamma.AddEntry(gamma.arm(0), x).entry(), effect);
  EXPECT_TRUE(Complains("an argument and its input differ in type"));
}

TEST_F(Verifier, FindsAGammaOnANumber) {
  Force(gamma.predicate(), x);
  EXPECT_TRUE(Complains("(gamma): its predicate has the wrong type"));
}

TEST_F(Verifier, FindsAThetaOnANumber) {
  Force(theta.predicate(), Constant(theta.body(), "one"));
  EXPECT_TRUE(Complains("(theta): its predicate has the wrong type"));
}

TEST_F(Verifier, FindsAnArmWithAResultTooMany) {
  gamma.arm(1).AddResult().SetOrigin(Constant(gamma.arm(1), "one"));
  EXPECT_TRUE(Complains("the results do not match the outputs in number"));
}

TEST_F(Verifier, FindsALoopValueThatChangesItsType) {
  Force(theta.AddLoopValue(x).post, theta.predicate().origin());
  EXPECT_TRUE(Complains("a result and its output differ in type"));
}

TEST_F(Verifier, FindsALoopValueWithoutInput) {
  theta.AddLoopValue(x).post.SetOrigin(Constant(theta.body(), "one"));
  theta.RemoveEntriesIf([](Argument &) { return true; });
  EXPECT_TRUE(Complains("its inputs and outputs differ in number"));
}

TEST_F(Verifier, FindsAnUndefinedRecursionVariable) {
  PhiNode::Create(root, {number});
  EXPECT_TRUE(Complains("the results do not match the outputs in number"));
}

TEST_F(Verifier, FindsADeltaWithoutValue) {
  DeltaNode::Create(root, "global", number);
  EXPECT_TRUE(Complains("it needs exactly one initial value"));
}

TEST_F(Verifier, LooksInsideLambdas) {
  LambdaNode::Create(root, "f", number, {}).body().AddResult();
  EXPECT_TRUE(Complains("(lambda)"));
}

} // namespace
} // namespace jlm::tests
