// What the outcome of a test tells about the values in an arm, or after a loop.

#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/values/Conditions.hpp"
#include "jlm/llvm/analysis/values/KnownValues.hpp"
#include "jlm/llvm/analysis/values/Poison.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// Inside an arm that only one value leads to, the predicate is that value.
bool UseValueOfPredicate(GammaNode &gamma) {
  Output &predicate = gamma.predicate().origin();
  if (!Is<IntegerType>(predicate.type()) || predicate.OnlyUser())
    return false;
  bool changed = false;
  for (Region &arm : gamma.arms()) {
    for (rvsdg::Argument &argument : arm.arguments()) {
      if (&argument.entry()->origin() != &predicate || !argument.HasUsers() ||
          gamma.selector().default_arm() == arm.index())
        continue;
      const auto values = gamma.selector().ValuesOf(arm.index());
      if (values.size() != 1)
        continue;
      argument.ReplaceWith(
          IntegerConstantOperation::Create(arm, predicate.type(), static_cast<int64_t>(values[0])));
      changed = true;
    }
  }
  return changed;
}

/// Whether the comparison says that the value is a constant. Equal pointers may be for different
/// objects, but null is for none.
bool Fixes(const std::optional<Comparison> &known, const Output &origin) {
  return known && known->relation == Relation::Eq && known->left == &origin &&
         (IntegerValueOf(*known->right) || Is<ZeroOperation>(known->right->node()));
}

/// For a gamma's output, the result of the one arm that gives no poison; else null.
Output *OnlyResultOf(const Output &exit) {
  const auto *gamma = As<GammaNode>(exit.node());
  Output *only = nullptr;
  for (const Region &arm : gamma ? gamma->arms() : std::span<Region>()) {
    if (Output &result = arm.result(exit.index()).origin();
        !IsPoison(result) && std::exchange(only, &result))
      return nullptr;
  }
  return only;
}

/// The value as it leaves the gammas around it, until the region can use it; null if it does not.
Output *ExitFor(Output &value, const Region &user) {
  Output &origin = TraceOrigin(value);
  if (Encloses(origin.region(), user))
    return &origin;
  const auto *gamma = As<GammaNode>(origin.region().owner());
  for (const Input &result : origin.users()) {
    if (gamma && !result.node())
      return ExitFor(gamma->output(result.index()), user);
  }
  return nullptr;
}

/// `(a, b) = c ? (p, p + 8) : poison  =>  b = a + 8`
///
/// An inlined constructor gives `begin` and `begin + n`, or poison if it throws. Passed out as two
/// results, they would seem unrelated.
bool RemakeOffset(Output &argument) {
  constexpr size_t MaxGammas = 4;
  Output *source = &TraceOrigin(argument);
  size_t depth = 0;
  while (Output *inner = depth < MaxGammas ? OnlyResultOf(*source) : nullptr) {
    source = &TraceOrigin(*inner);
    ++depth;
  }
  const auto *step = depth > 0 ? As<GetElementPtrOperation>(source->node()) : nullptr;
  const auto offset = step ? GetElementPtrOperation::ConstantOffset(*source->node()) : std::nullopt;
  Output *base =
      offset ? ExitFor(GetElementPtrOperation::Base(*source->node()), argument.region()) : nullptr;
  if (base)
    argument.ReplaceWith(GetElementPtrOperation::CreateOffset(RouteTo(argument.region(), *base),
                                                              *offset, FlagsOf(*source)));
  return base != nullptr;
}

bool RemakeOffsets(GammaNode &gamma) {
  bool changed = false;
  for (const Region &arm : gamma.arms()) {
    // Routing adds arguments.
    for (size_t i = 0; i < arm.arguments().size(); ++i) {
      Output &argument = arm.argument(i);
      changed |= argument.HasUsers() && Is<PointerType>(argument.type()) && RemakeOffset(argument);
    }
  }
  return changed;
}

/// What the arm knows a value from outside to be; null if nothing simpler. An integer stays, since
/// a constant in its place could hide that a loop counts.
Output *DecidedValue(const GammaNode &gamma, const Region &arm, const Output &origin) {
  if (Is<PointerType>(origin.type())) {
    if (const auto known = ConditionOf(arm); Fixes(known, origin))
      return known->right;
  }
  const Node *select = origin.node();
  if (!Is<SelectOperation>(select) ||
      !IsSameValue(SelectOperation::Condition(*select), gamma.predicate().origin()))
    return nullptr;
  const bool ifTrue = gamma.selector().ArmFor(1) == arm.index();
  if (ifTrue == (gamma.selector().ArmFor(0) == arm.index()))
    return nullptr;
  return ifTrue ? &SelectOperation::IfTrue(*select) : &SelectOperation::IfFalse(*select);
}

