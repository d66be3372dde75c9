#include "transforms/vectorize/Widener.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/vectorize/CheckedResult.hpp"
#include "transforms/vectorize/LibraryCall.hpp"

#include <numeric>

namespace jlm::transforms::vectors {

using rvsdg::GammaNode;

Recipe &Widener::Of(Output &routed) {
  Output &value = body_.Resolve(routed);
  if (!values_.contains(&value) && body_.IsInvariant(value))
    return draft_.Invariant(value);
  const auto [known, isNew] = values_.try_emplace(&value, nullptr);
  if (known->second)
    return *known->second;
  if (isNew) {
    Recipe &made = Make(value);
    return *(values_[&value] = &made);
  }
  hasFailed_ = true;
  return draft_.Poison(value.type());
}

Recipe &Widener::Make(Output &value) {
  if (const auto offer = offers_.lookup(&value))
    return offer();
  if (const AffineValue *induction = body_.InductionOf(value))
    return Induction(*induction, value.type());
  if (Is<GammaNode>(value.node()))
    return draft_.In(Form::Vector, Choose(value, [&](Output &arm) -> Recipe & { return Of(arm); }));
  if (const auto operation = LaneOperation::Of(value.node()))
    return MakeOperation(value, *operation);
  if (const auto checked = CheckedResult::Of(value)) {
    const Outputs operands = checked->Operands();
    Recipe &left = Of(*operands[0]);
    return checked->Compute(draft_, left, Of(*operands[1]));
  }
  if (LibraryCall::Exists(value.node(), draft_.shape.width, body_.target()))
    return MakeCall(*value.node());
  // A recurrence has asked for what a later step gives, or the library has only wider vectors.
  hasFailed_ = true;
  return draft_.Poison(value.type());
}

Recipe &Widener::MakeOperation(Output &value, const LaneOperation &operation) {
  Node &node = *value.node();
  if (Recipe *narrow = body_.IsVarying(value) ? narrower_.Replace(node, operation) : nullptr)
    return *narrow;
  // Making operands in their original order keeps few of them alive at a time.
  const Outputs sources = operation.OperandsOf(node);
  std::vector<size_t> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) {
    return std::pair(body_.PositionOf(body_.Resolve(*sources[i])), i);
  });
  Recipes operands(sources.size());
  for (const size_t i : order)
    operands[i] = &Of(*sources[i]);

  rvsdg::Annotations annotations = AnnotationsOf(node);
  annotations.flags = carried_.FlagsFor(value);
  if (operation == LaneOperation::Select() && annotations.flags == 0)
    return draft_.Select(*operands[0], *operands[1], *operands[2]);
  if (Recipe *mask = MayTrap(&node) && body_.IsVarying(value) ? MaskOf(node.region()) : nullptr)
    operands[1] = &draft_.Select(*mask, *operands[1], draft_.Constant(value.type(), 1));
  return draft_.Compute(operation, value.type(), std::move(operands), annotations);
}

Recipe &Widener::MakeCall(const Node &call) {
  Recipes arguments;
  for (Output *argument : LibraryCall::ArgumentsOf(call))
    arguments.push_back(&Vector(*argument));
  Recipe &recipe = draft_.Add<LibraryCall>(call, arguments, draft_.shape.width, body_.target());
  recipe.annotations = AnnotationsOf(call);
  return recipe;
}

Recipe &Widener::Lanes(Output &routed) {
  Output &value = body_.Resolve(routed);
  const auto operation = body_.IsVarying(value) ? LaneOperation::Of(value.node()) : std::nullopt;
  const bool extends = operation == CastKind::SExt || operation == CastKind::ZExt;
  if (!operation || (!operation->IsAddress() && !extends) || IsOffered(value))
    return draft_.In(Form::Lanes, Of(value));
  return Remembered(lanes_, &value, [&]() -> Recipe & {
    Recipes operands;
    for (Output *source : value.node()->Operands())
      operands.push_back(&Lanes(*source));
    return draft_.Compute(*operation, value.type(), operands, AnnotationsOf(*value.node()),
                          Form::Lanes);
  });
}

Recipe &Widener::At(Output &value, Recipe &iteration) {
  if (body_.IsInvariant(value))
    return draft_.Invariant(value);
  if (const AffineValue *induction = body_.InductionOf(value))
    return draft_.InductionAt(*induction, value.type(), iteration);
  Recipes operands;
  for (Output *source : body_.SourcesOf(value))
    operands.push_back(&At(*source, iteration));
  return draft_.Compute(LaneOperation::Of(value.node()).value(), value.type(), operands,
                        AnnotationsOf(*value.node()));
}

