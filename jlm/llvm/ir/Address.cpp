#include "jlm/llvm/ir/Address.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

/// Generated code has chains of thousands of address computations.
constexpr size_t MaxAddressSteps = 16;

} // namespace

bool IsOwnObject(const Output &value) {
  if (IsParameter(value))
    return ValueAttributes::Of(value).Has(Attribute::NoAlias);
  return IsNewObject(value) || Is<AllocaOperation>(value.node());
}

std::optional<uint64_t> SizeOfObject(Output &object) {
  if (Is<AllocaOperation>(object.node()))
    return AllocaOperation::Size(*object.node());
  const Symbol *global = SymbolOf(object);
  return global && Is<rvsdg::DeltaNode>(global->definition) && !global->isInterposable
             ? LayoutOf(object.region()).StoreSize(*global->valueType)
             : std::nullopt;
}

Choices ChoicesOf(Output &value) {
  Node *node = value.node();
  if (Is<SelectOperation>(node))
    return {&SelectOperation::IfTrue(*node), &SelectOperation::IfFalse(*node)};
  ::llvm::SmallVector<const Input *> inputs;
  if (const auto *gamma = As<rvsdg::GammaNode>(node)) {
    for (const Region &arm : gamma->arms())
      inputs.push_back(&arm.result(value.index()));
  } else if (const auto *theta = As<rvsdg::ThetaNode>(node ? node : value.region().owner())) {
    inputs = {&theta->loop_value(value.index()).input, &theta->loop_value(value.index()).post};
  }
  Choices choices;
  for (const Input *input : inputs) {
    if (!input->IsConnected())
      return {};
    choices.push_back(&input->origin());
  }
  return choices;
}

bool AreDifferentObjects(Output &a, Output &b) {
  const Symbol *first = SymbolOf(a);
  const Symbol *second = SymbolOf(b);
  if (first && second)
    return first != second && first->kind != Symbol::Kind::Alias &&
           second->kind != Symbol::Kind::Alias;
  const auto isRoot = [](Output &value) {
    return SymbolOf(value) || IsParameter(value) || IsOwnObject(value);
  };
  return &a != &b && isRoot(a) && isRoot(b) && (IsOwnObject(a) || IsOwnObject(b));
}

Address::Address(Output &address) : base_(&TraceThroughBarriers(address)), object_(base_) {
  for (size_t i = 0; i < MaxAddressSteps && Is<GetElementPtrOperation>(object_->node()); ++i) {
    const Node &step = *object_->node();
    const auto offset =
        base_ == object_ ? GetElementPtrOperation::ConstantOffset(step) : std::nullopt;
    object_ = &TraceThroughBarriers(GetElementPtrOperation::Base(step));
    if (offset) {
      base_ = object_;
      offset_ += *offset;
      isInBounds_ &= (step.annotations.flags & flag::InBounds) != 0;
    }
  }
}

std::optional<int64_t> Address::DistanceFrom(const Address &other) const {
  if (!IsSameValue(*base_, *other.base_))
    return std::nullopt;
  return offset_ - other.offset_;
}

bool Address::IsWithinObject(const Type &accessed) const {
  const auto size = LayoutOf(base_->region()).StoreSize(accessed);
  return size && offset_ >= 0 && SizeOfObject(*base_) >= offset_ + *size;
}

bool Address::IsWithinAlloca(const Type &accessed) const {
  return Is<AllocaOperation>(base_->node()) && IsWithinObject(accessed);
}

bool Address::IsWithinGlobal(const Type &accessed) const {
  return SymbolOf(*base_) && IsWithinObject(accessed);
}

bool Address::IsWithinReadableParameter(const Type &accessed) const {
  if (!IsParameter(*base_))
    return false;
  const auto size = LayoutOf(base_->region()).StoreSize(accessed);
  return size && offset_ >= 0 &&
         offset_ + *size <= ValueAttributes::Of(*base_).DereferenceableBytes();
}

bool IsSameAddress(Output &a, Output &b) {
  return Address(a).DistanceFrom(Address(b)) == 0;
}

bool IsNewObject(const Output &value) {
  const auto *call = As<CallOperation>(value.node());
  return call && call->site().givesNewObject && &value == CallOperation::Value(*value.node());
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
