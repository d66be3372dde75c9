#include "tools/driver/Program.hpp"

#include "jlm/llvm/builder/ControlFlowGraph.hpp"
#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/ir/Target.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tools/driver/Nesting.hpp"
#include "tools/driver/Specializer.hpp"
#include "transforms/Registry.hpp"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

#include <fstream>
#include <future>
#include <sys/resource.h>

namespace jlm::tests {
namespace {

using driver::Program;
using transforms::Level;
using namespace jlm::llvm;

constexpr std::string_view Sample = R"(
declare i32 @later(i32)
define internal i32 @next(i32 %n) alwaysinline {
  %sum = add i32 %n, 1
  ret i32 %sum
}
define i32 @f() {
  %two = call i32 @next(i32 1)
  %result = call i32 @later(i32 %two)
  ret i32 %result
})";

std::string TextOf(const ::llvm::Module &module) {
  std::string text;
  ::llvm::raw_string_ostream(text) << module;
  return text;
}

struct Parsed {
  explicit Parsed(std::string_view text = Sample)
      : module(::llvm::parseAssemblyString(text, fault, context)) {}

  ::llvm::LLVMContext context;
  ::llvm::SMDiagnostic fault;
  std::unique_ptr<::llvm::Module> module;
};

TEST(Program, PutsTheResultIntoTheModuleThatItWasGiven) {
  const Parsed source;
  Program program(*source.module);
  program.Run("always-inline, normalize");
  EXPECT_TRUE(Contains(program.Dump(rvsdg::DumpFormat::Dot), "digraph"));
  EXPECT_EQ(&program.Lower(), source.module.get());
  EXPECT_TRUE(Contains(TextOf(program.Lower()), "@later(i32 2)"));
}

TEST(Program, HonoursAlwaysInlineWithoutBeingAsked) {
  const Parsed source;
  EXPECT_EQ(Program(*source.module).Lower().getFunction("next"), nullptr);
}

TEST(Program, DefinesWhatTheModuleOnlyDeclared) {
  const Parsed source;
  Program program(*source.module);
  const TypePtr i32 = IntegerType::Create(32);
  FunctionBuilder later(program.graph(), "later", i32, {i32});
  later.Return({later.Binary(BinaryKind::Mul, later.parameter(0), later.Integer(i32, 21))});
  program.Run(Level::O2);
  const std::string text = TextOf(program.Lower());
  EXPECT_TRUE(Contains(text, "define i32 @later("));
  EXPECT_TRUE(Contains(text, "ret i32 42"));
}

TEST(Program, CallsAnImportedFunctionByItsConvention) {
  const Parsed source("declare win64cc i8 @odd(i8 signext)\ndeclare i32 @save() returns_twice");
  Program program(*source.module);
  Module &module = program.graph();
  const TypePtr i8 = IntegerType::Create(8);
  const TypePtr type = FunctionType::Create(i8, Types{i8});
  Symbol &odd = module.DeclareFunction("odd", type);

  FunctionBuilder f(module, "f", nullptr);
  EXPECT_ERROR(f.Call(module.DeclareFunction(
                   "save", FunctionType::Create(IntegerType::Create(32), Types{}))),
               "save returns twice");
  f.Call(odd, {f.Integer(i8, 1)});
  f.Return();
  ControlFlowGraph g(module, module.DeclareFunction("g", type));
  g.entry().Return(g.entry().Call(odd, {g.entry().Integer(i8, 2)}));
  g.Convert();

  const std::string text = TextOf(program.Lower());
  EXPECT_TRUE(Contains(text, "call win64cc i8 @odd(i8 signext 1)"));
  EXPECT_TRUE(Contains(text, "call win64cc i8 @odd(i8 signext 2)"));
}

TEST(Program, CopiesAnArgumentForADeclarationThatGetsABody) {
  const Parsed source(R"(
declare void @clear(ptr byval(i32))
define i32 @f() {
  %cell = alloca i32
  store i32 7, ptr %cell
  call void @clear(ptr byval(i32) %cell)
  %kept = load i32, ptr %cell
  ret i32 %kept
})");
  Program program(*source.module);
  FunctionBuilder clear(program.graph(), "clear", nullptr, {PointerType::Create()});
  clear.Store(clear.parameter(0), clear.Integer(IntegerType::Create(32), 0));
  clear.Return();
  program.Run(Level::O2);
  EXPECT_TRUE(Contains(TextOf(program.Lower()), "ret i32 7"));
}

TEST(Program, KnowsTheProcessorOfAFunctionThatIsBuiltByHand) {
  Program program;
  const FunctionBuilder f(program.graph(), "f", nullptr);
  EXPECT_GE(program.graph().source().TargetOf(f.symbol()).VectorBits(), 128U);
}

TEST(Program, RunsOnSeveralThreadsAtOnce) {
  const auto optimize = [] {
    const Parsed source;
    Program program(*source.module);
    program.Run(Level::O2);
    return TextOf(program.Lower());
  };
  std::array<std::future<std::string>, 4> results;
  std::ranges::generate(results, [&] { return std::async(std::launch::async, optimize); });
  for (auto &result : results)
    EXPECT_TRUE(Contains(result.get(), "@later(i32 2)"));
}

TEST(Program, SaysWhatToDoAboutMisuse) {
  Program program;
  EXPECT_ERROR(program.Run("inlin"), "did you mean 'inline'?");
  EXPECT_ERROR(program.Disable("sub-of-ad"), "did you mean 'sub-of-add'?");
  Module &graph = program.graph();
  Symbol &declared = graph.DeclareFunction("declared", FunctionType::Create(nullptr, Types{}));
  program.Lower();
  EXPECT_ERROR(program.Run(Level::O1), "do this before Lower or Write");
  FunctionBuilder(graph, declared).Return();
  EXPECT_ERROR(program.Lower(), "built in the graph after its lowering");

  const Program successor = std::move(program);
  // NOLINTNEXTLINE(bugprone-use-after-move, clang-analyzer-cplusplus.Move): that is the misuse.
  EXPECT_ERROR(program.Dump(), "has been moved from");
}

TEST(Program, RefusesACaseThatIsWiderThanItsPredicate) {
  Program program;
  FunctionBuilder f(program.graph(), "f", nullptr, {IntegerType::Create(8)});
  rvsdg::GammaNode &gamma = f.Switch(f.parameter(0), {2, {{44, 1}}, 0}, [](size_t) {});
  f.Return();
  gamma.SetPredicate(f.parameter(0), {2, {{300, 1}}, 0});
  EXPECT_ERROR(program.Dump(), "the case 300 is wider than its predicate");
}

TEST(Program, RefusesAModuleThatNestsTooDeep) {
  const Parsed parsed;
  ::llvm::Type *type = ::llvm::Type::getInt8Ty(parsed.module->getContext());
  for (size_t level = 0; level <= driver::MaxNesting; ++level)
    type = ::llvm::ArrayType::get(type, 1);
  parsed.module->getOrInsertGlobal("deep", type);
  EXPECT_THROW(Program{*parsed.module}, driver::UserError);
  EXPECT_THROW(driver::Specializer{*parsed.module}, driver::UserError);
}

TEST(Program, OutlivesALimitOnTheSizeOfFiles) {
  const std::string path = testing::TempDir() + "jlm-limited-" + std::to_string(getpid()) + ".ll";
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{1, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tight);
  EXPECT_THROW(Program().Write(path), driver::UserError);
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_FALSE(std::ifstream(path));
}

TEST(Program, TellsALackOfMemoryFromAFaultOfAPass) {
  transforms::Registry registry;
  registry.AddPass({"greedy", "", transforms::Pass::Scope::Module,
                    [](transforms::PassContext &) { throw std::bad_alloc(); }});
  EXPECT_THROW(Program({.run = {.registry = &registry}}).Run("greedy"), std::bad_alloc);
}

TEST(Program, PassesNarrowIntegersAsCDoesOrRefuses) {
  const auto passing = [](uint32_t width) {
    Program program;
    const TypePtr type = IntegerType::Create(width);
    FunctionBuilder f(program.graph(), "f", type, {type});
    f.Call(program.graph().DeclareFunction("g", FunctionType::Create(nullptr, Types{type})),
           {f.parameter(0)});
    f.Return({f.parameter(0)});
    return TextOf(program.Lower());
  };
  EXPECT_TRUE(Contains(passing(1), "define zeroext i1 @f("));
  EXPECT_TRUE(Contains(passing(1), "declare void @g(i1 zeroext)"));
  EXPECT_ERROR(passing(8), "parameter 0 of g is an i8");
}

TEST(Program, GoesOnFromWhereARunWasCancelled) {
  struct Cancelled {};
  size_t numChecks = 0;
  const auto cancelSecondPass = [&] {
    if (++numChecks == 2)
      throw Cancelled();
  };
  auto program = Program::Parse(std::string(Sample), {.run = {.checkCancelled = cancelSecondPass}});
  EXPECT_THROW(program.Run("dead-symbols,always-inline"), Cancelled);
  EXPECT_EQ(program.NumChangesBy("always-inline"), 0);
  program.Run("always-inline,normalize");
  EXPECT_TRUE(Contains(TextOf(program.Lower()), "@later(i32 2)"));
}

TEST(Program, RefusesABrokenModuleWithoutAborting) {
  const std::string broken = "define i32 @f() {\n %a = add i32 %a, 1\n ret i32 %a\n}\n";
  EXPECT_ERROR(Program(*Parsed(broken).module), "expected a valid module");

  const std::string path = testing::TempDir() + "jlm-broken-" + std::to_string(getpid()) + ".ll";
  std::ofstream(path)
      << broken << "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}";
  EXPECT_THROW(Program::Read(path), driver::UserError);
  std::remove(path.c_str());
  EXPECT_THROW(Program::Read(path), driver::UserError);
}

} // namespace
} // namespace jlm::tests