Recipe &Widener::Induction(const AffineValue &induction, const Type &type) {
  const auto stepTimes = [&](int64_t count) -> Recipe & {
    const Polynomial step = induction.offset.CoefficientOf(IterationOf(Root));
    const Type &stepType = induction.base ? IntegerOf(64) : type;
    if (const auto constant = step.AsConstant())
      return draft_.Constant(stepType, (APInt(64, *constant) * count).getSExtValue());
    return draft_.Binary(BinaryKind::Mul,
                         draft_.Resize(CastKind::SExt, draft_.Affine({nullptr, step}), stepType),
                         draft_.Constant(stepType, count));
  };
  Recipe &first = draft_.InductionAt(induction, type, first_);
  Recipe &current =
      draft_.CarryInRoot("induction", draft_.Add<Steps>(Form::Vector, first, stepTimes(1)));
  inductions_.emplace_back(&current, &stepTimes(draft_.shape.lanes()));
  return current;
}

void Widener::AdvanceInductions() {
  for (const auto &[current, step] : inductions_) {
    const bool isAddress = Is<PointerType>(current->type());
    current->operands.push_back(
        &draft_.Binary(isAddress ? LaneOperation::Offset() : BinaryKind::Add, *current, *step));
  }
}

Recipe &Widener::Test(const Condition &condition) {
  return Remembered(tests_, {condition.predicate, condition.selector, condition.arm},
                    [&]() -> Recipe & { return MakeTest(condition); });
}

Recipe &Widener::MakeTest(const Condition &condition) {
  Output &predicate = *condition.predicate;
  const rvsdg::Selector &selector = *condition.selector;
  const auto truth = [&](bool holds) -> Recipe & { return draft_.Constant(BoolType(), holds); };
  if (ConstantOperationOf(predicate))
    return truth(ArmForConstant(predicate, selector) == condition.arm);
  // A helper predicate has no vectors: the way that lanes took to it tells where they go.
  if (Is<rvsdg::ControlType>(predicate.type()))
    return Choose(predicate, [&](Output &alternative) -> Recipe & {
      return Test({&body_.Resolve(alternative), &selector, condition.arm});
    });

  Recipe &value = Of(predicate);
  if (condition == Condition::That(predicate, true) && &value.type() == &BoolType())
    return value;
  const bool isDefault = selector.default_arm() == condition.arm;
  Recipe *holds = nullptr;
  for (const auto &[number, arm] : selector.cases()) {
    if ((arm == condition.arm) == isDefault)
      continue;
    Recipe &test = draft_.Compare(isDefault ? Relation::Ne : Relation::Eq, value,
                                  draft_.Constant(value.type(), static_cast<int64_t>(number)));
    holds = isDefault ? &draft_.Both(holds, test) : &draft_.Either(holds, test);
  }
  return holds ? *holds : truth(isDefault);
}

Recipe *Widener::MaskOf(Region &region) {
  Region *arm = body_.MaskedArmAround(region);
  if (!arm)
    return active_;
  return &Remembered(masks_, arm, [&]() -> Recipe & {
    Recipe *outer = MaskOf(arm->owner()->region());
    return draft_.In(Form::Vector, draft_.Both(outer, Test(body_.ConditionOf(*arm))));
  });
}

Recipe &Widener::Choose(Output &choice, const std::function<Recipe &(Output &)> &valueOf) {
  const Outputs sources = body_.SourcesOf(choice);
  const auto *gamma = As<GammaNode>(choice.node());
  const auto conditionOf = [&](size_t arm) {
    return gamma ? body_.ConditionOf(gamma->arm(arm)) : Condition::That(*sources[0], arm == 0);
  };
  // The arm that needs no test of its own is best the one whose test costs most.
  size_t last = gamma ? gamma->selector().FallbackArm() : 1;
  if (sources.size() == 3 && conditionOf(last) == Condition::That(*sources[0], true))
    last = 1 - last;
  Recipe *joined = &valueOf(*sources[1 + last]);
  for (size_t arm = 0; arm + 1 < sources.size(); ++arm) {
    if (arm == last || IsPoison(*sources[1 + arm]))
      continue;
    Recipe &test = Test(conditionOf(arm));
    joined = &draft_.Select(test, valueOf(*sources[1 + arm]), *joined, gamma != nullptr);
  }
  return *joined;
}

rvsdg::Annotations Widener::AnnotationsOf(const Node &node) const {
  Module &module = ModuleOf(node.region());
  return ForVector(node.annotations, module);
}

} // namespace jlm::transforms::vectors