bool UseDecidedValues(GammaNode &gamma) {
  if (&gamma.predicate().type() != &BoolType())
    return false;
  ::llvm::SmallVector<std::pair<Output *, Output *>, 2> decided;
  for (const Region &arm : gamma.arms()) {
    for (Output &argument : arm.arguments()) {
      if (Output *value = argument.HasUsers() && !argument.type().IsState()
                              ? DecidedValue(gamma, arm, TraceOrigin(argument))
                              : nullptr)
        decided.emplace_back(&argument, value);
    }
  }
  for (const auto &[argument, value] : decided)
    argument->ReplaceWith(RouteTo(argument->region(), *value));
  return !decided.empty();
}

/// What the arms give besides `undef`, if that is one value from outside or one constant.
Output *OnlyDefinedResult(const GammaNode &gamma, const Output &exit) {
  Output *only = nullptr;
  for (const Region &arm : gamma.arms()) {
    Output &result = arm.result(exit.index()).origin();
    if (Is<UndefOperation>(result.node()) || IsPoison(result))
      continue;
    Output *value = ConstantOperationOf(result) ? &result : OuterValueOf(result);
    if (!value || (only && !IsSameValue(*only, *value)))
      return nullptr;
    only = value;
  }
  return only;
}

/// `c ? undef : x  =>  x`, unless `x` may be poison, which cannot stand for `undef`.
bool ChooseForUndef(GammaNode &gamma) {
  bool changed = false;
  for (Output &exit : gamma.outputs()) {
    Output *only =
        exit.HasUsers() && !exit.type().IsState() ? OnlyDefinedResult(gamma, exit) : nullptr;
    if (only && IsNeverPoison(*only)) {
      exit.ReplaceWith(RouteTo(gamma.region(), *only));
      changed = true;
    }
  }
  return changed;
}

/// `*p; p != null  =>  true`, as in `next = p->next; delete p;`
bool SkipTestForNull(GammaNode &gamma) {
  const auto test = ConditionOf(gamma.arm(0));
  if (!test || !IsEquality(test->relation) ||
      test->left->type().shared() != PointerType::Create() ||
      !Is<ZeroOperation>(test->right->node()) || gamma.arms().size() != 2)
    return false;
  const Symbol *function = FunctionAround(gamma.region());
  if (!function || function->traits.isNullValid || !IsAccessedBefore(gamma, *test->left))
    return false;
  ReplaceByCopy(gamma, Dissolve(gamma.arm(test->relation == Relation::Ne ? 0 : 1)));
  return true;
}

bool RunOnce(ThetaNode &theta) {
  if (!NeverRepeats(theta))
    return false;
  ReplaceByBody(theta);
  return true;
}

bool UseValueAtExit(ThetaNode &theta) {
  const auto known = ComparisonFor(theta.predicate().origin(), theta.selector(), ThetaNode::Exit);
  bool changed = false;
  for (Output &exit : theta.outputs()) {
    if (exit.HasUsers() &&
        Fixes(known, TraceOrigin(theta.loop_value(exit.index()).post.origin()))) {
      exit.ReplaceWith(RouteTo(theta.region(), *known->right));
      changed = true;
    }
  }
  return changed;
}

/// A `bool` is kept as a byte. Behind the loop, the extension meets the test that undoes it.
bool ExtendTruthAfterLoop(ThetaNode &theta) {
  for (Output &exit : theta.outputs()) {
    const rvsdg::LoopValue carried = theta.loop_value(exit.index());
    const Node *last = carried.post.origin().node();
    const auto *cast = As<CastOperation>(last);
    if (cast && cast->kind() == CastKind::ZExt && &last->operand(0).type() == &BoolType() &&
        exit.HasUsers() && !carried.pre.HasUsers()) {
      exit.ReplaceWith(
          CastOperation::Create(CastKind::ZExt, CarryOut(theta, last->operand(0)), exit.type()));
      return true;
    }
  }
  return false;
}

} // namespace

void AddOutcomeRules(RuleSet &rules) {
  using rvsdg::GammaOperation;
  using rvsdg::ThetaOperation;
  rules.AddInPlace<GammaOperation>("gamma-predicate-value",
                                   "in an arm for one value, the predicate is that value",
                                   UseValueOfPredicate);
  rules.AddInPlace<GammaOperation>(
      "gamma-decided-value",
      "an arm knows a select on its predicate, and a pointer that it has found null",
      UseDecidedValues);
  rules.AddInPlace<GammaOperation>(
      "gamma-offset-entry",
      "an offset that one arm of an earlier gamma adds is added again where it is used",
      RemakeOffsets);
  rules.AddInPlace<GammaOperation>(
      "gamma-undef-result", "a choice between undef and one value is that value", ChooseForUndef);
  rules.AddInPlace<GammaOperation>(
      "gamma-after-access", "a pointer that has just been used is not null", SkipTestForNull);
  rules.AddInPlace<ThetaOperation>("theta-first-exit",
                                   "a theta that its first values end is its body", RunOnce);
  rules.AddInPlace<ThetaOperation>(
      "theta-exit-value", "a value that ends the loop by being a constant is that constant",
      UseValueAtExit);
  rules.AddInPlace<ThetaOperation>("theta-extended-truth",
                                   "a truth that only leaves the loop is extended after it",
                                   ExtendTruthAfterLoop);
}

} // namespace jlm::llvm
