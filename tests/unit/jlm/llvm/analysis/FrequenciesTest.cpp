#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "jlm/llvm/analysis/frequencies/EntryFrequencies.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "tests/unit/support/Parsed.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;

/// How often the blocks call `@see`. They have the parameters `%c` and `%p`, and may end at
/// `%done`.
double FrequencyIn(const std::string &blocks) {
  Parsed module("declare void @see()\ndeclare void @log() cold\n"
                "define void @f(i1 %c, ptr %p) {\nentry:" +
                blocks + "\ndone:\nret void\n}\n!0 = !{!\"branch_weights\", i32 1, i32 3}");
  const CallGraph calls(module.program.graph());
  return Frequencies(*module["f"].lambda()).Of(calls.CallsTo(module["see"]).front().node->region());
}

/// For a call in the arm that `branch` leads to as `%arm`, and that ends with `rest`.
double FrequencyOfArm(const std::string &branch, const std::string &rest = "br label %done") {
  return FrequencyIn(branch + "\narm:\ncall void @see()\n" + rest);
}

constexpr const char *Undecided = "br i1 %c, label %arm, label %done";

TEST(Frequencies, SplitsEvenlyWithoutAHint) {
  EXPECT_DOUBLE_EQ(
      FrequencyOfArm(
          "br i1 %c, label %arm, label %other\nother:\ncall void @see()\nbr label %done"),
      0.5);
}

TEST(Frequencies, ExpectsACallToBeAvoided) {
  EXPECT_LT(FrequencyOfArm(Undecided), 0.4);
}

TEST(Frequencies, FollowsBranchWeights) {
  EXPECT_DOUBLE_EQ(FrequencyOfArm("br i1 %c, label %arm, label %done, !prof !0"), 0.25);
}

TEST(Frequencies, ExpectsPointersNotToBeNull) {
  EXPECT_LT(FrequencyOfArm("%null = icmp eq ptr %p, null\nbr i1 %null, label %arm, label %done"),
            FrequencyOfArm(Undecided));
}

TEST(Frequencies, RanksCrashesBelowColdCalls) {
  const double cold = FrequencyOfArm(Undecided, "call void @log()\nbr label %done");
  EXPECT_LT(cold, 0.1);
  EXPECT_LT(FrequencyOfArm(Undecided, "unreachable"), cold / 100);
}

TEST(Frequencies, MultipliesInLoops) {
  EXPECT_NEAR(FrequencyOfArm("br label %arm", "br i1 %c, label %arm, label %done"), 32, 0.01);
  EXPECT_NEAR(FrequencyOfArm("br label %arm", "br i1 %c, label %done, label %arm, !prof !0"), 4,
              0.01);
}

TEST(Hotness, CountsTheRegionsOfAProfile) {
  Parsed module(R"(
    declare void @see()
    define void @f(i1 %c) !prof !{!"function_entry_count", i64 3} {
    entry:
      br label %loop
    loop:
      call void @see()
      br i1 %c, label %loop, label %done, !prof !{!"branch_weights", i32 99999, i32 1}
    done:
      ret void
    })");
  module.program.graph().countThresholds = {.hot = 1000, .cold = 5};
  const Region &loop =
      CallGraph(module.program.graph()).CallsTo(module["see"]).front().node->region();
  const Region &body = module["f"].definition->body();
  const Hotness hotness(module["f"]);
  EXPECT_EQ(hotness.CountOf(loop), 300000);
  EXPECT_TRUE(hotness.IsHot(loop));
  EXPECT_TRUE(hotness.IsCold(body));
  EXPECT_FALSE(hotness.IsColdThroughout(body));
}

TEST(EntryFrequencies, MultiplyAlongCalls) {
  Parsed module(R"(
    define internal void @leaf() { ret void }
    define internal void @unreached() { call void @leaf() ret void }
    define internal void @recursive() { call void @leaf() call void @recursive() ret void }
    define void @f(i1 %c) {
    entry:
      call void @recursive()
      br label %loop
    loop:
      call void @leaf()
      br i1 %c, label %loop, label %done, !prof !{!"branch_weights", i32 9, i32 1}
    done:
      ret void
    })");
  const llvm::EntryFrequencies entries{llvm::CallGraph(module.program.graph())};
  EXPECT_EQ(entries.Of(module["f"]), 1);
  EXPECT_EQ(entries.Of(module["unreached"]), 0);
  EXPECT_GT(entries.Of(module["recursive"]), 1);
  EXPECT_NEAR(entries.Of(module["leaf"]), 10 + entries.Of(module["recursive"]), 1e-6);
}

} // namespace
} // namespace jlm::tests
