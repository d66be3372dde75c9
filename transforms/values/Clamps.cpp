#include "transforms/values/Clamps.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms {
namespace {

/// A truncation and two limits.
constexpr size_t MaxSteps = 3;

std::optional<Clamp> Limited(Clamp clamp, const APInt &limit, bool isUpper) {
  if (limit.getBitWidth() != clamp.lowest.getBitWidth() || clamp(limit) != limit)
    return std::nullopt;
  (isUpper ? clamp.highest : clamp.lowest) = limit;
  return clamp;
}

Clamp Find(Output &result, size_t steps);

/// `x > c ? c : clamp(x)`, in which the test may also be of the clamp.
std::optional<Clamp> OfSelect(const Node &select, size_t steps) {
  const Node *test = TraceOrigin(SelectOperation::Condition(select)).node();
  const auto *compare = As<CompareOperation>(test);
  const APInt *bound = compare ? IntegerValueOf(CompareOperation::Right(*test)) : nullptr;
  const bool limitsIfTrue = IntegerValueOf(SelectOperation::IfTrue(select)) != nullptr;
  const APInt *constant = IntegerValueOf(select.operand(limitsIfTrue ? 1 : 2));
  if (!bound || !constant || !IsSigned(compare->relation()))
    return std::nullopt;
  Output &other = select.operand(limitsIfTrue ? 2 : 1);
  const Clamp inner = Find(other, steps - 1);
  Output &tested = CompareOperation::Left(*test);
  if (!IsSameValue(tested, *inner.value) &&
      !(IsSameValue(tested, other) && &other.type() == &inner.value->type()))
    return std::nullopt;
  // The limit is the last number that the test lets through, or the first that it does not.
  const unsigned outcomes =
      OutcomesOf(limitsIfTrue ? compare->relation() : Inverse(compare->relation()));
  const bool isUpper = outcomes & outcome::Greater;
  const APInt one(bound->getBitWidth(), 1);
  const bool rises = isUpper != ((outcomes & outcome::Equal) != 0);
  for (const APInt &limit : {*bound, rises ? bound->sadd_sat(one) : bound->ssub_sat(one)}) {
    if (limit.trunc(constant->getBitWidth()) == *constant)
      return Limited(inner, limit, isUpper);
  }
  return std::nullopt;
}

Clamp Find(Output &result, size_t steps) {
  Output &value = TraceOrigin(result);
  const Node *node = steps > 0 ? value.node() : nullptr;
  const auto *cast = As<CastOperation>(node);
  std::optional<Clamp> clamp;
  if (cast && cast->kind() == CastKind::Trunc) {
    clamp = Find(node->operand(0), steps - 1);
  } else if (As<SelectOperation>(node)) {
    clamp = OfSelect(*node, steps);
  } else if (Calls(node, Builtin::SMin) || Calls(node, Builtin::SMax)) {
    const auto arguments = CallOperation::Arguments(*node);
    const size_t fixed = IntegerValueOf(arguments[0].origin()) ? 0 : 1;
    if (const APInt *limit = IntegerValueOf(arguments[fixed].origin()))
      clamp = Limited(Find(arguments[1 - fixed].origin(), steps - 1), *limit,
                      Calls(node, Builtin::SMin));
  }
  const uint32_t bits = As<IntegerType>(value.type())->bits();
  return clamp.value_or(
      Clamp{&value, APInt::getSignedMinValue(bits), APInt::getSignedMaxValue(bits)});
}

} // namespace

Clamp Clamp::Of(Output &result) {
  return Find(result, MaxSteps);
}

} // namespace jlm::transforms
