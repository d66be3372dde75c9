#include "jlm/llvm/analysis/loops/ScalarEvolution.hpp"

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace jlm::llvm {
namespace {

using Reading = ScalarEvolution::Reading;

/// Deeper than the index of an array of four dimensions.
constexpr size_t MaxDepth = 32;
/// A step is a short sum, and each operand is tried in turn.
constexpr size_t MaxStepDepth = 6;
constexpr uint32_t AddressBits = 64;
/// Narrower integers are data more often than sizes: they do wrap, and use their top bit.
constexpr uint32_t LeastSizeBits = 32;

/// 0 unless it is an integer.
uint32_t BitsOf(const Output &value) {
  const auto *type = As<IntegerType>(value.type());
  return type ? type->bits() : 0;
}

/// Whether the node gives poison where it would wrap in that reading.
bool IsExact(const Node &node, Reading reading) {
  const Flags needed = reading == Reading::Signed ? flag::NoSignedWrap : flag::NoUnsignedWrap;
  return reading == Reading::Modular || (node.annotations.flags & needed);
}

/// For a theta's argument or output.
rvsdg::LoopValue LoopValueOf(const Output &value) {
  Node *theta = value.node() ? value.node() : value.region().owner();
  return As<rvsdg::ThetaNode>(theta)->loop_value(value.index());
}

Form Bytes(uint64_t count) {
  return {static_cast<int64_t>(count)};
}

size_t NumIterationsIn(Monomial monomial) {
  return std::ranges::count_if(monomial.factors(),
                               [](Indeterminate v) { return v < IterationOf(MaxLoopsInScope); });
}

bool HasAtMost(size_t numIterations, const Polynomial &value) {
  return std::ranges::all_of(value.terms(), [&](const Polynomial::Term &term) {
    return NumIterationsIn(term.monomial) <= numIterations;
  });
}

void AddNew(std::vector<Polynomial> &all, const std::vector<Polynomial> &more) {
  for (const Polynomial &value : more) {
    if (std::ranges::find(all, value) == all.end())
      all.push_back(value);
  }
}

Form Combined(Form a, const Form &b, Polynomial value) {
  if (!value.IsValid() || !HasAtMost(1, value))
    return Form::Unknown();
  a.value = std::move(value);
  AddNew(a.nonNegative, b.nonNegative);
  AddNew(a.small, b.small);
  return a;
}

/// A polynomial that stays within the type is the very value that it is congruent to.
Form WithinType(Form form, uint32_t bits, Reading reading) {
  const bool isSigned = reading == Reading::Signed;
  if (bits == AddressBits) {
    form.small.push_back(form.value);
    if (!isSigned)
      form.nonNegative.push_back(form.value);
    return form;
  }
  const int64_t least = isSigned ? ::llvm::minIntN(bits) : 0;
  const int64_t most = isSigned ? ::llvm::maxIntN(bits) : ::llvm::maxUIntN(bits);
  AddNew(form.nonNegative, {form.value - least, most - form.value});
  return form;
}

} // namespace

Form operator+(Form a, const Form &b) {
  Polynomial sum = a.value + b.value;
  return Combined(std::move(a), b, std::move(sum));
}

Form operator*(Form a, const Form &b) {
  Polynomial product = a.value * b.value;
  return Combined(std::move(a), b, std::move(product));
}

const InvariantSymbol *LoopScope::SymbolFor(Indeterminate indeterminate) const {
  return indeterminate < FirstSymbol ? nullptr : &symbols_[indeterminate - FirstSymbol];
}

Polynomial LoopScope::Name(const InvariantSymbol &symbol) {
  const size_t index = std::ranges::find(symbols_, symbol) - symbols_.begin();
  if (index + FirstSymbol > std::numeric_limits<Indeterminate>::max())
    return Polynomial::Invalid();
  if (index == symbols_.size())
    symbols_.push_back(symbol);
  return Polynomial::Of(FirstSymbol + index);
}

Form ScalarEvolution::Of(Output &value, Reading reading) {
  Output &origin = scope_.Trace(value);
  // It is unknown while it is being computed, which ends the cycles through loops.
  const auto [entry, isNew] = known_.try_emplace({&origin, reading}, Form::Unknown());
  if (isNew) {
    const ::llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    entry->second = Compute(origin, reading);
  }
  return entry->second;
}

Form ScalarEvolution::Compute(Output &value, Reading reading) {
  const auto *pointer = As<PointerType>(value.type());
  const uint32_t bits = BitsOf(value);
  // Coefficients are exact, so a form that is only congruent to its value fits any width.
  const bool fitsAnyType = reading == Reading::Modular && !scope_.MayAssume();
  if (pointer ? (pointer->address_space() != 0 && !fitsAnyType) || reading == Reading::Signed
              : bits == 0 || (bits > AddressBits && !fitsAnyType))
    return Form::Unknown();
  if (pointer && reading == Reading::Unsigned)
    return AsNumber(Of(value));
  if (const APInt *constant = IntegerValueOf(value)) {
    const APInt wide = reading == Reading::Unsigned ? constant->zext(AddressBits + 1) : *constant;
    const Form number =
        wide.isSignedIntN(AddressBits) ? Form{wide.getSExtValue()} : Form::Unknown();
    if (number.IsKnown() || scope_.MayAssume())
      return number;
  }
  // To take an invariant apart only helps to compare forms, and may need assumptions.
  if (depth_ > MaxDepth || (!scope_.MayAssume() && scope_.IsInvariant(value)))
    return OfLeaf(value, reading);
  if (Form exact = Expand(value, reading); exact.IsKnown())
    return exact;
  if (!scope_.MayAssume())
    return Form::Unknown();
  if (reading == Reading::Modular || (bits < LeastSizeBits && scope_.IsInvariant(value)))
    return OfLeaf(value, reading);
  const Form modular = Of(value);
  if (Form leaf = OfLeaf(value, reading); leaf.value == modular.value)
    return leaf;
  return WithinType(modular, bits, reading);
}

Form ScalarEvolution::AsNumber(Form address) {
  Output *base = std::exchange(address.base, nullptr);
  if (!base || !scope_.IsInvariant(*base))
    return Form::Unknown();
  return WithinType(address + Form{scope_.Name({base, InvariantSymbol::Kind::Pointer})},
                    LayoutOf(base->region()).PointerBits(0), Reading::Unsigned);
}

Form ScalarEvolution::Expand(Output &value, Reading reading) {
  const Node *node = value.node();
  if (As<BinaryOperation>(node))
    return OfBinary(*node, reading);
  if (As<CastOperation>(node))
    return OfCast(*node, reading);
  if (As<GetElementPtrOperation>(node))
    return Of(GetElementPtrOperation::Base(*node)) + OffsetOf(*node);
  return OfLoopValue(value, reading);
}

Form ScalarEvolution::OfBinary(const Node &node, Reading reading) {
  using enum BinaryKind;
  const BinaryKind kind = As<BinaryOperation>(&node)->kind();
  const Flags flags = node.annotations.flags;
  const auto left = [&] { return Of(BinaryOperation::Left(node), reading); };
  const auto right = [&] { return Of(BinaryOperation::Right(node), reading); };
  const APInt *constant = IntegerValueOf(BinaryOperation::Right(node));
  if (kind == Or && (flags & flag::Disjoint))
    return left() + right();
  if (kind == Xor && constant && constant->isAllOnes() && reading != Reading::Unsigned)
    return Form{-1} - left();
  if (!IsExact(node, reading))
    return Form::Unknown();
  if (kind == Shl && constant && constant->ult(std::min(BitsOf(node.output(0)), AddressBits) - 1))
    return left() * Form{int64_t{1} << constant->getZExtValue()};
  if (kind != Add && kind != Sub && kind != Mul)
    return Form::Unknown();
  // Symbols are numbered as they are met, so the order must be fixed.
  const Form first = left();
  return kind == Add ? first + right() : kind == Sub ? first - right() : first * right();
}

Form ScalarEvolution::OfCast(const Node &node, Reading reading) {
  Output &operand = node.operand(0);
  const Flags flags = node.annotations.flags;
  switch (As<CastOperation>(&node)->kind()) {
  case CastKind::SExt:
    return reading == Reading::Unsigned ? Form::Unknown() : Of(operand, Reading::Signed);
  case CastKind::ZExt:
    return Of(operand, flags & flag::NonNegative ? Reading::Signed : Reading::Unsigned);
  case CastKind::Trunc: return IsExact(node, reading) ? Of(operand, reading) : Form::Unknown();
  default: return Form::Unknown();
  }
}

Form ScalarEvolution::OffsetOf(const Node &address) {
  const DataLayout &layout = LayoutOf(address.region());
  const Type *type = &As<GetElementPtrOperation>(&address)->element_type();
  const uint32_t indexBits =
      layout.IndexBits(As<PointerType>(address.output(0).type())->address_space());
  Form offset;
  for (const Input &input : GetElementPtrOperation::Indices(address)) {
    Output &index = input.origin();
    if (const auto *structure = input.index() > 1 ? As<StructType>(*type) : nullptr) {
      const APInt *field = IntegerValueOf(index);
      if (!field || layout.FieldOffsets(*structure).empty())
        return Form::Unknown();
      offset = offset + Bytes(layout.FieldOffsets(*structure)[field->getZExtValue()]);
      type = &ElementType(*type, field->getZExtValue());
      continue;
    }
    const auto stride = GetElementPtrOperation::StrideOfIndex(input);
    if (!stride)
      return Form::Unknown();
    offset = offset + Bytes(*stride) *
                          Of(index, BitsOf(index) < indexBits ? Reading::Signed : Reading::Modular);
    type = input.index() > 1 ? &ElementType(*type, 0) : type;
  }
  return offset;
}

Form ScalarEvolution::OfLoopValue(Output &value, Reading reading) {
  const auto id = scope_.IdOf(value.node() ? value.node() : value.region().owner());
  if (!id)
    return Form::Unknown();
  const rvsdg::LoopValue carried = LoopValueOf(value);
  Form step = reading == Reading::Modular ? StepTo(scope_.NextOf(carried), carried.pre)
                                          : ExactStep(carried, reading);
  // A follower outlives a start that is poison, and only a test before the loops freezes that.
  if (!step.IsKnown() && reading == Reading::Modular && scope_.MayAssume())
    step = StepOfFollower(carried, *id);
  if (!HasAtMost(0, step.value))
    return Form::Unknown();
  const Polynomial numSteps =
      value.node() ? scope_.RepeatsOf(*id) + 1 : Polynomial::Of(IterationOf(*id));
  const Form *shifted = scope_.StartOf(carried, *id);
  Form start = shifted ? *shifted : Of(carried.input.origin(), reading);
  if (shifted && reading == Reading::Unsigned)
    start.nonNegative.push_back(start.value);
  return start + step * Form{numSteps};
}

Form ScalarEvolution::ExactStep(const rvsdg::LoopValue &value, Reading reading) {
  const Node *sum = AsBinary(scope_.NextOf(value), BinaryKind::Add);
  if (!sum || !IsExact(*sum, reading))
    return Form::Unknown();
  for (const size_t side : {0, 1}) {
    if (&TraceOrigin(sum->operand(side)) == &value.pre)
      return Of(sum->operand(1 - side), reading);
  }
  return Form::Unknown();
}

Form ScalarEvolution::StepOfFollower(const rvsdg::LoopValue &value, LoopId loop) {
  Form step = Of(scope_.NextOf(value));
  const Form start = Of(value.input.origin());
  const Polynomial first = step.value.With(IterationOf(loop), -1);
  step.value = step.value.CoefficientOf(IterationOf(loop));
  return first == start.value && std::exchange(step.base, nullptr) == start.base ? step
                                                                                 : Form::Unknown();
}

Form ScalarEvolution::StepTo(Output &value, const Output &pre, size_t depth) {
  Output &origin = scope_.Trace(value);
  if (&origin == &pre)
    return {};
  const Node *node = origin.node();
  if (!node || depth == MaxStepDepth || !scope_.Contains(origin))
    return Form::Unknown();
  const auto beyond = [&](size_t operand, const auto &addend) {
    const Form start = StepTo(node->operand(operand), pre, depth + 1);
    return start.IsKnown() ? start + addend() : start;
  };
  if (As<GetElementPtrOperation>(node) && Is<PointerType>(origin.type()))
    return beyond(0, [&] { return OffsetOf(*node); });
  if (AsBinary(origin, BinaryKind::Sub))
    return beyond(0, [&] { return Form{} - Of(node->operand(1)); });
  if (AsBinary(origin, BinaryKind::Add)) {
    const Form step = beyond(0, [&] { return Of(node->operand(1)); });
    return step.IsKnown() ? step : beyond(1, [&] { return Of(node->operand(0)); });
  }
  // An inner loop may carry the value on.
  const auto id = scope_.IdOf(node);
  if (!id)
    return Form::Unknown();
  return beyond(origin.index(), [&] {
    const rvsdg::LoopValue carried = LoopValueOf(origin);
    const Form step = StepTo(carried.post.origin(), carried.pre, depth + 1);
    return HasAtMost(0, step.value) ? step * Form{scope_.RepeatsOf(*id) + 1} : Form::Unknown();
  });
}

Form ScalarEvolution::OfLeaf(Output &value, Reading reading) {
  if (!scope_.IsInvariant(value))
    return scope_.IsRowPointer(value) ? Form{0, &value} : Form::Unknown();
  if (Is<PointerType>(value.type())) {
    const auto isSame = [&](Output *base) { return IsSameValue(*base, value); };
    const auto base = std::ranges::find_if(bases_, isSame);
    return {0, base == bases_.end() ? bases_.emplace_back(&value) : *base};
  }
  const bool isUnsigned = reading == Reading::Unsigned;
  if (isUnsigned && (BitsOf(value) < LeastSizeBits || !scope_.MayAssume()))
    return {scope_.Name({&value, InvariantSymbol::Kind::Unsigned})};
  // One symbol for both readings, so that `zext n` and `sext n` cancel.
  Form form{scope_.Name({&value, InvariantSymbol::Kind::Signed})};
  if (isUnsigned)
    form.nonNegative.push_back(form.value);
  return form;
}

} // namespace jlm::llvm
