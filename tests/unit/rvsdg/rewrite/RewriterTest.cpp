#include "rvsdg/rewrite/Rewriter.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/rewrite/ChangeTracker.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

class Rewriting : public ToyGraph {
protected:
  /// Adds the rule "<from>-to-<to>", which exchanges a node's operation.
  void AddRenaming(const char *from, const char *to) {
    rules.Add<ToyOperation>(std::string(from) + "-to-" + to, "",
                            [=](const ToyOperation &operation, const Outputs &operands) {
                              return operation.debug_string() == from ? &Apply(to, operands)
                                                                      : nullptr;
                            });
  }

  /// Adds `negate (negate v)  =>  v`.
  void AddCancelling() {
    rules.Add<ToyOperation>("cancel", "", [](const ToyOperation &operation, SimpleNode &node) {
      const Node *inner = TraceOrigin(node.operand(0)).node();
      const bool matches =
          operation.debug_string() == "negate" && inner && &inner->operation() == &operation;
      return matches ? &RouteTo(node.region(), inner->operand(0)) : nullptr;
    });
  }

  /// Exports a chain of nodes with these names.
  Input &ExportChain(std::initializer_list<const char *> names) {
    Output *value = &x;
    for (const char *name : names)
      value = &Apply(name, {value});
    return graph.AddExport(*value);
  }

  bool Rewrite(std::mt19937_64 *shuffle = nullptr) {
    return Rewriter(rules, log, shuffle).Run(root);
  }

  void TearDown() override { EXPECT_NO_THROW(Verify(root)); }

  RuleSet rules;
  ChangeLog log;
};

TEST_F(Rewriting, RewritesWhatARuleMadeAndCountsEachChange) {
  AddRenaming("b", "c");
  AddRenaming("a", "b");
  ExportChain({"a", "other", "b"});
  EXPECT_TRUE(Rewrite());
  EXPECT_EQ(NamesIn(root), "c other c");
  EXPECT_EQ(log["a-to-b"].count(), 1U);
  EXPECT_EQ(log["b-to-c"].count(), 2U);
  EXPECT_EQ(log.NumChanges(), 3U);
  EXPECT_FALSE(Rewrite());
}

TEST_F(Rewriting, WithATrackerStartsOnlyFromAroundTheChanges) {
  std::string offered;
  rules.Add<ToyOperation>("look", "", [&](const ToyOperation &operation, SimpleNode &) -> Output * {
    offered += operation.debug_string();
    return nullptr;
  });
  auto &lambda = LambdaNode::Create(root, "f", x.type().shared(), {x.type().shared()});
  Outputs chain{&lambda.body().argument(0)};
  for (const char *name : {"a", "b", "c", "d", "e", "f"})
    chain.push_back(&Apply(name, {chain.back()}));
  lambda.SetResults(Outputs{chain.back()});

  ChangeTracker tracker(lambda.body().arena());
  const auto offers = [&] {
    Rewriter(rules, log).Run(lambda.body());
    return std::exchange(offered, {});
  };
  EXPECT_EQ(offers(), "abcdef");
  EXPECT_EQ(offers(), "");
  chain[3]->node()->input(0).SetOrigin(Apply("x", {chain[2]}));
  EXPECT_EQ(offers(), "cdex");
  tracker.ForgetWhatIsSettled();
  EXPECT_EQ(offers().size(), 7U);
}

TEST_F(Rewriting, TriesRulesInTheirOrder) {
  AddRenaming("a", "first");
  AddRenaming("a", "second");
  ExportChain({"a"});
  Rewrite();
  EXPECT_EQ(NamesIn(root), "first");
}

TEST_F(Rewriting, OffersANodeOnlyToRulesOfItsClassAndVariant) {
  int numOffers = 0;
  const auto count = [&](const SimpleOperation &, SimpleNode &) -> Output * {
    ++numOffers;
    return nullptr;
  };
  rules.Add<PoisonOperation>("other-class", "", count);
  rules.Add<ToyOperation>("other-variant", "", count, 1);
  rules.Add<ToyOperation>("own-variant", "", count, 0);
  ExportChain({"a"});
  EXPECT_FALSE(Rewrite());
  EXPECT_EQ(numOffers, 1);
}

TEST_F(Rewriting, ReachesTheFixpointFromAnyWorklistOrder) {
  AddRenaming("minus", "negate");
  AddCancelling();
  std::mt19937_64 random(1);
  for (int i = 0; i < 20; ++i) {
    const Input &exported = ExportChain({"minus", "negate", "minus", "minus", "minus", "negate"});
    Rewrite(&random);
    EXPECT_EQ(&exported.origin(), &x);
    EXPECT_TRUE(root.empty());
  }
}

