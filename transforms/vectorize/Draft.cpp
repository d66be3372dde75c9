#include "transforms/vectorize/Draft.hpp"

#include "rvsdg/Control.hpp"
#include "transforms/vectorize/Execution.hpp"

#include <fmt/core.h>

namespace jlm::transforms::vectors {
namespace {

const Type &CounterType() {
  return IntegerOf(64);
}

std::string NameOf(const Output &value) {
  if (const rvsdg::SimpleOperation *constant = ConstantOperationOf(value))
    return constant->debug_string();
  const std::string_view name = value.name();
  return fmt::format("%{}{}{}", name, name.empty() ? "" : ".", value.number());
}

} // namespace

Block &Draft::current() const {
  return open_.empty() ? *floor_ : open_.back().loop->body();
}

Block &Draft::BlockFor(const Recipe &recipe) const {
  for (const OpenLoop &open : ::llvm::reverse(open_)) {
    const auto isInside = [&](const Recipe *operand) {
      return operand->block == &open.loop->body() || operand->block == &open.loop->joins();
    };
    if (std::ranges::any_of(recipe.operands, isInside))
      return open.loop->body();
  }
  return open_.empty() ? *floor_ : open_[0].loop->before();
}

Recipe &Draft::Open(std::unique_ptr<Loop> loop, LoopId id, Recipe &first) {
  if (open_.empty())
    converted_.clear();
  Recipe &start = Resize(CastKind::Trunc, first,
                         open_.empty() ? IntegerOf(nest_.address_bits()) : CounterType());
  open_.push_back({std::move(loop), id, nullptr});
  return *(open_.back().counter = &Carry("iteration", start));
}

Loop &Draft::Close(int64_t step, Recipe &end) {
  Recipe &counter = *open_.back().counter;
  Recipe &next = Binary(BinaryKind::Add, counter, Constant(counter.type(), step));
  next.annotations.flags = flag::NoUnsignedWrap;
  counter.operands.push_back(&next);
  Loop &loop = *open_.back().loop;
  loop.operands.push_back(
      &Compare(shape.isMasked && open_.size() == 1 ? Relation::Ult : Relation::Ne, next,
               Resize(CastKind::Trunc, end, next.type())));
  std::unique_ptr<Loop> owned = std::move(open_.back().loop);
  open_.pop_back();
  plan_.Append(current(), shape, std::move(owned));
  return loop;
}

Recipe &Draft::Carry(std::string_view role, Recipe &start) {
  return plan_.Add<Join>(open_.back().loop->joins(), shape, role, Join::OfLoop, Recipes{&start});
}

Recipe &Draft::CarryInRoot(std::string_view role, Recipe &start) {
  return plan_.Add<Join>(open_[0].loop->joins(), shape, role, Join::OfLoop, Recipes{&start});
}

Recipe &Draft::BeforeLoop(const Type &type, std::string name, LiveIn::Maker make,
                          LiveIn::Traits traits) {
  return plan_.Add<LiveIn>(plan_.prologue, {}, type, std::move(name), std::move(make), traits);
}

Recipe &Draft::Constant(const APInt &value) {
  Recipe *&known = constants_[value];
  if (known)
    return *known;
  const IntegerConstantOperation operation(IntegerOf(value.getBitWidth()), value);
  known = &BeforeLoop(
      *operation.result(0), operation.debug_string(),
      [operation](Execution &e) -> Output & { return CreateValue(e.region(), operation); },
      {value.isPowerOf2() ? OperandKind::PowerOfTwo : OperandKind::Constant});
  return *known;
}

Recipe &Draft::Constant(const Type &type, int64_t value) {
  return Constant(APInt(64, value).trunc(As<IntegerType>(type)->bits()));
}

Recipe &Draft::Zero(const Type &type) {
  if (Is<IntegerType>(type))
    return Constant(type, 0);
  return BeforeLoop(
      type, "0",
      [&type](Execution &e) -> Output & { return ZeroOperation::Create(e.region(), type); },
      {OperandKind::Constant});
}

Recipe &Draft::Poison(const Type &type) {
  return BeforeLoop(type, "poison", [&type](Execution &e) -> Output & {
    return rvsdg::PoisonOperation::Create(e.region(), type);
  });
}

Recipe &Draft::Invariant(Output &value) {
  if (const APInt *constant = IntegerValueOf(value))
    return Constant(*constant);
  Recipe *&known = invariants_[&value];
  if (!known)
    known = &BeforeLoop(value.type(), NameOf(value),
                        [&value](Execution &e) -> Output & { return e.prologue().ValueOf(value); },
                        {std::max(KindOfScalar(value), OperandKind::Uniform)});
  return *known;
}

Recipe &Draft::Evaluate(const Polynomial &invariant) {
  if (const auto constant = invariant.AsConstant())
    return Constant(CounterType(), *constant);
  return BeforeLoop(
      CounterType(), "invariant",
      [invariant](Execution &e) -> Output & { return e.prologue().Evaluate(invariant); },
      {.cost = static_cast<Cost>(invariant.terms().size() - 1), .isLiteral = false});
}

Recipe &Draft::Affine(const AffineValue &value, Recipe *iteration) {
  const Polynomial first = nest_.AtStart(value.offset);
  Recipe *sum = &Evaluate(first);
  if (value.base && first == 0)
    sum = &Invariant(*value.base);
  else if (value.base)
    sum = &Compute(LaneOperation::Offset(), value.base->type(), {&Invariant(*value.base), sum});
  const auto advance = [&](LoopId loop, Recipe &counter) {
    if (value.offset.Has(IterationOf(loop)))
      sum = &Add<Advance>(*sum, counter, Evaluate(value.offset.CoefficientOf(IterationOf(loop))));
  };
  if (iteration)
    advance(Root, *iteration);
  for (const OpenLoop &open : open_) {
    if (!iteration || open.id != Root)
      advance(open.id, Resize(CastKind::ZExt, *open.counter, CounterType()));
  }
  return *sum;
}

Recipe &Draft::InductionAt(const AffineValue &induction, const Type &type, Recipe &iteration) {
  return Resize(CastKind::SExt, Affine(induction, &iteration), type);
}

Recipe &Draft::In(Form form, Recipe &value) {
  if (value.form() == form || (value.form() == Form::Scalar && form == Form::Lanes))
    return value;
  Recipe *&known = converted_[{&value, shape.interleave}];
  return *(known = known ? known : &Add<Convert>(value));
}

Recipe &Draft::Compute(const LaneOperation &operation, const Type &type, Recipes operands,
                       const rvsdg::Annotations &annotations, Form form) {
  if (std::ranges::all_of(operands, [](Recipe *r) { return r->form() == Form::Scalar; }))
    form = Form::Scalar;
  // The index of a field must stay a scalar.
  for (Recipe *&operand : operands) {
    if (!operation.IsAddress() || operand->form() != Form::Scalar)
      operand = &In(form, *operand);
  }
  Recipe &recipe = Add<Apply>(form, type, operation, std::move(operands));
  recipe.annotations = annotations;
  return recipe;
}

Recipe &Draft::Binary(const LaneOperation &operation, Recipe &left, Recipe &right) {
  return Compute(operation, left.type(), {&left, &right});
}

Recipe &Draft::Compare(Relation relation, Recipe &left, Recipe &right) {
  return Compute(relation, BoolType(), {&left, &right});
}

Recipe &Draft::Resize(CastKind extension, Recipe &value, const Type &type) {
  if (&value.type() == &type)
    return value;
  const bool shrinks = As<IntegerType>(type)->bits() < As<IntegerType>(value.type())->bits();
  return Compute(shrinks ? CastKind::Trunc : extension, type, {&value});
}

Recipe &Draft::Select(Recipe &condition, Recipe &ifTrue, Recipe &ifFalse, bool isBlend) {
  Recipe *const yes = &Constant(BoolType(), 1);
  Recipe *const no = &Constant(BoolType(), 0);
  if (&ifTrue == &ifFalse || &condition == yes)
    return ifTrue;
  if (&condition == no)
    return ifFalse;
  if (&ifTrue == yes && &ifFalse == no)
    return condition;
  if (&ifTrue == no && &ifFalse == yes)
    return Binary(BinaryKind::Xor, condition, *yes);
  // c ? (d ? a : b) : b  =>  c && d ? a : b
  if (const auto *inner = dynamic_cast<const Apply *>(&ifTrue);
      inner && inner->form() == Form::Vector && inner->operation() == LaneOperation::Select() &&
      &ifFalse.type() != &BoolType() && inner->operands[2] == &In(inner->form(), ifFalse))
    return Select(Both(&condition, *inner->operands[0]), *inner->operands[1], ifFalse, isBlend);
  if (Recipe *masked = MaskOperand(condition, ifTrue, ifFalse, true))
    return *masked;
  if (Recipe *masked = MaskOperand(condition, ifFalse, ifTrue, false))
    return *masked;
  Recipe &select = Compute(LaneOperation::Select(), ifTrue.type(), {&condition, &ifTrue, &ifFalse});
  static_cast<Apply &>(select).isBlend = isBlend;
  return select;
}

Recipe *Draft::MaskOperand(Recipe &condition, Recipe &changed, Recipe &kept, bool changesIfTrue) {
  using enum BinaryKind;
  const auto *apply = dynamic_cast<const Apply *>(&changed);
  if (!apply || changed.form() != Form::Vector)
    return nullptr;
  const LaneOperation &operation = apply->operation();
  const Flags flags = changed.annotations.flags;
  constexpr Flags Loose = flag::Reassociate | flag::NoSignedZeros;
  const bool keepsOnZero = operation == BinaryKind::Add || operation == Sub || operation == Or ||
                           operation == Xor ||
                           ((operation == FAdd || operation == FSub) && (flags & Loose) == Loose);
  if (!keepsOnZero || (changed.operands[0] != &kept &&
                       (changed.operands[1] != &kept || !operation.IsCommutative())))
    return nullptr;
  Recipe &other = *changed.operands[changed.operands[0] == &kept ? 1 : 0];
  Recipe &zero = Zero(kept.type());
  Recipe &masked = changesIfTrue ? Select(condition, other, zero) : Select(condition, zero, other);
  return &Compute(operation, kept.type(), {&kept, &masked},
                  {.location = changed.annotations.location, .flags = flags & Loose});
}

Recipe &Draft::Both(Recipe *first, Recipe &second) {
  return first ? Select(*first, second, Constant(BoolType(), 0)) : second;
}

Recipe &Draft::Either(Recipe *first, Recipe &second) {
  return first ? Select(*first, Constant(BoolType(), 1), second) : second;
}

} // namespace jlm::transforms::vectors
