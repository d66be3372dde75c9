#include "jlm/llvm/builder/CodeBuilder.hpp"
#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "rvsdg/text/ReadText.hpp"
#include "tests/unit/support/RandomText.hpp"
#include "tools/driver/Program.hpp"

#include <gtest/gtest.h>
#include <llvm/IR/Module.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using driver::Program;
using rvsdg::Wires;

struct Angle final : rvsdg::DeclaredType<Angle, CustomType> {
  std::string debug_string() const override { return "angle"; }
  TypePtr representation() const override { return IntegerType::Create(32); }
};

struct Turn final : Declared<Turn, CustomOperation> {
  explicit Turn(uint64_t degrees)
      : Declared({Angle::Create()}, {Angle::Create()}), degrees(degrees) {}

  std::string debug_string() const override { return "turn " + std::to_string(degrees); }
  auto Key() const { return std::tie(degrees); }
  Wires Expand(CodeBuilder &b, const Wires &operands) const override {
    return {b.Binary(BinaryKind::Add, operands[0],
                     b.Integer(IntegerType::Create(32), static_cast<int64_t>(degrees)))};
  }

  uint64_t degrees;
};

struct AnyTurn final : rvsdg::Dialect {
  TypePtr ReadType(rvsdg::Scanner &tokens) override {
    return tokens.Take("angle") ? Angle::Create() : nullptr;
  }
  std::unique_ptr<rvsdg::SimpleOperation> ReadOperation(rvsdg::Scanner &tokens,
                                                        const Types & /*operands*/,
                                                        const Types & /*results*/) override {
    return tokens.Take("turn") ? std::make_unique<Turn>(tokens.Number()) : nullptr;
  }
};

constexpr const char *Turning = R"(
  @f = lambda (%x: i32) {
    %from: angle = view %x
    %to = turn 90 %from
    %y: i32 = view %to
    yield %y
  })";

void ExpectToReadTurns(const transforms::Registry &registry) {
  const driver::ProgramOptions options{.run = {.registry = &registry}};
  Program program = Program::Parse(Program::Parse(Turning, options).Dump(), options);
  EXPECT_EQ(Interpreter(program.graph()).Call("f", {5}).AsSigned(), 95);
  EXPECT_NO_THROW(program.Lower());
}

TEST(ReadGraph, KnowsAnOperationThatWasAddedWithItsTypes) {
  transforms::Registry registry;
  registry.AddOperation(Turn(9));
  EXPECT_THROW(Program::Parse(Turning, {.run = {.registry = &registry}}), driver::UserError);
  registry.AddOperation(Turn(90));
  ExpectToReadTurns(registry);
}

TEST(ReadGraph, AsksADialectThatWasAdded) {
  transforms::Registry registry;
  registry.AddDialect(std::make_shared<AnyTurn>());
  ExpectToReadTurns(registry);
}

std::string Lowered(Program &program) {
  std::string text;
  program.Lower().setModuleIdentifier("");
  ::llvm::raw_string_ostream(text) << program.Lower();
  return text;
}

TEST(ReadGraph, RandomGraphsPrintAndLowerAlikeOnceTheyAreRead) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 200 && !HasFailure(); ++i) {
    Program program = Program::Parse(RandomText(random));
    program.Run(i % 2 == 0 ? transforms::Level::O0 : transforms::Level::O3);
    const std::string text = program.Dump();
    Program again = Program::Parse(text);
    EXPECT_EQ(again.Dump(), text);
    EXPECT_EQ(Lowered(again), Lowered(program)) << text;
  }
}

TEST(ReadGraph, DamagedTextGivesAGraphOrAFaultWithItsPlace) {
  std::mt19937_64 random(1);
  size_t numRefused = 0;
  for (int i = 0; i < 500; ++i) {
    std::string text = Program::Parse(RandomText(random)).Dump();
    const size_t length = random() % 8;
    text.replace(random() % text.size(), length, text.substr(random() % text.size(), length));
    try {
      const std::string printed = Program::Parse(text).Dump();
      EXPECT_EQ(Program::Parse(printed).Dump(), printed) << text;
    } catch (const driver::UserError &error) {
      ++numRefused;
      EXPECT_TRUE(std::string_view(error.what()).starts_with("<text>:")) << error.what();
    }
  }
  EXPECT_GT(numRefused, 100U);
}

} // namespace
} // namespace jlm::tests
