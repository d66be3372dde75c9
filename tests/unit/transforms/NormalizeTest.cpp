#include "transforms/cleanup/Normalize.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Verifier.hpp"
#include "tests/unit/jlm/llvm/rules/RuleExamples.hpp"
#include "tests/unit/support/Sketch.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

/// Gives the number of changes.
size_t Normalize(const Sketch &sketch, std::mt19937_64 *shuffle = nullptr) {
  rvsdg::ChangeLog log;
  rvsdg::Rewriter rewriter(llvm::AllRules(), log, shuffle);
  transforms::Normalize(sketch.body(), rewriter, log);
  Verify(sketch.body());
  return log.NumChanges();
}

void ExpectFixpointAtOnce(const std::string &text, std::mt19937_64 &random) {
  SCOPED_TRACE(text);
  const Sketch sketch(text);
  Normalize(sketch, &random);
  const std::string once = ToText(sketch.body());
  EXPECT_EQ(Normalize(sketch), 0U);
  EXPECT_EQ(ToText(sketch.body()), once);
}

/// Nests operations at random, from so few operands that many rules apply.
class RandomSketch {
public:
  explicit RandomSketch(std::mt19937_64 &random) : random_(random) {}

  std::string Number(int depth) {
    if (depth == 0)
      return OneOf({"x", "x", "y", "0", "1", "-1", "8"});
    if (random_() % 5 == 0)
      return Term("load", {Address(), State(depth - 1)});
    if (random_() % 5 == 0)
      return Term(OneOf({"if", "select"}), {Test(depth - 1), Number(depth - 1), Number(depth - 1)});
    return Term(OneOf({"add", "add nsw", "sub", "mul", "and", "or", "xor", "shl", "lshr"}),
                {Number(depth - 1), Number(depth - 1)});
  }

  std::string State(int depth) {
    if (depth == 0)
      return OneOf({"s", "(merge s A.1 B.1)"});
    if (random_() % 4 == 0)
      return Term(OneOf({"merge", "join", "if b"}), {State(depth - 1), State(depth - 1)});
    return Term("store", {Address(), Number(depth / 2), State(depth - 1)});
  }

private:
  std::string Test(int depth) {
    return Term(OneOf({"eq", "ne", "ule", "sge"}), {Number(depth), Number(0)});
  }

  std::string Address() { return OneOf({"p", "A", "B", "(barrier A io)", "(gep:i32 A 1)"}); }

  std::string OneOf(std::initializer_list<const char *> words) {
    return words.begin()[random_() % words.size()];
  }

  static std::string Term(const std::string &head, std::initializer_list<std::string> operands) {
    std::string term = "(" + head;
    for (const std::string &operand : operands)
      term += " " + operand;
    return term + ")";
  }

  std::mt19937_64 &random_;
};

TEST(Normalize, CarriesOneRulesResultToTheNext) {
  const Sketch sketch("(if (eq (load p (store p 3 s)) 3) (sub (add x 5) 2) y)");
  Normalize(sketch);
  EXPECT_EQ(Spell(sketch), Spell(Sketch("(add x 3)")));
}

TEST(Normalize, RemovesADeadPortThatHoldsARuleBack) {
  const Sketch sketch("(eq (sub x y) 0) (if b (mul (outer (sub x y)) 0) z)");
  Normalize(sketch);
  EXPECT_EQ(Spell(sketch), Spell(Sketch("(eq x y) (if b 0 z)")));
}

TEST(Normalize, ChangesNothingTheSecondTimeOnTheExamplesOfRules) {
  std::mt19937_64 random(1);
  for (const RuleExample &example : RuleExamples()) {
    ExpectFixpointAtOnce(example.before, random);
    ExpectFixpointAtOnce(example.nearMiss, random);
  }
}

TEST(Normalize, ChangesNothingTheSecondTimeOnRandomGraphs) {
  std::mt19937_64 random(1);
  RandomSketch sketch(random);
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const std::string number = sketch.Number(4);
    ExpectFixpointAtOnce(number + " " + sketch.State(5), random);
  }
}

} // namespace
} // namespace jlm::tests
