#include "rvsdg/dump/History.hpp"

#include "rvsdg/rewrite/Rewriter.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

Output *DoubleToAdd(const ToyOperation &operation, const Outputs &operands) {
  return operation.debug_string() == "double" ? &Apply("add", {operands[0], operands[0]}) : nullptr;
}

class Histories : public ToyGraph {
protected:
  Histories() { graph.AddExport(Apply("negate", {&doubled})); }

  /// Gives the steps after the first.
  std::vector<History::Step> Record(const std::function<void()> &pass) {
    History history(root, "start", nullptr);
    Journal journal(root.arena(), log, false, [&](const Change &change) { history.Note(change); });
    journal.BeginPass("pass");
    pass();
    journal.EndPass();
    history.EndStep("pass");
    return {history.steps().begin() + 1, history.steps().end()};
  }

  ChangeLog log;
  Output &doubled = Apply("double", {&x});
};

TEST_F(Histories, APassThatChangesNothingIsNoStep) {
  EXPECT_TRUE(Record([&] { log["pass"].RecordChange(); }).empty());
}

TEST_F(Histories, AStepNamesTheRuleAndHoldsOnlyWhatChanged) {
  RuleSet rules;
  rules.Add<ToyOperation>("double-to-add", "", DoubleToAdd);
  graph.AddExport(Apply("untouched", {&y}));
  const auto steps = Record([&] { Rewriter(rules, log).Run(root); });

  ASSERT_EQ(steps.size(), 1);
  const auto &[pass, rule, changed, made, removed, counts] = steps[0];
  ASSERT_EQ(changed.nodes.size(), 2);
  EXPECT_EQ(changed.nodes[0].operation, "add");
  EXPECT_EQ(changed.nodes[1].operation, "negate");
  ASSERT_EQ(made.size(), 1);
  EXPECT_EQ(made[0].cause, "double-to-add");
  ASSERT_EQ(removed.size(), 1);
  EXPECT_EQ(removed[0].node, doubled.node()->id());
  EXPECT_EQ(removed[0].cause, "double-to-add");
  EXPECT_EQ(removed[0].replacement, changed.nodes[0].outputs[0]);
  EXPECT_EQ(counts.at("double-to-add"), 1);
}

TEST_F(Histories, WhatAPassMakesIsItsOwnAndInheritsTheTag) {
  doubled.node()->annotations.tag = 7;
  const auto steps = Record([&] {
    log["pass"].RecordChange();
    Output *shifted = &Apply("shift", {&x});
    ReplaceNode(*doubled.node(), {&shifted, 1});
  });
  EXPECT_EQ(steps.at(0).made.at(0).cause, "pass");
  EXPECT_EQ(steps.at(0).removed.at(0).cause, "pass");
  EXPECT_EQ(steps.at(0).changed.nodes.at(0).tag, 7);
}

TEST_F(Histories, AReplacementThatWentInTheSameStepIsNotNamed) {
  const auto steps = Record([&] {
    log["pass"].RecordChange();
    Output *passing = &Apply("shift", {&x});
    ReplaceNode(*doubled.node(), {&passing, 1});
    passing->OnlyUser()->SetOrigin(x);
    root.Remove(*passing->node());
  });
  EXPECT_EQ(steps.at(0).removed.at(0).replacement, std::nullopt);
}

TEST_F(Histories, ANodeIsFollowedThroughItsRewrites) {
  RuleSet rules;
  rules.Add<ToyOperation>("double-to-add", "", DoubleToAdd);
  rules.Add<ToyOperation>("drop-add", "", [](const ToyOperation &operation, const Outputs &in) {
    return operation.debug_string() == "add" ? in[0] : nullptr;
  });
  const auto steps = Record([&] { Rewriter(rules, log).Run(root); });

  const History::Event &event = steps.at(0).removed.at(0);
  EXPECT_EQ(event.cause, "drop-add");
  EXPECT_EQ(event.trail, (std::vector<std::string>{"double-to-add", "drop-add"}));
  EXPECT_EQ(event.replacement, x.number());
  EXPECT_EQ(event.heir, std::nullopt);
}

TEST_F(Histories, ADeadNodeNamesTheRuleThatTookItsLastUser) {
  RuleSet rules;
  rules.Add<ToyOperation>("drop-negate", "", [&](const ToyOperation &operation, const Outputs &) {
    return operation.debug_string() == "negate" ? &y : nullptr;
  });
  const auto steps = Record([&] { Rewriter(rules, log).Run(root); });

  const History::Event &event = steps.at(0).removed.at(0);
  EXPECT_EQ(event.node, doubled.node()->id());
  EXPECT_EQ(event.cause, Rewriter::DeadNode);
  EXPECT_EQ(event.unusedAfter, "drop-negate");
}

TEST_F(Histories, NodesInsideARemovedOneShareItsCause) {
  ThetaNode &unused = LoopIn(root);
  const auto steps = Record([&] {
    log[Rewriter::DeadNode].RecordChange();
    root.Remove(unused);
  });
  ASSERT_EQ(steps.at(0).removed.size(), 2);
  for (const History::Event &event : steps[0].removed)
    EXPECT_EQ(event.cause, Rewriter::DeadNode);
}

} // namespace
} // namespace jlm::tests
