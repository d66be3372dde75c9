#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/interpreter/Word.hpp"
#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "tests/unit/support/Errors.hpp"

#include <random>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using enum BinaryKind;

class Interpreting : public testing::Test {
protected:
  /// `name(a, b)` gives `a` and `b` combined.
  void DefineBinary(const std::string &name, BinaryKind kind, const TypePtr &type,
                    Flags flags = 0) {
    FunctionBuilder f(module, name, type, {type, type});
    f.Return({f.Binary(kind, f.parameter(0), f.parameter(1), flags)});
  }

  /// `sum(numbers, count)`
  void DefineSum() {
    FunctionBuilder f(module, "sum", i32, {pointer, i32});
    const Local total = f.Declare(f.Integer(i32, 0));
    const Local i = f.Declare(f.Integer(i32, 0));
    f.While([&] { return f.Compare(Relation::Ne, i, f.parameter(1)); },
            [&] {
              f.Assign(total, f.Binary(Add, total,
                                       f.Load(i32, f.ElementAddress(i32, f.parameter(0), {i}))));
              f.Assign(i, f.Binary(Add, i, f.Integer(i32, 1)));
            });
    f.Return({total});
  }

  /// `relay(n)` gives `host(n) + 1`.
  void DefineRelay() {
    Symbol &host = module.DeclareFunction("host", FunctionType::Create(i32, Types{i32}));
    FunctionBuilder f(module, "relay", i32, {i32});
    f.Return({f.Binary(Add, *f.Call(host, {f.parameter(0)}), f.Integer(i32, 1))});
  }

  static std::optional<Stop> StopOf(const std::function<void()> &run) {
    try {
      run();
    } catch (const Stop &stop) {
      return stop;
    }
    return std::nullopt;
  }

  const TypePtr i32 = IntegerType::Create(32);
  const TypePtr pointer = PointerType::Create();
  Module module;
};

TEST_F(Interpreting, StopsAtTheFirstValueThatBreaksAClaim) {
  DefineSum();
  Claim small{"below 50", [](const APInt &value) { return value.ult(50); }};
  const auto claimAbout = [&](const Output &value) {
    return Is<IntegerType>(value.type()) ? std::optional(small) : std::nullopt;
  };
  Interpreter interpreter(module, {.claimAbout = claimAbout});
  std::array numbers{20, 20, 20};
  EXPECT_EQ(interpreter.Call("sum", {numbers.data(), 2}).AsSigned(), 40);
  const auto stop = StopOf([&] { interpreter.Call("sum", {numbers.data(), 3}); });
  ASSERT_TRUE(stop);
  EXPECT_EQ(stop->reason(), Stop::Reason::WrongClaim);
  EXPECT_NE(std::string_view(stop->what()).find("said to be below 50, but is 60"),
            std::string::npos);
}

TEST_F(Interpreting, ReadsTheMemoryOfTheHost) {
  DefineSum();
  const std::array numbers{1, 20, -300};
  EXPECT_EQ(Interpreter(module).Call("sum", {numbers.data(), numbers.size()}).AsSigned(), -279);
}

TEST_F(Interpreting, ComputesWithFloatsAndWideIntegers) {
  DefineBinary("ratio", FDiv, FloatType::Create(FloatFormat::Double));
  DefineBinary("product", Mul, IntegerType::Create(200));
  Interpreter interpreter(module);
  EXPECT_EQ(interpreter.Call("ratio", {1.0, 8.0}).AsDouble(), 0.125);
  const APInt large = APInt::getOneBitSet(200, 90);
  EXPECT_EQ(interpreter.Call("product", {large, -3}).bits(), -(large * 3));
}

TEST_F(Interpreting, GivesPoisonForABrokenFlag) {
  DefineBinary("add", Add, i32, flag::NoSignedWrap);
  Interpreter interpreter(module);
  EXPECT_TRUE(interpreter.Call("add", {INT32_MAX, 1}).IsPoison());
  EXPECT_TRUE(interpreter.Call("add", {Value::Poison(), 1}).IsPoison());
  EXPECT_EQ(interpreter.Call("add", {INT32_MAX, -1}).AsSigned(), INT32_MAX - 1);
}

TEST_F(Interpreting, NamesTheNodeAtWhichItStopsAndCanGoOn) {
  DefineBinary("divide", SDiv, i32);
  Interpreter interpreter(module);
  const auto stop = StopOf([&] { interpreter.Call("divide", {1, 0}); });
  ASSERT_TRUE(stop);
  EXPECT_EQ(stop->reason(), Stop::Reason::UndefinedBehaviour);
  EXPECT_EQ(stop->node()->operation().debug_string(), "sdiv");
  EXPECT_ERROR(interpreter.Call("divide", {INT32_MIN, -1}), "overflows");
  EXPECT_EQ(interpreter.Call("divide", {-7, 2}).AsSigned(), -3);
}

TEST_F(Interpreting, HasABudgetOfStepsForEachCall) {
  DefineSum();
  const std::vector<int> ones(1000, 1);
  Interpreter interpreter(module, {.maxSteps = 2000});
  EXPECT_EQ(StopOf([&] { interpreter.Call("sum", {ones.data(), 1000}); })->reason(),
            Stop::Reason::BudgetSpent);
  for (int round = 0; round < 10; ++round)
    EXPECT_EQ(interpreter.Call("sum", {ones.data(), 50}).AsSigned(), 50);
  EXPECT_GT(interpreter.NumSteps(), 50U);
}

