#include "transforms/cleanup/Normalize.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Verifier.hpp"
#include "tests/unit/jlm/llvm/rules/RuleExamples.hpp"
#include "tests/unit/support/Expressions.hpp"
#include "tests/unit/support/RandomText.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using driver::Program;

/// Gives the number of changes.
size_t Normalize(rvsdg::Region &body, std::mt19937_64 *shuffle = nullptr) {
  rvsdg::ChangeLog log;
  rvsdg::Rewriter rewriter(llvm::AllRules(), log, shuffle);
  transforms::Normalize(body, rewriter, log);
  Verify(body);
  return log.NumChanges();
}

rvsdg::Region &BodyOf(Program &program, const char *function) {
  return program.graph().FindSymbol(function)->definition->body();
}

void ExpectNormalForm(const std::string &text) {
  Program program = Program::Parse(text);
  Normalize(BodyOf(program, "before"));
  EXPECT_EQ(Spell(BodyOf(program, "before")), Spell(BodyOf(program, "after")));
}

void ExpectFixpointAtOnce(rvsdg::Region &body, std::mt19937_64 &random) {
  SCOPED_TRACE(ToText(body));
  Normalize(body, &random);
  const std::string once = ToText(body);
  EXPECT_EQ(Normalize(body), 0U);
  EXPECT_EQ(ToText(body), once);
}

TEST(Normalize, CarriesOneRulesResultToTheNext) {
  ExpectNormalForm(R"(
    @before = lambda (%x: i32, %y: i32, %p: ptr, %s: mem) {
      %three = 3
      %stored = store %p, %three, %s
      %loaded: i32, %read = load %p, %stored
      %same = icmp eq %loaded, %three
      %result = gamma %same {
        when 1 (%x = %x) {
          %five = 5
          %two = 2
          %sum = add %x, %five
          %difference = sub %sum, %two
          yield %difference
        }
        when 0 (%y = %y) {
          yield %y
        }
      }
      yield %result, %s
    }
    @after = lambda (%x: i32, %s: mem) {
      %three = 3
      %sum = add %x, %three
      yield %sum
    })");
}

TEST(Normalize, RemovesADeadPortThatHoldsARuleBack) {
  ExpectNormalForm(R"(
    @before = lambda (%x: i32, %y: i32, %z: i32, %b: i1) {
      %zero = 0
      %difference = sub %x, %y
      %same = icmp eq %difference, %zero
      %chosen = gamma %b {
        when 1 (%difference = %difference) {
          %zero = 0
          %product = mul %difference, %zero
          yield %product
        }
        when 0 (%z = %z) {
          yield %z
        }
      }
      yield %same, %chosen
    }
    @after = lambda (%x: i32, %y: i32, %z: i32, %b: i1) {
      %same = icmp eq %x, %y
      %chosen = gamma %b {
        when 1 {
          %zero = 0
          yield %zero
        }
        when 0 (%z = %z) {
          yield %z
        }
      }
      yield %same, %chosen
    })");
}

TEST(Normalize, ChangesNothingTheSecondTimeOnTheExamplesOfRules) {
  std::mt19937_64 random(1);
  for (const std::string &rule : RuleExamples::Rules()) {
    for (const RuleExamples::Example &example : RuleExamples::Of(rule))
      ExpectFixpointAtOnce(example.before, random);
  }
}

TEST(Normalize, ChangesNothingTheSecondTimeOnRandomGraphs) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    Program program = Program::Parse(RandomText(random));
    ExpectFixpointAtOnce(BodyOf(program, "f"), random);
  }
}

} // namespace
} // namespace jlm::tests
