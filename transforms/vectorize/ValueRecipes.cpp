#include "transforms/vectorize/ValueRecipes.hpp"

#include "transforms/vectorize/Execution.hpp"
#include "transforms/vectorize/LaneOperation.hpp"

namespace jlm::transforms::vectors {
namespace {

Outputs OperandsAt(const Recipe &recipe, const Execution &execution, size_t index) {
  Outputs operands;
  for (const Recipe *operand : recipe.operands)
    operands.push_back(&execution.ValueOf(*operand, index));
  return operands;
}

LaneOperation SumFor(const Type &type) {
  return Is<PointerType>(type) ? LaneOperation::Offset() : BinaryKind::Add;
}

/// Of the operation for all of a recipe's values.
Cost CostOfEach(const Recipe &recipe, const LaneOperation &operation, const Target &target) {
  Types types;
  for (const Recipe *operand : recipe.operands)
    types.push_back(operand->ValueType().shared());
  return static_cast<Cost>(recipe.NumValues()) *
         operation.CostOn(target, recipe.ValueType(), types, recipe.operands.back()->kind());
}

/// Whether it is an `i32` that was extended from what fits a signed `i16`.
bool IsExtendedHalf(const Recipe *value) {
  const auto *apply = dynamic_cast<const Apply *>(value);
  if (!apply || &value->type() != &IntegerOf(32) ||
      (apply->operation() != CastKind::SExt && apply->operation() != CastKind::ZExt))
    return false;
  return As<IntegerType>(apply->operands[0]->type())->bits() <=
         (apply->operation() == CastKind::SExt ? 16 : 15);
}

} // namespace

Cost Apply::CostOn(const Target &target) const {
  // On masks, these are plain logic. A negation becomes part of what makes or uses the mask.
  if (form() == Form::Vector && &type() == &BoolType() && &operands[0]->type() == &BoolType())
    return operation_ == LaneOperation::Freeze() ||
                   (operands.size() == 2 && IsConstant(operands[1]->kind()))
               ? 0
               : shape.interleave;
  const Cost cost = CostOfEach(*this, operation_, target);
  if (form() != Form::Vector || operation_ != BinaryKind::Mul ||
      !std::ranges::all_of(operands, IsExtendedHalf))
    return cost;
  // Processors have a widening product, which the tables find only from the operands.
  const TypePtr halves = VectorOf(IntegerOf(16), shape.width * 2).shared();
  return std::min(cost, shape.interleave * operation_.CostOn(target, *halves, {halves, halves}));
}

std::string Apply::Describe() const {
  constexpr std::array Prefixes{"", "widen ", "replicate "};
  return isBlend ? "blend" : Prefixes[static_cast<size_t>(form())] + operation_.name();
}

Outputs Apply::Execute(Execution &execution) const {
  Outputs values;
  for (size_t i = 0; i < NumValues(); ++i) {
    Outputs arguments = OperandsAt(*this, execution, i);
    if (operation_.MayTrap() && !IsConstant(operands[1]->kind()))
      arguments[1] = &execution.BehindBarrier(*arguments[1]);
    else if (operation_.MayTrap())
      arguments[0] = &execution.BehindBarrier(*arguments[0]);
    values.push_back(&operation_.Create(ValueType(), std::move(arguments), annotations));
  }
  return values;
}

Cost Convert::CostOn(const Target &target) const {
  if (operands[0]->form() == Form::Scalar)
    return IsConstant(kind()) ? 0 : 1;
  return shape.lanes() * (form() == Form::Lanes ? ExtractCost : InsertCost)(target, vector_type());
}

std::string Convert::Describe() const {
  constexpr std::array Names{"broadcast", "unpack", "pack"};
  return Names[static_cast<size_t>(operands[0]->form())];
}

Outputs Convert::Execute(Execution &execution) const {
  const Outputs sources = execution.ValuesOf(*operands[0]);
  if (operands[0]->form() == Form::Scalar)
    return Outputs(NumValues(), &Broadcast(*sources[0], shape.width));
  Outputs values;
  for (size_t i = 0; i < NumValues(); ++i)
    values.push_back(form() == Form::Lanes
                         ? &Extract(*sources[i / shape.width], i % shape.width)
                         : &Pack(std::span(sources).subspan(i * shape.width, shape.width)));
  return values;
}

Outputs Advance::Execute(Execution &execution) const {
  const Outputs values = OperandsAt(*this, execution, 0);
  Output &distance = BinaryOperation::Create(BinaryKind::Mul, *values[1], *values[2]);
  return {&SumFor(type()).Create(type(), {values[0], &distance})};
}

Cost Steps::CostOn(const Target &target) const {
  // Constant offsets become part of the accesses.
  if (form() == Form::Lanes)
    return Is<PointerType>(type()) && IsConstant(operands[1]->kind()) ? 0 : shape.lanes() / 2.0;
  const TypePtr vector = vector_type().shared();
  return 1 + (shape.interleave * SumFor(type()).CostOn(target, *vector, {vector, vector}));
}

Outputs Steps::Execute(Execution &execution) const {
  Output &first = execution.ValueOf(*operands[0]);
  Output &step = execution.ValueOf(*operands[1]);
  Outputs offsets;
  for (uint32_t lane = 0; lane < shape.lanes(); ++lane) {
    const APInt *known = IntegerValueOf(step);
    offsets.push_back(known ? &IntegerConstantOperation::Create(step.region(), *known * lane)
                            : &BinaryOperation::Create(BinaryKind::Mul, step,
                                                       execution.Constant(step.type(), lane)));
  }
  Output &start = form() == Form::Lanes ? first : Broadcast(first, shape.width);
  Outputs values;
  for (size_t i = 0; i < NumValues(); ++i) {
    Output &offset = form() == Form::Lanes
                         ? *offsets[i]
                         : Pack(std::span(offsets).subspan(i * shape.width, shape.width));
    values.push_back(&SumFor(type()).Create(ValueType(), {&start, &offset}, annotations));
  }
  return values;
}

Outputs Cycle::Execute(Execution &execution) const {
  Outputs values;
  for (size_t part = 0; part < shape.interleave; ++part) {
    Outputs lanes;
    for (size_t lane = 0; lane < shape.width; ++lane)
      lanes.push_back(
          &execution.ValueOf(*operands[((part * shape.width) + lane) % operands.size()]));
    values.push_back(&Pack(lanes));
  }
  return values;
}

Cost Splice::CostOn(const Target &target) const {
  return shape.interleave * ShuffleCost(target, vector_type(), Lanes());
}

Outputs Splice::Execute(Execution &execution) const {
  Output *previous = &execution.ValueOf(*operands[0], shape.interleave - 1);
  Outputs values;
  for (Output *current : execution.ValuesOf(*operands[1]))
    values.push_back(&Shuffle(*std::exchange(previous, current), *current, Lanes()));
  return values;
}

Cost PickLane::CostOn(const Target &target) const {
  // A lane with a variable number is read back from the stack.
  if (operands.size() > 1)
    return shape.interleave + 1;
  return operands[0]->form() == Form::Vector ? ExtractCost(target, vector_type()) : 0;
}

Outputs PickLane::Execute(Execution &execution) const {
  const Recipe &value = *operands[0];
  if (operands.size() > 1)
    return {&Extract(Concatenate(execution.ValuesOf(value)), execution.ValueOf(*operands[1]))};
  Output &last = execution.ValueOf(value, value.NumValues() - 1);
  return {value.form() == Form::Vector ? &Extract(last, shape.width - 1) : &last};
}

Cost Reduce::CostOn(const Target &target) const {
  const TypePtr vector = vector_type().shared();
  return ((shape.interleave - 1) * operation_.CostOn(target, *vector, {vector, vector})) +
         operation_.AsCombiner().ReductionCost(target, vector_type());
}

Outputs Reduce::Execute(Execution &execution) const {
  Outputs parts = execution.ValuesOf(*operands[0]);
  while (parts.size() > 1) {
    const size_t half = (parts.size() + 1) / 2;
    for (size_t i = 0; i + half < parts.size(); ++i)
      parts[i] = &operation_.Create(vector_type(), {parts[i], parts[i + half]}, annotations);
    parts.resize(half);
  }
  return {&operation_.AsCombiner().Reduce(*parts[0], annotations.location)};
}

Cost InOrder::CostOn(const Target &target) const {
  Cost sum = 0;
  const auto *term = operands.begin() + 1;
  for (const Step &step : steps_) {
    Types types;
    for (size_t i = 0; i <= step.numTerms; ++i)
      types.push_back((i == step.carried ? type() : (*term++)->type()).shared());
    sum += step.operation.CostOn(target, type(), types, OperandKind::Any);
  }
  return static_cast<Cost>(NumValues()) * sum;
}

std::string InOrder::Describe() const {
  std::string text = "in-order";
  for (const Step &step : steps_)
    text += " " + step.operation.name();
  return text;
}

Outputs InOrder::Execute(Execution &execution) const {
  Outputs values;
  for (size_t lane = 0; lane < NumValues(); ++lane) {
    const Outputs given = OperandsAt(*this, execution, lane);
    Output *carried = lane > 0 ? values.back() : given[0];
    auto term = given.begin() + 1;
    for (const Step &step : steps_) {
      Outputs arguments;
      for (size_t i = 0; i <= step.numTerms; ++i)
        arguments.push_back(i == step.carried ? carried : *term++);
      carried = &step.operation.Create(type(), std::move(arguments), step.annotations);
    }
    values.push_back(carried);
  }
  return values;
}

} // namespace jlm::transforms::vectors
