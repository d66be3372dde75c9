#include "jlm/llvm/analysis/memory/IndexedOffset.hpp"

#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

/// Strides and constants stay below this, so that sums of their products cannot overflow.
constexpr uint32_t MaxBits = 26;
constexpr size_t MaxPeeled = 6;

std::optional<int64_t> SmallValueOf(Output &value, bool isUnsigned) {
  const APInt *number = IntegerValueOf(value);
  return number && number->isSignedIntN(MaxBits) && !(isUnsigned && number->isNegative())
             ? std::optional(number->getSExtValue())
             : std::nullopt;
}

} // namespace

Offsets IndexedOffset::OfStep(const Node &step) {
  if (const auto bytes = GetElementPtrOperation::ConstantOffset(step))
    return {*bytes, 0};
  IndexedOffset offset;
  offset.AddStep(step, 1);
  return offset.offsets();
}

IndexedOffset IndexedOffset::Between(const Address &one, const Address &other) {
  IndexedOffset distance;
  distance.AddAddress(one, 1);
  distance.AddAddress(other, -1);
  ::llvm::erase_if(distance.terms_, [](const Term &term) { return term.stride == 0; });
  return distance;
}

void IndexedOffset::AddAddress(const Address &address, int64_t sign) {
  constant_ += sign * address.offset();
  for (const Output *at = &address.base(); at != &address.object();
       at = &TraceThroughBarriers(GetElementPtrOperation::Base(*at->node())))
    AddStep(*at->node(), sign);
}

void IndexedOffset::AddStep(const Node &step, int64_t sign) {
  const auto *pointer = As<PointerType>(step.output(0).type());
  const DataLayout &layout = LayoutOf(step.region());
  const Type *type = &As<GetElementPtrOperation>(&step)->element_type();
  mayWrap_ |= !(step.annotations.flags & (flag::InBounds | flag::NoSignedWrap));
  for (const Input &index : GetElementPtrOperation::Indices(step)) {
    const bool stepsInside = index.index() > 1;
    isKnown_ &= pointer && !(stepsInside && Is<VectorType>(*type)) && layout.Stride(*type);
    if (!isKnown_)
      return;
    if (const auto *structure = stepsInside ? As<StructType>(*type) : nullptr) {
      const uint64_t field = IntegerValueOf(index.origin())->getZExtValue();
      constant_ += sign * static_cast<int64_t>(layout.FieldOffsets(*structure)[field]);
      type = structure->fields()[field].get();
      continue;
    }
    type = stepsInside ? &ElementType(*type, 0) : type;
    const uint32_t width = layout.IndexBits(pointer->address_space());
    const uint32_t bits = As<IntegerType>(index.type())->bits();
    mayWrap_ |= bits > width;
    const auto stride = static_cast<int64_t>(layout.Stride(*type).value_or(0));
    AddIndex({&TraceOrigin(index.origin()), false, sign * stride}, bits < width);
  }
}

void IndexedOffset::AddIndex(Term term, bool isExtended) {
  for (size_t i = 0; i < MaxPeeled && ::llvm::isIntN(MaxBits, term.stride); ++i) {
    if (const auto number = SmallValueOf(*term.index, term.isUnsigned)) {
      constant_ += term.stride * *number;
      return;
    }
    const auto *cast = As<CastOperation>(term.index->node());
    const bool addsZeros = cast && cast->kind() == CastKind::ZExt;
    if (addsZeros || (cast && cast->kind() == CastKind::SExt && !term.isUnsigned)) {
      term.isUnsigned |= addsZeros && !(FlagsOf(*term.index) & flag::NonNegative);
      term.index = &TraceOrigin(term.index->node()->operand(0));
      isExtended = true;
    } else if (!Peel(term, isExtended)) {
      break;
    }
  }
  auto *same = std::ranges::find_if(terms_, [&](const Term &other) {
    return other.index == term.index && other.isUnsigned == term.isUnsigned;
  });
  (same == terms_.end() ? terms_.emplace_back(term.index, term.isUnsigned, 0) : *same).stride +=
      term.stride;
}

bool IndexedOffset::Peel(Term &term, bool isExtended) {
  using enum BinaryKind;
  const Node *node = term.index->node();
  const auto *binary = As<BinaryOperation>(node);
  const auto number = binary ? SmallValueOf(node->operand(1), term.isUnsigned) : std::nullopt;
  const Flags flags = FlagsOf(*term.index);
  const bool isExact =
      flags & (flag::Disjoint | (term.isUnsigned ? flag::NoUnsignedWrap : flag::NoSignedWrap));
  if (!number || (isExtended && !isExact))
    return false;
  const BinaryKind kind = binary->kind();
  if (kind == Add || kind == Sub || (kind == Or && isExact))
    constant_ += term.stride * (kind == Sub ? -*number : *number);
  else if (kind == Mul)
    term.stride *= *number;
  else if (kind == Shl && *number >= 0 && *number < MaxBits)
    term.stride *= int64_t{1} << *number;
  else
    return false;
  mayWrap_ |= !isExact;
  term.index = &TraceOrigin(node->operand(0));
  return true;
}

Offsets IndexedOffset::offsets() const {
  uint64_t stride = 0;
  for (const Term &term : terms_)
    stride = std::gcd(stride, static_cast<uint64_t>(std::abs(term.stride)));
  // Only a power of two divides the size of the address space.
  return isKnown_ ? Offsets(constant_, mayWrap_ ? stride & -stride : stride) : Offsets::Any();
}

bool IndexedOffset::MayLieWithin(int64_t lower, int64_t upper) const {
  const Offsets all = offsets();
  const auto stride = static_cast<int64_t>(all.stride());
  const int64_t least =
      stride == 0 ? all.first() : lower + 1 + ::llvm::mod(all.first() - lower - 1, stride);
  if (least <= lower || least >= upper)
    return false;
  if (!isKnown_ || mayWrap_ || terms_.size() != 1)
    return true;
  constexpr uint32_t Bits = 128;
  const Term &term = terms_.front();
  const auto number = [](int64_t value) { return APInt(Bits, value, /*isSigned=*/true); };
  const ::llvm::ConstantRange index = IntegerFacts::Of(*term.index).range();
  if (index.getBitWidth() > Bits / 2)
    return true;
  const auto wide = term.isUnsigned ? index.zeroExtend(Bits) : index.signExtend(Bits);
  const auto bytes = wide.smul_sat(number(term.stride)).add(number(constant_));
  return bytes.getSignedMax().sgt(lower) && bytes.getSignedMin().slt(upper);
}

} // namespace jlm::llvm
