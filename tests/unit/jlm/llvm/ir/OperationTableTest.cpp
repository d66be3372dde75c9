#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "jlm/llvm/ir/table/Rows.hpp"
#include "tests/unit/support/Parsed.hpp"

#include <gtest/gtest.h>
#include <llvm/IR/Intrinsics.h>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;

TEST(OperationTable, AgreesWithLlvmOnIntrinsics) {
  ::llvm::LLVMContext context;
  for (const OperationInfo &row : table::IntrinsicRows()) {
    SCOPED_TRACE(row.name);
    const auto id = ::llvm::Intrinsic::lookupIntrinsicID(row.name);
    ASSERT_EQ(std::string_view(::llvm::Intrinsic::getBaseName(id)), row.name);
    EXPECT_EQ(::llvm::Intrinsic::isOverloaded(id), !row.types.empty());

    const ::llvm::AttributeSet theirs = ::llvm::Intrinsic::getFnAttributes(context, id);
    const ::llvm::MemoryEffects memory = theirs.getMemoryEffects();
    const Effects ours = row.effects();
    EXPECT_TRUE(!row.Has(trait::Speculatable) ||
                theirs.hasAttribute(::llvm::Attribute::Speculatable));
    EXPECT_TRUE(ours.mayUnwind || theirs.hasAttribute(::llvm::Attribute::NoUnwind));
    EXPECT_TRUE(ours.isObservable || theirs.hasAttribute(::llvm::Attribute::WillReturn));
    EXPECT_TRUE(ours.isObservable || ours.writesMemory || memory.onlyReadsMemory());
    EXPECT_TRUE(ours.isObservable || ours.readsMemory || memory.onlyWritesMemory());
  }
}

TEST(OperationTable, AlgebraHoldsForAllSmallIntegers) {
  using enum BinaryKind;
  constexpr uint32_t Width = 3;
  for (const BinaryKind kind : {Add, Sub, Mul, And, Or, Xor}) {
    const OperationInfo &row = InfoOf(kind);
    const auto apply = [&](const APInt &a, const APInt &b) { return meaning::Compute(kind, a, b); };
    const APInt neutral = row.identity == NeutralElement::AllOnes
                              ? APInt::getAllOnes(Width)
                              : APInt(Width, row.identity == NeutralElement::One);
    Traits holding = trait::Commutative | trait::Associative | trait::Idempotent;
    for (uint32_t bits = 0; bits < 1U << (3 * Width); ++bits) {
      const APInt all(3 * Width, bits);
      const APInt a = all.extractBits(Width, 0);
      const APInt b = all.extractBits(Width, Width);
      const APInt c = all.extractBits(Width, 2 * Width);
      holding &= ~(apply(a, b) == apply(b, a) ? 0 : trait::Commutative);
      holding &= ~(apply(apply(a, b), c) == apply(a, apply(b, c)) ? 0 : trait::Associative);
      holding &= ~(apply(a, a) == a ? 0 : trait::Idempotent);
      EXPECT_TRUE(row.identity == NeutralElement::None || apply(a, neutral) == a) << row.name;
    }
    EXPECT_EQ(row.traits & (trait::Commutative | trait::Associative | trait::Idempotent), holding)
        << row.name;
  }
}

TEST(OperationTable, HasARowForEveryBuiltinAndEveryReduction) {
  for (auto id = static_cast<uint8_t>(Builtin::SMin); id <= static_cast<uint8_t>(Builtin::Free);
       ++id)
    EXPECT_EQ(InfoOf(static_cast<Builtin>(id)).builtin, static_cast<Builtin>(id));
  for (const OperationInfo &row : table::IntrinsicRows())
    EXPECT_TRUE(row.reduction.empty() || FindBuiltin(row.reduction)->name == row.reduction);
}

TEST(OperationTable, KnowsALibraryFunctionOnlyByNameAndType) {
  Parsed module(R"(
    declare float @sqrtf(float)
    declare i32 @strlen(i32)
    declare i32 @putsf(ptr)
    declare ptr @malloc(i64)
    define void @free(ptr %p) { ret void }
    define void @f(float %x) {
      %root = call float @sqrtf(float %x)
      %length = call i32 @strlen(i32 0)
      %count = call i32 @putsf(ptr null)
      %own = call ptr @malloc(i64 1) nobuiltin
      %block = call ptr @malloc(i64 1)
      call void @free(ptr %block)
      ret void
    })");
  std::vector<std::string_view> names;
  for (const Node *call : module.All<CallOperation>())
    names.push_back(InfoOf(call).name);
  EXPECT_EQ(names,
            (std::vector<std::string_view>{"sqrt", "call", "call", "call", "malloc", "call"}));
}

TEST(OperationTable, SpellsOverloadedNames) {
  Module module;
  const TypePtr lanes = VectorType::Create(FloatType::Create(FloatFormat::Float), 4, false);
  const TypePtr pointer = PointerType::Create();
  EXPECT_EQ(DeclareIntrinsic(module, InfoOf(Builtin::MaskedLoad), lanes, {pointer}).name,
            "llvm.masked.load.v4f32.p0");
  EXPECT_EQ(module.FindSymbol("llvm.masked.load.v4f32.p0")->info, &InfoOf(Builtin::MaskedLoad));
  EXPECT_TRUE(FindBuiltin("llvm.x86.sse2.pause")->effects().isObservable);
}

} // namespace
} // namespace jlm::tests
