// Graphs that were built by hand, with no source module behind them, lower to valid IR.
#include "llvm-backend/Export.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Verifier.hpp"
#include "tests/unit/support/Errors.hpp"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/raw_ostream.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using rvsdg::Selector;

/// A module with the function `int f(int n)`, whose body each test fills.
class Export : public testing::Test {
protected:
  Output &Number(Region &region, int64_t value) {
    return IntegerConstantOperation::Create(region, *i32, value);
  }

  /// Gives the text of the module, after LLVM has verified it.
  std::string Lower(const Outputs &results) {
    lambda.SetResults(results);
    module.Link();
    Verify(module.root());

    ::llvm::LLVMContext context;
    ::llvm::Module target("by hand", context);
    backend::Export(module, target);
    std::string text;
    ::llvm::raw_string_ostream stream(text);
    EXPECT_FALSE(::llvm::verifyModule(target, &stream)) << text;
    target.print(stream, nullptr);
    return text;
  }

  const TypePtr i32 = IntegerType::Create(32);
  const std::shared_ptr<const FunctionType> signature = FunctionType::Create(i32, Types{i32});
  Module module;
  Symbol &function = module.DeclareFunction("f", signature);
  rvsdg::LambdaNode &lambda = module.DefineFunction(function);
  Region &body = lambda.body();
  Output &n = body.argument(0);
  Output &io = EntryIOState(lambda);
  Output &memory = EntryMemoryState(lambda);
};

TEST_F(Export, LowersAccessesAndDropsTheirStates) {
  const Outputs slot = AllocaOperation::Create(i32, Number(body, 1), 4);
  slot[0]->SetName("slot");
  const Outputs stored = StoreNonVolatileOperation::Create(slot[0], &n, {slot[1], &memory}, 4);
  const Outputs loaded = LoadNonVolatileOperation::Create(
      slot[0], {MemoryStateMergeOperation::Create(stored)}, i32, 4);
  loaded[0]->SetName("copy");
  EXPECT_TRUE(Contains(Lower({loaded[0], &io, loaded[1]}), R"(
  %slot = alloca i32, align 4
  store i32 %0, ptr %slot, align 4
  %copy = load i32, ptr %slot, align 4
  ret i32 %copy
})"));
}

TEST_F(Export, LowersAGammaToASwitch) {
  auto &gamma = rvsdg::GammaNode::Create(n, {3, {{5, 1}, {9, 2}}, 0});
  Outputs values;
  for (Region &arm : gamma.arms())
    values.push_back(&BinaryOperation::Create(BinaryKind::Mul, RouteTo(arm, n), Number(arm, 3)));
  const std::string text = Lower({&gamma.AddExit(values), &io, &memory});
  EXPECT_TRUE(Contains(text, "switch i32 %0"));
  EXPECT_TRUE(Contains(text, "i32 9, label"));
}

TEST_F(Export, LowersAThetaToALoopWithAPhi) {
  auto &theta = rvsdg::ThetaNode::Create(body);
  const rvsdg::LoopValue counter = theta.AddLoopValue(n);
  Output &next = BinaryOperation::Create(BinaryKind::Add, counter.pre, Number(theta.body(), 1),
                                         flag::NoSignedWrap);
  counter.post.SetOrigin(next);
  theta.SetPredicate(CompareOperation::Create(Relation::Slt, next, Number(theta.body(), 10)),
                     Selector::IfElse());
  const std::string text = Lower({&counter.output, &io, &memory});
  EXPECT_TRUE(Contains(text, "phi i32"));
  EXPECT_TRUE(Contains(text, "add nsw i32"));
  EXPECT_TRUE(Contains(text, "br i1"));
}

TEST_F(Export, DefinesAGlobalAndDeclaresAnImport) {
  Symbol &global = module.AddSymbol({Symbol::Kind::Variable, "global", i32});
  rvsdg::DeltaNode &delta = module.DefineVariable(global);
  delta.SetResults(Outputs{&Number(delta.body(), 42)});
  const Outputs loaded = LoadNonVolatileOperation::Create(
      &CreateValue(body, SymbolOperation(global)), {&memory}, i32, 4);
  Output &callee = CreateValue(body, SymbolOperation(module.DeclareFunction("g", signature)));
  const CallOperation call({signature}, {PointerType::Create(), i32});

  const std::string text =
      Lower(SimpleNode::Create(body, call, {&callee, loaded[0], &io, loaded[1]}).Results());
  EXPECT_TRUE(Contains(text, "@global = global i32 42"));
  EXPECT_TRUE(Contains(text, "declare i32 @g(i32)"));
  EXPECT_TRUE(Contains(text, "call i32 @g("));
}

TEST_F(Export, LowersARecursiveFunctionFromInsideItsPhi) {
  const CallOperation call({signature}, {PointerType::Create(), i32});
  Output &self = CreateValue(body, SymbolOperation(function));
  const std::string text =
      Lower(SimpleNode::Create(body, call, {&self, &n, &io, &memory}).Results());
  EXPECT_TRUE(Is<rvsdg::PhiNode>(lambda.region().owner()));
  EXPECT_TRUE(Contains(text, "call i32 @f(i32 %0)"));
}

} // namespace
} // namespace jlm::tests