TEST_F(Interpreting, CallsTheHostWhichMayCallBack) {
  DefineRelay();
  Interpreter interpreter(module);
  interpreter.Bind("host", [&](const Values &arguments) {
    const int64_t n = arguments[0].AsSigned();
    return n == 0 ? Value(100) : interpreter.Call("relay", {n - 1});
  });
  EXPECT_EQ(interpreter.Call("relay", {4}).AsSigned(), 105);
  EXPECT_ERROR(interpreter.Call("relay", {-1}), "callbacks within callbacks");
}

TEST_F(Interpreting, LetsAnExceptionOfTheHostThrough) {
  DefineRelay();
  Interpreter interpreter(module);
  interpreter.Bind("host", [](const Values &arguments) -> Value {
    if (arguments[0].AsSigned() == 0)
      throw std::out_of_range("none");
    return 1;
  });
  EXPECT_THROW(interpreter.Call("relay", {0}), std::out_of_range);
  EXPECT_EQ(interpreter.Call("relay", {1}).AsSigned(), 2);
}

TEST_F(Interpreting, CallsNativeCodeUnlessForbidden) {
  module.DeclareFunction("abs", FunctionType::Create(i32, Types{i32}));
  EXPECT_EQ(Interpreter(module).Call("abs", {-5}).AsSigned(), 5);
  EXPECT_ERROR(Interpreter(module, {.callsNativeCode = false}).Call("abs", {-5}),
               "@abs, which nothing defines");
}

TEST_F(Interpreting, SaysWhatIsWrongWithACall) {
  DefineBinary("add", Add, IntegerType::Create(8));
  Interpreter interpreter(module);
  EXPECT_ERROR(interpreter.Call("sub"), "no function @sub");
  EXPECT_ERROR(interpreter.Call("add", {1}), "takes 2 arguments, but got 1");
  EXPECT_ERROR(interpreter.Call("add", {1, 2.0}),
               "expected a value of the type i8, but got double");
  EXPECT_ERROR(interpreter.Call("add", {1, 256}), "expected a value of the type i8");
  EXPECT_ERROR(interpreter.Call("add", {1, 2}).AsDouble(), "expected a floating-point number");
}

class Halves final : public Declared<Halves>, public Interpretable {
public:
  explicit Halves(const TypePtr &type) : Declared({type}, {type, type}) {}
  std::string debug_string() const override { return "halves"; }
  Values Interpret(const Values &operands) const override {
    return {operands[0].AsSigned() / 2, (operands[0].AsSigned() + 1) / 2};
  }
};

TEST_F(Interpreting, RunsAnOperationOfAUser) {
  FunctionBuilder f(module, "f", i32, {i32});
  const SimpleNode &halves = f.Add(Halves(i32), {f.parameter(0)});
  f.Return({f.Binary(Mul, halves.output(0), halves.output(1))});
  EXPECT_EQ(Interpreter(module).Call("f", {7}).AsSigned(), 12);
}

TEST(Word, ComputesAsAPIntDoes) {
  using interpreter::Word;
  std::mt19937_64 random(1);
  const auto draw = [&](uint32_t width) {
    const APInt bits(width, random() >> (random() % 64), false, /*implicitTrunc=*/true);
    return random() % 2 == 0 ? bits : ~bits;
  };
  for (int round = 0; round < 20000; ++round) {
    const uint32_t width = 1 + (random() % 64);
    const APInt a = draw(width);
    const APInt b = draw(width);
    const Word x(width, a.getZExtValue());
    const Word y(width, b.getZExtValue());
    for (const BinaryKind kind :
         {Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor}) {
      ASSERT_EQ(meaning::HasResult(kind, x, y), meaning::HasResult(kind, a, b));
      if (!meaning::HasResult(kind, a, b))
        continue;
      const Word result = meaning::Compute(kind, x, y);
      ASSERT_EQ(result.bits(), meaning::Compute(kind, a, b).getZExtValue());
      ASSERT_EQ(meaning::BrokenFlags(kind, x, y, result),
                meaning::BrokenFlags(kind, a, b, meaning::Compute(kind, a, b)));
    }
    ASSERT_EQ(meaning::Order(Relation::Slt, x, y), meaning::Order(Relation::Slt, a, b));
    ASSERT_EQ(meaning::Resize(CastKind::SExt, x, 64).bits(), a.sext(64).getZExtValue());
  }
}

/// The interpreter and the rule checker both trust these, so they are held against LLVM's own.
TEST(Meaning, BreaksTheFlagsThatLlvmSaysItDoes) {
  using Overflowing = APInt (APInt::*)(const APInt &, bool &) const;
  const std::array<std::tuple<BinaryKind, Overflowing, Overflowing>, 3> kinds{
      {{Add, &APInt::uadd_ov, &APInt::sadd_ov},
       {Sub, &APInt::usub_ov, &APInt::ssub_ov},
       {Shl, &APInt::ushl_ov, &APInt::sshl_ov}}};
  for (const auto &[kind, asUnsigned, asSigned] : kinds) {
    for (uint64_t both = 0; both < 256; ++both) {
      const APInt a(4, both / 16);
      const APInt b(4, both % 16);
      if (!meaning::HasResult(kind, a, b))
        continue;
      const Flags broken = meaning::BrokenFlags(kind, a, b, meaning::Compute(kind, a, b));
      bool overflows = false;
      (void)(a.*asUnsigned)(b, overflows);
      EXPECT_EQ((broken & flag::NoUnsignedWrap) != 0, overflows);
      (void)(a.*asSigned)(b, overflows);
      EXPECT_EQ((broken & flag::NoSignedWrap) != 0, overflows);
    }
  }
}

} // namespace
} // namespace jlm::tests