TEST_F(Rewriting, RevisitsTheUsersInsideAGammaWhenAnEntryChanges) {
  AddRenaming("minus", "negate");
  AddCancelling();
  GammaNode &gamma = IfElse();
  Output &inner = Apply("negate", {&RouteTo(gamma.arm(0), Apply("minus", {&x}))});
  graph.AddExport(gamma.AddExit(Outputs{&inner, &RouteTo(gamma.arm(1), y)}));
  Rewrite();
  EXPECT_EQ(&TraceOrigin(gamma.arm(0).result(0).origin()), &x);
}

TEST_F(Rewriting, RemovesDeadChainsButNotDefinitions) {
  Apply("b", {&Apply("a", {&x})});
  LambdaNode::Create(root, "f", number, {});
  Rewrite();
  EXPECT_EQ(NamesIn(root), "lambda");
  EXPECT_EQ(log[Rewriter::DeadNode].count(), 2U);
}

TEST_F(Rewriting, MergesEqualPureNodesAndKeepsTheirCommonFlags) {
  const Input &first = ExportChain({"a", "b"});
  const Input &second = ExportChain({"a", "b"});
  first.origin().node()->annotations.flags = 0b011;
  second.origin().node()->annotations.flags = 0b110;
  Rewrite();
  EXPECT_EQ(&first.origin(), &second.origin());
  EXPECT_EQ(first.origin().node()->annotations.flags, 0b010U);
  EXPECT_EQ(log[Rewriter::EqualNode].count(), 2U);
}

TEST_F(Rewriting, KeepsEqualNodesWithEffectsApart) {
  graph.AddExport(Apply("print", {&effect, &x}));
  graph.AddExport(Apply("print", {&effect, &x}));
  EXPECT_FALSE(Rewrite());
}

TEST_F(Rewriting, GivesMetadataOnlyToNewNodesOfTheSameClass) {
  rules.Add<ToyOperation>("expand", "", [&](const ToyOperation &operation, SimpleNode &) {
    if (operation.debug_string() != "a")
      return static_cast<Output *>(nullptr);
    return &Apply("b", {&CreateValue(root, PoisonOperation(*number))});
  });
  const Input &exported = ExportChain({"a"});
  const Annotations original{"here", graph.Intern(Metadata{{1, "fact"}}), 1};
  exported.origin().node()->annotations = original;
  exported.origin().SetName("result");
  Rewrite();

  const Annotations &heir = exported.origin().node()->annotations;
  const Annotations &other = exported.origin().node()->operand(0).node()->annotations;
  EXPECT_EQ(exported.origin().name(), "result");
  EXPECT_EQ(heir.location, original.location);
  EXPECT_EQ(heir.metadata, original.metadata);
  EXPECT_EQ(heir.flags, 0U);
  EXPECT_EQ(other.location, original.location);
  EXPECT_EQ(other.metadata, nullptr);
}

TEST_F(Rewriting, SkipsWhatIsDisabled) {
  AddRenaming("a", "b");
  ExportChain({"a"});
  ExportChain({"a"});
  Apply("dead", {&x});
  log["a-to-b"].Disable();
  log[Rewriter::DeadNode].Disable();
  log[Rewriter::EqualNode].Disable();
  EXPECT_FALSE(Rewrite());
  EXPECT_EQ(NamesIn(root), "a a dead");
}

TEST_F(Rewriting, StopsAtTheLimitAndNamesTheLastChange) {
  AddRenaming("a", "b");
  AddRenaming("b", "c");
  AddRenaming("c", "d");
  ExportChain({"a"});
  std::string last;
  log.SetLimit(2, [&](const ChangeLog::Counter &counter) { last += counter.name(); });
  Rewrite();
  EXPECT_EQ(NamesIn(root), "c");
  EXPECT_EQ(last, "b-to-c");
  EXPECT_FALSE(log["a pass"].TryChange());
}

TEST_F(Rewriting, NamesOnlyTheRulesThatUndoEachOther) {
  AddRenaming("start", "a");
  AddRenaming("a", "b");
  AddRenaming("b", "a");
  ExportChain({"start"});
  EXPECT_ERROR(Rewrite(), "do not reach a fixpoint; these still apply: a-to-b, b-to-a");
  EXPECT_EQ(root.arena().observer(), nullptr);
}

TEST_F(Rewriting, RefusesTooFewReplacements) {
  rules.Add<ToyOperation>("forgetful", "",
                          [](const ToyOperation &, const Outputs &) { return Outputs(); });
  ExportChain({"a"});
  EXPECT_ERROR(Rewrite(), "a: expected 1 replacements, but got 0");
}

} // namespace
} // namespace jlm::tests
