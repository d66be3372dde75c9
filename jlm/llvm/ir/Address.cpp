#include "jlm/llvm/ir/Address.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

/// Generated code has chains of thousands of address computations.
constexpr size_t MaxAddressSteps = 16;

/// Whether the value is the address of an object that differs from all other such objects.
bool IsDistinctObject(Output &value) {
  const Symbol *symbol = SymbolOf(value);
  return symbol ? symbol->kind != Symbol::Kind::Alias : Is<AllocaOperation>(value.node());
}

/// A parameter cannot point into an alloca of the same invocation.
bool AreParameterAndAlloca(Output &a, Output &b) {
  return !a.node() && Is<rvsdg::LambdaNode>(a.region().owner()) && Is<AllocaOperation>(b.node());
}

bool AreDifferentObjects(Output &a, Output &b) {
  return (IsDistinctObject(a) && IsDistinctObject(b) && !IsSameValue(a, b)) ||
         AreParameterAndAlloca(a, b) || AreParameterAndAlloca(b, a);
}

} // namespace

Address::Address(Output &address) : base_(&TraceThroughBarriers(address)), object_(base_) {
  for (size_t i = 0; i < MaxAddressSteps && Is<GetElementPtrOperation>(object_->node()); ++i) {
    const Node &step = *object_->node();
    const auto offset =
        base_ == object_ ? GetElementPtrOperation::ConstantOffset(step) : std::nullopt;
    object_ = &TraceThroughBarriers(GetElementPtrOperation::Base(step));
    if (offset) {
      base_ = object_;
      offset_ += *offset;
    }
  }
}

std::optional<int64_t> Address::DistanceFrom(const Address &other) const {
  if (!IsSameValue(*base_, *other.base_))
    return std::nullopt;
  return offset_ - other.offset_;
}

bool Address::IsWithinAlloca(const Type &accessed) const {
  if (!Is<AllocaOperation>(base_->node()) || offset_ < 0)
    return false;
  const auto size = LayoutOf(base_->region()).StoreSize(accessed);
  return size && AllocaOperation::Size(*base_->node()) >= offset_ + *size;
}

bool Address::IsWithinGlobal(const Type &accessed) const {
  const Symbol *global = SymbolOf(*base_);
  if (!global || !Is<rvsdg::DeltaNode>(global->definition) || global->isInterposable || offset_ < 0)
    return false;
  const DataLayout &layout = LayoutOf(base_->region());
  const auto size = layout.StoreSize(accessed);
  return size && layout.StoreSize(*global->valueType) >= offset_ + *size;
}

bool IsSameAddress(Output &a, Output &b) {
  return Address(a).DistanceFrom(Address(b)) == 0;
}

bool Location::Covers(const Location &other) const {
  const auto distance = other.address.DistanceFrom(address);
  return distance >= 0 && size && other.size && *distance + *other.size <= *size;
}

bool Location::MayOverlap(const Location &other) const {
  const auto distance = address.DistanceFrom(other.address);
  if (!distance)
    return !AreDifferentObjects(address.object(), other.address.object());
  if (!size || !other.size)
    return true;
  return *distance >= 0 ? std::cmp_less(*distance, *other.size) : std::cmp_less(-*distance, *size);
}

} // namespace jlm::llvm
