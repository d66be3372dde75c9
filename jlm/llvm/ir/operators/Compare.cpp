#include "jlm/llvm/ir/operators/Compare.hpp"

#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "rvsdg/Routing.hpp"

#include <array>

namespace jlm::llvm {
namespace {

using enum Relation;
using namespace outcome;

struct IntegerRelation {
  const char *name;
  unsigned outcomes;
  Relation inverse;
  Relation swapped;
};

const IntegerRelation &Describe(Relation relation) {
  static constexpr std::array<IntegerRelation, 10> table{{
      {"eq", Equal, Ne, Eq},
      {"ne", Less | Greater, Eq, Ne},
      {"ugt", Greater, Ule, Ult},
      {"uge", Greater | Equal, Ult, Ule},
      {"ult", Less, Uge, Ugt},
      {"ule", Less | Equal, Ugt, Uge},
      {"sgt", Greater, Sle, Slt},
      {"sge", Greater | Equal, Slt, Sle},
      {"slt", Less, Sge, Sgt},
      {"sle", Less | Equal, Sgt, Sge},
  }};
  return table[static_cast<size_t>(relation) - static_cast<size_t>(Eq)];
}

} // namespace

unsigned OutcomesOf(Relation relation) {
  return !IsOnFloats(relation) ? Describe(relation).outcomes : static_cast<unsigned>(relation);
}

Relation Inverse(Relation relation) {
  if (!IsOnFloats(relation))
    return Describe(relation).inverse;
  return static_cast<Relation>(OutcomesOf(relation) ^ OutcomesOf(FTrue));
}

Relation Swapped(Relation relation) {
  if (!IsOnFloats(relation))
    return Describe(relation).swapped;
  const unsigned outcomes = OutcomesOf(relation);
  const bool isSymmetric = ((outcomes & Less) != 0) == ((outcomes & Greater) != 0);
  return isSymmetric ? relation : static_cast<Relation>(outcomes ^ (Less | Greater));
}

bool Holds(Relation relation, const APInt &left, const APInt &right) {
  return (OutcomesOf(relation) & meaning::Order(relation, left, right)) != 0;
}

bool Holds(Relation relation, const APFloat &left, const APFloat &right) {
  return (OutcomesOf(relation) & meaning::OrderFloats(left, right)) != 0;
}

Output &CompareOperation::Create(Relation relation, Output &left, Output &right, Flags flags) {
  Output &result =
      CreateValue(left.region(), CompareOperation(relation, left.type()), {&left, &right});
  result.node()->annotations.flags = flags;
  return result;
}

std::string CompareOperation::debug_string() const {
  constexpr std::array floatNames{"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                  "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
  return IsFloatingPoint() ? std::string("fcmp ") + floatNames[variant()]
                           : std::string("icmp ") + Describe(relation_).name;
}

Relation WithSign(Relation relation, bool isSigned) {
  constexpr int Distance = static_cast<int>(Relation::Sgt) - static_cast<int>(Relation::Ugt);
  if (!IsIntegerOrder(relation) || isSigned == (IsSigned(relation)))
    return relation;
  return static_cast<Relation>(static_cast<int>(relation) + (isSigned ? Distance : -Distance));
}

std::optional<Comparison> ComparisonFor(Output &predicate, const rvsdg::Selector &selector,
                                        size_t arm) {
  const Node *test = TraceOrigin(predicate).node();
  const auto *compare = As<CompareOperation>(test);
  const bool ifTrue = compare && selector.ArmFor(1) == arm;
  if (!compare || ifTrue == (selector.ArmFor(0) == arm))
    return std::nullopt;
  return Comparison{ifTrue ? compare->relation() : Inverse(compare->relation()),
                    &TraceOrigin(CompareOperation::Left(*test)),
                    &TraceOrigin(CompareOperation::Right(*test))};
}

} // namespace jlm::llvm
