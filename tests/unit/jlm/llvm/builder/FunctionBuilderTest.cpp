#include "jlm/llvm/builder/FunctionBuilder.hpp"

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "rvsdg/TextDump.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tools/driver/Program.hpp"

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using enum BinaryKind;

/// A program with the function `int f(int n)`, whose body each test fills.
class HandBuilt : public testing::Test {
protected:
  Wire Number(int64_t value) { return f.Integer(i32, value); }

  /// What the function gives, which must be the same as built and after `-O2`.
  int64_t ResultFor(int argument) {
    const auto run = [&] { return Interpreter(module).Call("f", {argument}).AsSigned(); };
    const int64_t asBuilt = run();
    program.Run(transforms::Level::O2);
    EXPECT_EQ(run(), asBuilt);
    return asBuilt;
  }

  const TypePtr i32 = IntegerType::Create(32);
  driver::Program program{{.run = {.verifyEach = true}}};
  Module &module = program.graph();
  FunctionBuilder f{module, "f", i32, {i32}};
  const Wire n = f.parameter(0);
};

TEST_F(HandBuilt, KeepsAnArrayThatALoopDeclares) {
  const Local i = f.Declare(Number(0));
  const Local total = f.Declare(Number(0));
  f.While([&] { return f.Compare(Relation::Slt, i, n); },
          [&] {
            const Wire cells = f.Alloca(ArrayType::Create(i32, 16));
            f.Store(f.ElementAddress(i32, cells, {i}), f.Binary(Mul, i, i));
            const Wire half = f.Binary(SDiv, i, Number(2));
            f.Assign(total,
                     f.Binary(Add, total, f.Load(i32, f.ElementAddress(i32, cells, {half}))));
            f.Assign(i, f.Binary(Add, i, Number(1)));
          });
  f.Return({total});
  EXPECT_EQ(ResultFor(6), 0 + 0 + 1 + 1 + 4 + 4);
  EXPECT_EQ(ResultFor(0), 0);
  program.Lower();
}

TEST_F(HandBuilt, CallsItself) {
  const Local product = f.Declare(Number(1));
  f.If(f.Compare(Relation::Sgt, n, Number(1)), [&] {
    f.Assign(product, f.Binary(Mul, n, f.Call(f.symbol(), {f.Binary(Sub, n, Number(1))}).value()));
  });
  f.Return({product});
  EXPECT_EQ(ResultFor(5), 120);
}

TEST_F(HandBuilt, SwitchesAndConvertsNumbers) {
  const TypePtr single = FloatType::Create(FloatFormat::Float);
  const Local factor = f.Declare(single);
  f.Switch(n, {2, {{8, 1}}, 0},
           [&](size_t arm) { f.Assign(factor, f.Float(single, arm == 1 ? 0.25 : 1.5)); });
  f.Return(
      {f.Cast(CastKind::FPToSI, f.Binary(FMul, f.Cast(CastKind::SIToFP, n, single), factor), i32)});
  EXPECT_EQ(ResultFor(8), 2);
  EXPECT_EQ(ResultFor(10), 15);
}

TEST_F(HandBuilt, SwitchesOnANegativeCase) {
  const Local taken = f.Declare(i32);
  const auto fill = [&](size_t arm) { f.Assign(taken, Number(static_cast<int64_t>(arm))); };
  EXPECT_ERROR(f.Switch(n, {2, {{uint64_t{1} << 32, 1}}, 0}, fill), "does not fit in i32");
  EXPECT_ERROR(f.Switch(n, {2, {{UINT64_MAX, 1}, {UINT32_MAX, 0}}, 0}, fill), "distinct");
  f.Switch(Number(-1), {2, {{UINT64_MAX, 1}}, 0}, fill);
  f.Return({taken});
  EXPECT_EQ(ResultFor(0), 1);
}

TEST_F(HandBuilt, HoldsADivisionBehindACall) {
  f.Call(module.DeclareFunction("check", FunctionType::Create(nullptr, Types{i32})), {n});
  f.Return({f.Binary(SDiv, Number(10), n)});
  program.Run(transforms::Level::O2);
  const std::string text = program.Dump();
  EXPECT_TRUE(Contains(text.substr(text.find("call")), "iobarrier"));
}

TEST_F(HandBuilt, KeepsALoopThatMayNotEndUnlessPromised) {
  const auto spin = [&](FunctionBuilder &g) {
    const Local x = g.Declare(g.parameter(0));
    g.DoWhile([&] {
      g.Assign(x, g.Binary(Mul, x, x));
      return g.Compare(Relation::Ne, x, g.Integer(i32, 7));
    });
    g.Return({g.parameter(0)});
    program.Run(transforms::Level::O2);
    return ToText(*g.symbol().lambda()).find("theta") != std::string::npos;
  };
  EXPECT_TRUE(spin(f));
  FunctionBuilder promised(module, "promised", i32, {i32});
  promised.AssumeLoopsEnd();
  EXPECT_FALSE(spin(promised));
}

