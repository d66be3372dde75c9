#include "jlm/llvm/builder/ControlFlowGraph.hpp"

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tools/driver/Program.hpp"

namespace jlm::tests {
namespace {

using namespace jlm::llvm;

/// The function `int f(int)`, as blocks.
struct Function {
  uint32_t ResultFor(uint32_t argument) {
    return Interpreter(program.graph()).Call("f", {argument}).AsUnsigned();
  }

  const TypePtr i32 = IntegerType::Create(32);
  driver::Program program{{.run = {.verifyEach = true}}};
  ControlFlowGraph flow{
      program.graph(), program.graph().DeclareFunction("f", FunctionType::Create(i32, Types{i32}))};
  BasicBlock &entry = flow.entry();
  const Variable *n = flow.parameter(0);
};

/// Blocks that jump anywhere. Each does `v[target] = v[left] * 3 + v[right] + 1`, may swap that
/// with a cell in memory, and then switches on it. The run ends when its fuel does.
class RandomProgram {
public:
  static constexpr uint32_t NumVariables = 4;
  static constexpr uint32_t Fuel = 40;

  explicit RandomProgram(uint32_t seed) {
    std::mt19937 random(seed);
    steps_.resize(1 + (random() % 12));
    const auto variable = [&] { return random() % NumVariables; };
    const auto step = [&] { return random() % steps_.size(); };
    for (Step &each : steps_)
      each = {variable(), variable(), variable(), random() % 3 == 0, {step(), step(), step()}};
  }

  uint32_t Evaluate(uint32_t argument) const {
    std::vector<uint32_t> v(NumVariables, argument);
    uint32_t cell = argument;
    size_t at = 0;
    for (uint32_t fuel = Fuel;;) {
      const Step &step = steps_[at];
      v[step.target] = (v[step.left] * 3) + v[step.right] + 1;
      if (step.swaps)
        std::swap(v[step.target], cell);
      if (--fuel == 0)
        return v[step.left] ^ v[step.target];
      at = step.next[v[step.target] % 3];
    }
  }

