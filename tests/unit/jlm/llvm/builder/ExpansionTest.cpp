// Operations and types from outside go through the passes, the interpreter and the lowering.

#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tools/driver/Program.hpp"
#include "transforms/check/CheckRules.hpp"

#include <thread>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;

struct MoneyType final : rvsdg::DeclaredType<MoneyType, CustomType> {
  std::string debug_string() const override { return "money"; }
  TypePtr representation() const override { return IntegerType::Create(32); }
};

/// An operation whose expansion the test supplies.
class Macro final : public Declared<Macro, CustomOperation> {
public:
  using Body = std::function<Wires(CodeBuilder &, const Wires &)>;

  Macro(std::string name, const TypePtr &type, Body body, Behaviour behaviour = Behaviour::Pure)
      : Declared({type}, {type}, behaviour), name_(std::move(name)), body_(std::move(body)) {}

  std::string debug_string() const override { return name_; }
  auto Key() const { return std::tie(name_); }
  Wires Expand(CodeBuilder &builder, const Wires &operands) const override {
    return body_(builder, operands);
  }

private:
  std::string name_;
  Body body_;
};

class Custom : public testing::Test {
protected:
  int64_t ResultFor(const Value &argument) {
    return Interpreter(program.graph()).Call("f", {argument}).AsSigned();
  }

  const TypePtr i32 = IntegerType::Create(32);
  const TypePtr money = MoneyType::Create();
  const Macro twice{"twice", money, [](CodeBuilder &b, const Wires &operands) {
                      return Wires{b.Binary(BinaryKind::Add, operands[0], operands[0])};
                    }};
  driver::Program program{{.run = {.verifyEach = true}}};
  FunctionBuilder f{program.graph(), "f", i32, {i32}};
  const Wire n = f.parameter(0);
};

TEST_F(Custom, AValuePassesThroughLoopsAndMemory) {
  const Wire cell = f.Alloca(money);
  const Local amount = f.Declare(f.View(n, money));
  f.DoWhile([&] {
    f.Store(cell, f.Compute(twice, {amount}));
    f.Assign(amount, f.Load(money, cell));
    return f.Compare(Relation::Slt, f.View(amount, i32), f.Integer(i32, 100));
  });
  f.Return({f.View(amount, i32)});
  EXPECT_TRUE(Contains(program.Dump(), ": money = twice"));
  EXPECT_EQ(ResultFor(3), 192);
  program.Run(transforms::Level::O2);
  EXPECT_EQ(ResultFor(5), 160);
  EXPECT_EQ(program.NumChangesBy("expand-custom"), 1U);
  program.Lower();
}

TEST_F(Custom, PureOnesMergeAndObservableOnesStay) {
  const Macro log(
      "log", i32,
      [&](CodeBuilder &b, const Wires &operands) {
        Symbol &sink =
            b.module().DeclareFunction("sink", FunctionType::Create(nullptr, Types{i32}));
        b.If(b.Compare(Relation::Ne, operands[0], b.Integer(i32, 0)),
             [&] { b.Call(sink, operands); });
        return operands;
      },
      CustomOperation::Behaviour::Observable);
  for (int i = 0; i < 2; ++i)
    f.Compute(log, {f.View(f.Compute(twice, {f.View(n, money)}), i32)});
  f.Return({n});
  program.Run(transforms::Level::O2);
  EXPECT_EQ(program.NumChangesBy("expand-custom"), 3U);

  std::vector<int64_t> logged;
  Interpreter interpreter(program.graph());
  interpreter.Bind("sink", [&](const Values &arguments) {
    logged.push_back(arguments[0].AsSigned());
    return Value();
  });
  interpreter.Call("f", {4});
  interpreter.Call("f", {0});
  EXPECT_EQ(logged, (std::vector<int64_t>{8, 8}));
}

