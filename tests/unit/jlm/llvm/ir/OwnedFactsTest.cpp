#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Theta.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/Parsed.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using ::llvm::APInt;

std::string Lowered(Parsed &module) {
  std::string text;
  ::llvm::raw_string_ostream(text) << module.program.Lower();
  return text;
}

TEST(Attributes, AreReadFromTheCallAndFromItsCallee) {
  Parsed module(R"(
    declare nonnull ptr @g(ptr readonly align 4, ptr byval(i64))
    define void @f(ptr dereferenceable(12) %p) {
      %r = call align 8 ptr @g(ptr align 16 %p, ptr byval(i64) %p)
      ret void
    })");
  const auto arguments = CallOperation::Arguments(*module.ValueNamed("r").node());
  EXPECT_TRUE(ValueAttributes::Of(arguments[0]).Has(Attribute::ReadOnly));
  EXPECT_EQ(ValueAttributes::Of(arguments[0]).Alignment(), 16U);
  EXPECT_TRUE(ValueAttributes::Of(arguments[1]).IsByValue());
  EXPECT_TRUE(ValueAttributes::Of(module.ValueNamed("r")).Has(Attribute::NonNull));
  EXPECT_EQ(ValueAttributes::Of(module.ValueNamed("p")).DereferenceableBytes(), 12U);
}

TEST(Attributes, ThatAPassStatesAreWrittenBesideThoseThatOnlyLlvmKnows) {
  Parsed module(R"(define zeroext i8 @f(ptr inreg %p) "key"="value" cold { ret i8 1 })");
  Attributes attributes = Attributes::Of(module["f"]);
  attributes.result.range = ::llvm::ConstantRange(APInt(8, 1), APInt(8, 3));
  attributes.ChangeParameter(0).Set(Attribute::ReadOnly);
  attributes.ChangeParameter(0).captures = ::llvm::CaptureInfo::none();
  module["f"].attributes = Intern(module.program.graph(), attributes);
  const std::string text = Lowered(module);
  EXPECT_TRUE(Contains(text, "zeroext range(i8 1, 3) i8 @f(ptr inreg readonly captures(none) %p)"));
  EXPECT_TRUE(Contains(text, R"({ cold "key"="value" })"));
}

TEST(Attributes, LoseTheirClaimsOnEffectsAndNothingElse) {
  Parsed module(R"(
    define void @f(ptr nonnull writeonly captures(none) initializes((0, 4)) %p) nounwind nofree memory(argmem: write) {
      store i32 0, ptr %p
      ret void
    })");
  module["f"].attributes =
      Intern(module.program.graph(), Attributes::Of(module["f"]).WithoutEffects());
  const std::string text = Lowered(module);
  EXPECT_TRUE(Contains(text, "@f(ptr nonnull %p)"));
  EXPECT_TRUE(Contains(text, "{ nounwind }"));
}

TEST(Attributes, DoNotKeepBuiltAndImportedFunctionsApart) {
  Parsed module(R"(
    target triple = "x86_64-unknown-linux-gnu"
    define i32 @plain(i32 %x) "target-cpu"="x86-64" { ret i32 %x })");
  const TypePtr i32 = IntegerType::Create(32);
  FunctionBuilder built(module.program.graph(), "built", i32, {i32});
  built.Return({built.Call(module["plain"], {built.parameter(0)}).value()});
  module.program.Run("inline");
  const std::string text = Lowered(module);
  EXPECT_FALSE(Contains(text, "call i32 @plain"));
  EXPECT_TRUE(Contains(text, "@built(i32 %0) #0"));
}

TEST(Metadata, NewScopesKeepAccessesApartAndAreWritten) {
  Parsed module(R"(
    define i32 @f(ptr %p, ptr %q) {
      store i32 0, ptr %p
      %v = load i32, ptr %q
      ret i32 %v
    })");
  Module &graph = module.program.graph();
  Node &store = *module.All<StoreOperation>()[0];
  Node &load = *module.ValueNamed("v").node();
  EXPECT_TRUE(AliasQuery(load).MayBeWrittenBy(store));

  const AliasScope &scope = AliasScope::Create(graph, &AliasScope::Create(graph, nullptr));
  SetMetadata(store.annotations, graph, AliasScopes{{&scope}});
  SetMetadata(load.annotations, graph, ExcludedScopes{{&scope}});
  EXPECT_FALSE(AliasQuery(load).MayBeWrittenBy(store));
  const std::string text = Lowered(module);
  EXPECT_TRUE(Contains(text, "!alias.scope !0"));
  EXPECT_TRUE(Contains(text, "!noalias !0"));
}

TEST(Metadata, LoopHintsKeepWhatOnlyLlvmKnows) {
  Parsed module(R"(
    define void @f(i1 %c) {
    entry:
      br label %loop
    loop:
      br i1 %c, label %loop, label %done, !llvm.loop !0
    done:
      ret void
    }
    !0 = distinct !{!0, !1, !2}
    !1 = !{!"llvm.loop.unroll.count", i32 4}
    !2 = !{!"llvm.loop.pipeline.disable", i1 true})");
  Node &theta = *module.All<rvsdg::ThetaNode>()[0];
  EXPECT_EQ(LoopHints::Of(theta).ValueOf(LoopHint::UnrollCount), 4U);
  SetMetadata(theta.annotations, module.program.graph(), LoopHints::Of(theta).AsUnrolled());
  const std::string text = Lowered(module);
  EXPECT_TRUE(Contains(text, "llvm.loop.unroll.disable"));
  EXPECT_TRUE(Contains(text, "llvm.loop.pipeline.disable"));
  EXPECT_FALSE(Contains(text, "unroll.count"));
}

} // namespace
} // namespace jlm::tests
