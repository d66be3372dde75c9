#include "jlm/llvm/analysis/values/PointerFacts.hpp"

#include "jlm/llvm/analysis/values/FactTracker.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/UsedFacts.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "rvsdg/Error.hpp"

#include <fmt/core.h>

namespace jlm::llvm {
namespace {

/// The largest that LLVM has.
constexpr uint64_t MaxAlignment = uint64_t{1} << 32U;
constexpr uint64_t VectorAlignment = 16;

/// Whether no object can lie at address 0 where the value points.
bool IsNullFree(const Output &value) {
  const Symbol *function = FunctionAround(value.region());
  return As<PointerType>(value.type())->address_space() == 0 &&
         !(function && function->traits.isNullValid);
}

class Tracker final : public FactTracker<Tracker, PointerFacts> {
public:
  using FactTracker::FactTracker;

  static PointerFacts Unknown(const Output & /*value*/) { return {}; }
  static PointerFacts Impossible(const Output & /*value*/) { return {true, MaxAlignment}; }
  static bool IsUnknown(const PointerFacts &facts) { return facts == PointerFacts(); }
  static std::optional<PointerFacts> OfConstant(Output &value) {
    if (Is<ZeroOperation>(value.node()))
      return PointerFacts{false, MaxAlignment};
    const Symbol *symbol = SymbolOf(value);
    if (!symbol)
      return std::nullopt;
    // The low bits of a function's address may choose an instruction set.
    return PointerFacts{
        symbol->kind != Symbol::Kind::Alias && !symbol->mayBeNull && IsNullFree(value),
        symbol->kind == Symbol::Kind::Variable && symbol->isExact ? symbol->alignment : 1};
  }

  static PointerFacts Given(PointerFacts facts, const Comparison &condition) {
    facts.isNonNull |=
        condition.relation == Relation::Ugt ||
        (condition.relation == Relation::Ne && Is<ZeroOperation>(condition.right->node()));
    return facts;
  }

  PointerFacts FromComputation(Output &value) {
    Node *node = value.node();
    if (const auto *alloca = As<AllocaOperation>(node))
      return {IsNullFree(value), alloca->object().alignment};
    if (Is<GetElementPtrOperation>(node))
      return FromOffset(*node);
    const ValueAttributes stated = ValueAttributes::Of(value);
    const bool isObject = stated.DereferenceableBytes() > 0 || stated.IsByValue();
    return {stated.Has(Attribute::NonNull) || (isObject && IsNullFree(value)) ||
                (node && MetadataOf<NonNullValue>(node->annotations)),
            stated.Alignment()};
  }

private:
  PointerFacts FromOffset(const Node &node) {
    PointerFacts facts = Of(GetElementPtrOperation::Base(node));
    Output &result = node.output(0);
    facts.isNonNull = facts.isNonNull && IsNullFree(result) &&
                      ((node.annotations.flags & flag::InBounds) ||
                       Address(result).IsWithinAlloca(*IntegerType::Create(8)));
    std::optional<uint64_t> step = GetElementPtrOperation::ConstantOffset(node);
    if (!step && node.ninputs() == 2) {
      step = GetElementPtrOperation::StrideOfIndex(node.input(1));
      // Only the index of a vector loop is likely to give more than the alignment of an element.
      if (step == 1 && facts.alignment >= VectorAlignment &&
          Is<IntegerType>(node.operand(1).type()))
        *step <<= std::min(IntegerFacts::Of(node.operand(1)).bits().countMinTrailingZeros(), 32U);
    }
    facts.alignment = ::llvm::MinAlign(facts.alignment, step.value_or(1));
    return facts;
  }
};

} // namespace

PointerFacts PointerFacts::In(const Region &region, Output &value, size_t budget) {
  if (!Is<PointerType>(value.type()))
    throw rvsdg::Error("expected a pointer, but got a value of type " +
                       value.type().debug_string());
  const PointerFacts facts = Tracker(region, budget).Of(value);
  return UsedFacts::Note(region, value,
                         facts == Tracker::Impossible(value) ? PointerFacts() : facts);
}

std::string PointerFacts::ToString() const {
  const std::string aligned = alignment > 1 ? fmt::format("aligned to {}", alignment) : "";
  return isNonNull ? "not null" + (aligned.empty() ? "" : ", " + aligned) : aligned;
}

} // namespace jlm::llvm