  void Build(Function &f) const {
    Variables v;
    for (uint32_t i = 0; i < NumVariables; ++i)
      f.entry.Assign(v.emplace_back(f.flow.AddVariable(f.i32)), f.n);
    const Variable *fuel = f.flow.AddVariable(f.i32);
    f.entry.Assign(fuel, f.entry.Integer(f.i32, Fuel));
    const Variable *cell = f.flow.Alloca(f.i32);
    const Variable *memory = f.flow.memory_state();
    f.entry.Append(StoreNonVolatileOperation::Create(cell, f.n, memory, 4));

    std::vector<BasicBlock *> blocks(steps_.size());
    std::ranges::generate(blocks, [&] { return &f.flow.AddBlock(); });
    f.entry.Jump(*blocks[0]);
    for (size_t i = 0; i < steps_.size(); ++i) {
      using enum BinaryKind;
      const Step &step = steps_[i];
      BasicBlock &b = *blocks[i];
      const Variable *one = b.Integer(f.i32, 1);
      const Variable *three = b.Integer(f.i32, 3);
      const Variable *sum = b.Binary(Add, b.Binary(Mul, v[step.left], three), v[step.right]);
      const Variable *result = b.Binary(Add, sum, one);
      b.Assign(v[step.target], result);
      if (step.swaps) {
        b.Append(LoadNonVolatileOperation::Create(v[step.target], cell, memory, 4));
        b.Append(StoreNonVolatileOperation::Create(cell, result, memory, 4));
      }
      BasicBlock &leave = f.flow.AddBlock();
      BasicBlock &stay = f.flow.AddBlock();
      b.Assign(fuel, b.Binary(Sub, fuel, one));
      b.Branch(b.Compare(Relation::Ult, fuel, one), leave, stay);
      leave.Return(leave.Binary(Xor, v[step.left], v[step.target]));
      stay.Switch(stay.Binary(URem, v[step.target], three),
                  {{0, blocks[step.next[0]]}, {1, blocks[step.next[1]]}}, *blocks[step.next[2]]);
    }
    f.flow.Convert();
  }

private:
  struct Step {
    size_t target, left, right;
    bool swaps;
    std::array<size_t, 3> next;
  };
  std::vector<Step> steps_;
};

TEST(ThreeAddress, RandomFlowComputesTheSameAsBuiltAndOptimized) {
  for (uint32_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const RandomProgram source(seed);
    Function f;
    source.Build(f);
    for (const auto level : {transforms::Level::O0, transforms::Level::O2}) {
      f.program.Run(level);
      for (const uint32_t argument : {0U, 1U, 77U})
        ASSERT_EQ(f.ResultFor(argument), source.Evaluate(argument));
    }
    f.program.Lower();
  }
}

class Blocks : public testing::Test, protected Function {};

TEST_F(Blocks, MayLoopToTheEntryAndAssignAParameter) {
  BasicBlock &done = flow.AddBlock();
  entry.Assign(n, entry.Binary(BinaryKind::Mul, n, n));
  entry.Branch(entry.Compare(Relation::Slt, n, entry.Integer(i32, 100)), entry, done);
  done.Return(n);
  flow.Convert();
  EXPECT_EQ(ResultFor(2), 256U);
}

TEST_F(Blocks, MaySwitchOnANegativeCaseOrToOneTarget) {
  BasicBlock &choose = flow.AddBlock();
  BasicBlock &found = flow.AddBlock();
  BasicBlock &never = flow.AddBlock();
  entry.Switch(n, {{1, &choose}}, choose);
  choose.Switch(n, {{-1, &found}}, never);
  found.Return(found.Integer(i32, 7));
  never.Unreachable();
  flow.AddBlock("open, but out of reach");
  flow.Convert();
  EXPECT_EQ(ResultFor(UINT32_MAX), 7U);
  EXPECT_ERROR(ResultFor(3), "unreachable");
}

TEST_F(Blocks, HaveTheInstructionsOfACodeBuilder) {
  const TypePtr single = FloatType::Create(FloatFormat::Float);
  const TypePtr record = StructType::Create(Types{i32, single});
  const Variable *cell = flow.Alloca(record);
  entry.Store(cell, entry.Aggregate(record, {n, entry.Float(single, 7.5)}));
  const Variable *field =
      entry.ElementAddress(record, cell, {entry.Integer(i32, 0), entry.Integer(i32, 1)});
  const Variable *seven = entry.Cast(CastKind::FPToSI, entry.Load(single, field), i32);
  entry.Return(entry.Select(entry.Compare(Relation::Slt, n, seven), seven,
                            entry.Element(entry.Load(record, cell), 0)));
  flow.Convert();
  EXPECT_EQ(ResultFor(2), 7U);
  EXPECT_EQ(ResultFor(9), 9U);
  program.Lower();
}

TEST_F(Blocks, RefuseAVariableOfAnotherFunction) {
  const Function other;
  EXPECT_ERROR(entry.Binary(BinaryKind::Add, other.n, n), "of another function");
  EXPECT_ERROR(entry.Assign(other.n, n), "of another function");
  EXPECT_ERROR(entry.Return(other.n), "of another function");
}

TEST_F(Blocks, KeepALoopWithoutAnExit) {
  flow.AssumeLoopsEnd();
  entry.Jump(entry);
  flow.Convert();
  program.Run(transforms::Level::O2);
  EXPECT_TRUE(Contains(program.Dump(), "theta"));
  program.Lower();
}

TEST_F(Blocks, DefineNothingWhileOneIsOpenOrReadsAStranger) {
  BasicBlock &tail = flow.AddBlock("tail");
  entry.Jump(tail);
  EXPECT_ERROR(flow.Convert(), "'tail' has no ending; give it a Jump");
  const Variable stranger(i32, "stranger");
  tail.Return(&stranger);
  EXPECT_ERROR(flow.Convert(), "'tail' reads the variable 'stranger'");
  EXPECT_EQ(flow.function().definition, nullptr);
}

TEST_F(Blocks, RefuseEndingsThatDoNotFit) {
  Function other;
  EXPECT_ERROR(entry.Jump(other.entry), "belongs to another function");
  EXPECT_ERROR(entry.Branch(n, entry, entry), "Compare it with something");
  EXPECT_ERROR(entry.Switch(n, {{int64_t{1} << 40, &entry}}, entry), "does not fit in i32");
  EXPECT_ERROR(entry.Switch(n, {{1, &entry}, {1, &entry}}, entry), "distinct case values");
  EXPECT_ERROR(entry.Return(), "expected it to return (i32)");
  entry.Return(n);
  EXPECT_ERROR(entry.Assign(n, n), "has already ended");
}

TEST(ThreeAddress, AStoreReadsItsStateAndAssignsItAgain) {
  const Variable address(PointerType::Create(1));
  const Variable value(IntegerType::Create(16));
  const Variable state(MemoryStateType::Create());
  const auto store = StoreNonVolatileOperation::Create(&address, &value, &state, 2);
  EXPECT_TRUE(store->operation() == StoreNonVolatileOperation(IntegerType::Create(16), 1, 2, 1));
  EXPECT_EQ(store->operands(), (Variables{&address, &value, &state}));
  EXPECT_EQ(store->results(), Variables{&state});

  EXPECT_ERROR(StoreNonVolatileOperation::Create(&value, &value, &state, 2), "i16");
  EXPECT_ERROR(StoreNonVolatileOperation::Create(&address, &state, &state, 2), "mem");
  EXPECT_ERROR(StoreNonVolatileOperation::Create(&address, &value, &value, 2),
               "expected operand 2 to have type mem, but got i16");
  EXPECT_ERROR(StoreNonVolatileOperation::Create(&address, nullptr, &state, 2), "null pointer");
}

} // namespace
} // namespace jlm::tests