TEST_F(HandBuilt, RefusesOperationsOnTheWrongTypes) {
  EXPECT_ERROR(f.Binary(FAdd, n, n), "fadd: it is not defined from i32 to i32");
  EXPECT_ERROR(f.Compare(Relation::FOlt, n, n), "not defined");
  EXPECT_ERROR(f.Cast(CastKind::ZExt, n, IntegerType::Create(8)), "not defined from i32 to i8");
  EXPECT_ERROR(f.Select(n, n, n), "not defined");
  EXPECT_ERROR(f.If(n, [] {}), "Compare it with something");
  EXPECT_ERROR(f.Integer(PointerType::Create(), 0), "expected an integer type");
  EXPECT_ERROR(f.Load(i32, n), "i32");
  const Wire record = f.Alloca(StructType::Create(Types{i32}));
  EXPECT_ERROR(f.ElementAddress(StructType::Create(Types{i32}), record, {n, n}), "a constant i32");
  EXPECT_ERROR(f.ElementAddress(i32, record, {n, n}), "a type with an element");
  EXPECT_ERROR(f.Element(n, 0), "expected a struct or an array");
  EXPECT_ERROR(f.Aggregate(ArrayType::Create(i32, 2), {n}), "has 2 elements, but 1 were given");
  EXPECT_ERROR(f.Add(AllocaOperation({i32, 4}, *i32), {n}), "use the builder's Alloca");
}

TEST_F(HandBuilt, RefusesTypesAndIndicesThatLlvmHasNot) {
  const TypePtr function = FunctionType::Create(i32, Types{});
  const TypePtr record = StructType::Create(Types{i32});
  const Wire cell = f.Alloca(record);
  EXPECT_ERROR(f.ElementAddress(i32, cell, {Number(1), Number(1)}), "a type with an element 1");
  EXPECT_ERROR(f.ElementAddress(record, cell, {n, Number(5)}), "a type with an element 5");
  EXPECT_ERROR(f.ElementAddress(function, cell, {n}), "a type that memory can hold");
  EXPECT_ERROR(f.Load(function, cell), "a type that memory can hold");
  EXPECT_ERROR(f.Integer(IntegerType::Create(0), 0), "LLVM has no type i0");
  EXPECT_ERROR(FunctionBuilder(module, "g", IntegerType::Create(0)), "LLVM has no type i0");
  EXPECT_ERROR(f.Alloca(ArrayType::Create(VectorType::Create(i32, 0), 2)), "no type <0 x i32>");
  EXPECT_ERROR(FunctionBuilder(module, "h", i32, {function}), "LLVM has no type");
}

TEST_F(HandBuilt, RefusesAMissingCallback) {
  EXPECT_ERROR(f.DoWhile(nullptr), "expected a function that fills the loop");
  EXPECT_ERROR(f.While(nullptr, [] {}), "gives the loop's condition");
  EXPECT_ERROR(f.Switch(n, {2, {{1, 1}}, 0}, nullptr), "fills an arm");
}

TEST_F(HandBuilt, RefusesAConstantOfAnotherProgram) {
  driver::Program other;
  FunctionBuilder g(other.graph(), "g", nullptr);
  EXPECT_ERROR(f.Load(i32, g.String("text")), "belongs to another graph");
}

TEST_F(HandBuilt, RefusesToCallSetjmp) {
  Symbol &save =
      module.DeclareFunction("_setjmp", FunctionType::Create(i32, Types{PointerType::Create()}));
  EXPECT_ERROR(f.Call(save, {f.Alloca(i32)}), "_setjmp returns twice");
}

TEST_F(HandBuilt, RefusesWhatDoesNotFitASignature) {
  EXPECT_ERROR(f.parameter(1), "f has 1 parameters");
  EXPECT_ERROR(f.Call(f.symbol()), "expected the arguments (i32), but got ()");
  EXPECT_ERROR(f.Return(), "expected it to return (i32), but got ()");
  EXPECT_ERROR(FunctionBuilder(module, "f", i32, {i32}), "already has a body");
  EXPECT_ERROR(FunctionBuilder(module, "f", i32), "already declared as");
  Module other;
  EXPECT_ERROR(f.AddressOf(other.DeclareFunction("g", f.symbol().valueType)), "another module");
}

TEST_F(HandBuilt, IsNotOptimizedBeforeItIsFinished) {
  EXPECT_ERROR(program.Run("normalize"), "f is not finished; call its builder's Return");
}

} // namespace
} // namespace jlm::tests
