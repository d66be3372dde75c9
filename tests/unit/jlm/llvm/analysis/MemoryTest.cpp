#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"
#include "tests/unit/support/Parsed.hpp"

#include <gtest/gtest.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;

Parsed Function(const std::string &body) {
  return Parsed(R"(
    @global = global i32 0
    declare void @unknown(ptr)
    declare void @looks(ptr readonly captures(none))
    declare ptr @strcpy(ptr, ptr) nounwind
    declare i64 @strlen(ptr) nounwind
    declare double @log(double) nounwind
    declare void @free(ptr) nounwind
    define void @f(ptr %p, ptr %q, ptr noalias %own, i64 %n, i1 %c) {
    entry:
      %local = alloca [4 x i32]
  )" + body + "\nret void\n}");
}

/// Whether the last store or call of the body may write what a load of that address gets.
bool MayWrite(const std::string &body, const std::string &address,
              const std::string &type = "i32") {
  Parsed module = Function(body + "\n%v = load " + type + ", ptr " + address);
  const Node &load = *module.ValueNamed("v").node();
  const Node *last = TraceOrigin(MemoryStateInputs(load)[0].origin()).node();
  return AliasQuery(load).MayBeWrittenBy(
      Is<SimpleNode>(last) ? *last : *module.All<StoreOperation>().back());
}

TEST(Alias, FootprintsKeepLibraryCallsOffOtherMemory) {
  const std::string copy = "call ptr @strcpy(ptr %own, ptr %q)";
  EXPECT_TRUE(MayWrite(copy, "%own"));
  EXPECT_FALSE(MayWrite(copy, "%q"));
  EXPECT_TRUE(MayWrite(copy + " nobuiltin", "%q"));
  EXPECT_TRUE(MayWrite("call double @log(double 0.0)", "%p"));
  EXPECT_FALSE(MayWrite("call double @log(double 0.0)", "%p", "double"));
}

TEST(Alias, AFillOfUnknownLengthStartsAtItsAddress) {
  const std::string fill = "%later = getelementptr i8, ptr %p, i64 4\n"
                           "call void @llvm.memset.p0.i64(ptr %later, i8 0, i64 %n, i1 false)";
  EXPECT_FALSE(MayWrite(fill, "%p"));
  EXPECT_TRUE(MayWrite(fill, "%p", "i64"));
}

TEST(Alias, NothingElseReachesAnObjectThatDoesNotEscape) {
  const std::string throughMemory = "%r = load ptr, ptr %p\nstore i32 0, ptr %r";
  EXPECT_FALSE(MayWrite(throughMemory, "%local"));
  EXPECT_TRUE(MayWrite("store ptr %local, ptr %q\n" + throughMemory, "%local"));
  EXPECT_FALSE(MayWrite("call void @looks(ptr %local)", "%local"));
  EXPECT_FALSE(MayWrite("call void @unknown(ptr %p)", "%own"));
  EXPECT_TRUE(MayWrite("call void @unknown(ptr %own)\ncall void @unknown(ptr %p)", "%own"));
  EXPECT_TRUE(MayWrite("call void @unknown(ptr %p) returns_twice", "%local"));
}

TEST(Alias, FindsObjectsThroughLoopsAndSelects) {
  const auto walkFrom = [](const std::string &start) {
    return R"(
      %chosen = select i1 %c, ptr %local, ptr @global
      br label %loop
    loop:
      %at = phi ptr [)" +
           start + R"(, %entry], [%next, %loop]
      store i32 0, ptr %at
      %next = getelementptr i32, ptr %at, i64 1
      br i1 %c, label %loop, label %done
    done:)";
  };
  EXPECT_FALSE(MayWrite(walkFrom("%own"), "%p"));
  EXPECT_TRUE(MayWrite(walkFrom("%q"), "%p"));
  EXPECT_FALSE(MayWrite(walkFrom("%chosen"), "%own"));
  EXPECT_TRUE(MayWrite(walkFrom("%chosen"), "@global"));
}

/// For a store to that address, which the body follows.
bool IsDead(const std::string &address, const std::string &body) {
  Parsed module = Function("store i32 1, ptr " + address + "\n" + body);
  return IsNeverRead(*module.All<StoreOperation>().front());
}

TEST(MemoryDependence, AStoreIsDeadIfItsBytesGoBeforeAnyRead) {
  const std::string fill = "call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)";
  EXPECT_TRUE(IsDead("%p", fill));
  EXPECT_TRUE(IsDead("%p", "call i64 @strlen(ptr %own)\n" + fill));
  EXPECT_FALSE(IsDead("%p", "call i64 @strlen(ptr %q)\n" + fill));
  EXPECT_FALSE(IsDead("%p", "call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)"));
  EXPECT_TRUE(IsDead("%p", "call void @free(ptr %p)"));
  EXPECT_FALSE(IsDead("%p", "call void @free(ptr %q)"));
}

TEST(MemoryDependence, OnlyALocalIsDeadPastACallThatMayNotReturn) {
  EXPECT_TRUE(IsDead("%local", "call void @unknown(ptr %p)"));
  EXPECT_FALSE(IsDead("%local", "call void @looks(ptr %local)"));
  EXPECT_FALSE(IsDead("%own", "call void @unknown(ptr %p)\nstore i32 2, ptr %own"));
}

TEST(MemoryDependence, ACallThatOnlyReadsIsUnchangedByWritesElsewhere) {
  const auto isUnchangedByStoreTo = [](const std::string &address) {
    Parsed module = Function(R"(
      br label %loop
    loop:
      %length = call i64 @strlen(ptr %p)
      store i64 %length, ptr )" +
                             address + R"(
      br i1 %c, label %loop, label %done
    done:)");
    const Node &call = *module.All<CallOperation>()[0];
    return IsUnchangedInLoop(call, *As<rvsdg::ThetaNode>(call.region().owner()));
  };
  EXPECT_TRUE(isUnchangedByStoreTo("%own"));
  EXPECT_FALSE(isUnchangedByStoreTo("%q"));
}

class CountOperation final : public Declared<CountOperation, CustomOperation> {
public:
  CountOperation() : Declared({PointerType::Create()}, {}, Behaviour::Observable) {}

  std::string debug_string() const override { return "count"; }
  rvsdg::Wires Expand(CodeBuilder & /*builder*/, const rvsdg::Wires & /*operands*/) const override {
    return {};
  }
  const OperationInfo &info() const override {
    static constexpr OperationInfo row{.name = "count",
                                       .traits = trait::Observable,
                                       .operands = {{{0, use::Reads | use::Writes}}},
                                       .otherMemory = OtherMemory::None};
    return row;
  }
};

TEST(Footprint, OfAUsersOperationCountsAsAnyOther) {
  Module module;
  const TypePtr i32 = IntegerType::Create(32);
  FunctionBuilder f(module, "f", nullptr, {PointerType::Create()});
  const rvsdg::Wire counter = f.Alloca(i32);
  const Node &count = f.Add(CountOperation(), {counter});
  f.Return({});
  const auto mayWrite = [&](Output &address) {
    return AliasQuery(Location::Of(address, *i32)).MayBeWrittenBy(count);
  };
  EXPECT_TRUE(mayWrite(count.operand(0)));
  EXPECT_FALSE(mayWrite(f.symbol().definition->body().argument(0)));
}

} // namespace
} // namespace jlm::tests