TEST_F(Custom, AnExpansionMayUseAnother) {
  const Macro fourfold("fourfold", money, [&](CodeBuilder &b, const Wires &operands) {
    return Wires{b.Compute(twice, {b.Compute(twice, {b.View(operands[0], money)})})};
  });
  f.Return({f.View(f.Compute(fourfold, {f.View(n, money)}), i32)});
  program.Run("expand-custom,normalize");
  EXPECT_EQ(program.Dump().find("money"), std::string::npos);
  EXPECT_EQ(ResultFor(3), 12);
}

TEST_F(Custom, AnExpansionMayNotUseItself) {
  const Macro endless("endless", i32, [&](CodeBuilder &b, const Wires &operands) {
    return Wires{b.Compute(endless, operands)};
  });
  f.Return({f.Compute(endless, {n})});
  EXPECT_ERROR(program.Lower(), "in the expansion of endless, on function f: it never ends");
}

TEST_F(Custom, AnExpansionMustGiveTheResults) {
  const Macro wide("wide", i32, [](CodeBuilder &b, const Wires & /*operands*/) {
    return Wires{b.Integer(IntegerType::Create(64), 0)};
  });
  f.Return({f.Compute(wide, {n})});
  EXPECT_ERROR(program.Lower(), "expected result 0 to have type i32, but got i64");
}

TEST_F(Custom, AnObservableOneRunsOnlyOnceExpanded) {
  const auto same = [](CodeBuilder & /*builder*/, const Wires &operands) { return operands; };
  f.Return({f.Compute(Macro("seen", i32, same, CustomOperation::Behaviour::Observable), {n})});
  EXPECT_ERROR(ResultFor(1), "run the pass expand-custom, or override Interpret");
  program.Run("expand-custom");
  EXPECT_EQ(ResultFor(1), 1);
}

TEST_F(Custom, ACallWithConstantsIsEvaluatedThroughOne) {
  const Local amount = f.Declare(f.View(n, money));
  f.DoWhile([&] {
    f.Assign(amount, f.Compute(twice, {amount}));
    return f.Compare(Relation::Slt, f.View(amount, i32), f.Integer(i32, 1000));
  });
  f.Return({f.View(amount, i32)});
  FunctionBuilder caller(program.graph(), "caller", i32);
  caller.Return({caller.Call(f.symbol(), {caller.Integer(i32, 3)}).value()});
  program.Run("precompute");
  EXPECT_TRUE(Contains(program.Dump(), "i32 = 1536"));
}

TEST_F(Custom, SeveralThreadsMayInterpretOne) {
  f.Return({n});
  const auto interpretMany = [&](int64_t first) {
    for (int64_t i = first; i < first + 2000; ++i)
      ASSERT_EQ(twice.Interpret({i}).front().AsSigned(), 2 * i);
  };
  const std::jthread other(interpretMany, 10'000);
  interpretMany(0);
}

TEST_F(Custom, RulesOnOneAreChecked) {
  RuleSet rules;
  rules.Add<Macro>("twice-is-shift", "", [&](const Macro & /*operation*/, const Outputs &operands) {
    CodeBuilder b(operands[0]->region());
    const Wire shifted = b.Binary(BinaryKind::Shl, b.View(*operands[0], i32), b.Integer(i32, 1));
    return b.Finish({b.View(shifted, money)})[0];
  });
  rules.Add<Macro>("twice-is-once", "", [](const Macro & /*operation*/, const Outputs &operands) {
    return operands[0];
  });
  transforms::Registry registry;
  registry.AddOperation(twice);
  const auto reports =
      transforms::CheckRules(rules, {.numPrograms = 0, .operations = registry.operations()});
  EXPECT_TRUE(reports.at(0).HasPassed()) << reports[0].counterexample;
  EXPECT_TRUE(Contains(reports.at(1).counterexample, "the original gives"));
}

TEST_F(Custom, StatesAndViewsAreChecked) {
  EXPECT_ERROR(Macro("m", MemoryStateType::Create(), nullptr), "Behaviour::Observable");
  EXPECT_ERROR(f.View(n, IntegerType::Create(64)), "a custom type and its representation");
}

} // namespace
} // namespace jlm::tests
