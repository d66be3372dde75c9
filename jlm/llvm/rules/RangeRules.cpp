// Two tests of one value against constants become one.

#include "jlm/llvm/analysis/values/Junction.hpp"
#include "jlm/llvm/analysis/values/KnownValues.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using ::llvm::ConstantRange;

/// A truth that says whether a value is in a range.
struct RangeTest {
  /// With `holds` false, for its opposite.
  static std::optional<RangeTest> Of(Output &truth, bool holds) {
    const Node *node = TraceOrigin(truth).node();
    const auto *compare = As<CompareOperation>(node);
    const APInt *bound = compare ? IntegerValueOf(CompareOperation::Right(*node)) : nullptr;
    if (!bound)
      return std::nullopt;
    RangeTest test{&TraceOrigin(CompareOperation::Left(*node)),
                   RangeAllowedBy(holds ? compare->relation() : Inverse(compare->relation()),
                                  IntegerFacts::Exactly(*bound)),
                   node->annotations.flags == 0};
    const Node *sum = AsBinary(*test.value, BinaryKind::Add);
    if (const APInt *offset = sum ? IntegerValueOf(BinaryOperation::Right(*sum)) : nullptr) {
      test.value = &TraceOrigin(BinaryOperation::Left(*sum));
      test.range = test.range.subtract(*offset);
      test.addsNoPoison &= sum->annotations.flags == 0;
    }
    return test;
  }

  Output *value;
  ConstantRange range;
  /// Whether it is poison only if the value is.
  bool addsNoPoison;
};

/// In the normal form of comparisons.
Output &CreateTest(Output &value, const ConstantRange &range) {
  Region &region = value.region();
  const auto compare = [&](Relation relation, Output &left, const APInt &bound) -> Output & {
    return CompareOperation::Create(relation, left,
                                    IntegerConstantOperation::Create(region, bound));
  };
  if (range.isEmptySet() || range.isFullSet())
    return IntegerConstantOperation::Create(region, BoolType(), range.isFullSet());
  const APInt &lower = range.getLower();
  const APInt &upper = range.getUpper();
  if (range.isSingleElement() || range.getSingleMissingElement())
    return range.isSingleElement() ? compare(Relation::Eq, value, lower)
                                   : compare(Relation::Ne, value, upper);
  if (lower.isZero() || lower.isMinSignedValue())
    return compare(lower.isZero() ? Relation::Ult : Relation::Slt, value, upper);
  if (upper.isZero() || upper.isMinSignedValue())
    return compare(upper.isZero() ? Relation::Ugt : Relation::Sgt, value, lower - 1);
  // It starts from the smaller of the range and the rest, which has the smaller constant.
  const bool isSmall = !(upper - lower).isNegative();
  Output &distance = BinaryOperation::Create(
      BinaryKind::Add, value, IntegerConstantOperation::Create(region, -(isSmall ? lower : upper)));
  return isSmall ? compare(Relation::Ult, distance, upper - lower)
                 : compare(Relation::Ugt, distance, lower - upper - 1);
}

Output *MergeRanges(const rvsdg::SimpleOperation & /*operation*/, SimpleNode &node) {
  const auto junction = Junction::Of(&node);
  if (!junction)
    return nullptr;
  // An `||` is the opposite of an `&&` of the opposites.
  const auto first = RangeTest::Of(*junction->first, junction->needsBoth);
  const auto second = first ? RangeTest::Of(*junction->second, junction->needsBoth) : std::nullopt;
  const auto both = second && first->value == second->value
                        ? first->range.exactIntersectWith(second->range)
                        : std::nullopt;
  if (!both)
    return nullptr;
  if (*both == first->range)
    return junction->first;
  if (*both == second->range && second->addsNoPoison)
    return junction->second;
  return &CreateTest(RouteTo(node.region(), *first->value),
                     junction->needsBoth ? *both : both->inverse());
}

} // namespace

void AddRangeRules(RuleSet &rules) {
  rules.Add<BinaryOperation>("range-of-logic",
                             "an and or an or of two tests of one value is one test", MergeRanges);
  rules.Add<SelectOperation>("range-of-select",
                             "an && or an || of two tests of one value is one test", MergeRanges);
}

} // namespace jlm::llvm
