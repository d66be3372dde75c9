#include "jlm/llvm/ir/DataLayout.hpp"

#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/ThreadCache.hpp"

#include <llvm/Support/MathExtras.h>

namespace jlm::llvm {

DataLayout::DataLayout() : tableId_(rvsdg::NewTableId()) {}

std::optional<uint64_t> DataLayout::BitSize(const Type &type) const {
  if (const auto *integer = As<IntegerType>(type))
    return integer->bits();
  if (const auto *pointer = As<PointerType>(type))
    return PointerBits(pointer->address_space());
  if (const auto *floating = As<FloatType>(type))
    return floating->bits();
  const auto *vector = As<VectorType>(type);
  const auto elementBits = vector ? BitSize(vector->element()) : std::nullopt;
  if (!elementBits || vector->IsScalable())
    return std::nullopt;
  return *elementBits * vector->length();
}

std::optional<uint64_t> DataLayout::Stride(const Type &type) const {
  const TypeLayout &layout = LayoutOf(type);
  if (!layout.storeSize)
    return std::nullopt;
  return ::llvm::alignTo(*layout.storeSize, layout.alignment);
}

uint64_t DataLayout::PrimitiveAlignment(const Type & /*type*/, uint64_t storeSize) const {
  return ::llvm::PowerOf2Ceil(storeSize);
}

const DataLayout::TypeLayout &DataLayout::LayoutOf(const Type &type) const {
  static thread_local rvsdg::ThreadCache<const Type *, const TypeLayout *> recent;
  return *recent.Get(tableId_, &type, rvsdg::HashOf(&type), [&] {
    std::unique_lock lock(mutex_);
    if (const auto known = layouts_.find(&type); known != layouts_.end())
      return &known->second;
    lock.unlock();
    TypeLayout layout = Compute(type);
    lock.lock();
    return &layouts_.emplace(&type, std::move(layout)).first->second;
  });
}

DataLayout::TypeLayout DataLayout::Compute(const Type &type) const {
  if (const auto bits = BitSize(type)) {
    const uint64_t size = ::llvm::divideCeil(*bits, 8);
    return {size, PrimitiveAlignment(type, size)};
  }
  if (const auto *structure = As<StructType>(type))
    return ComputeStruct(*structure);
  if (Is<CustomType>(type))
    return LayoutOf(Represented(type));
  const auto *array = As<ArrayType>(type);
  const auto stride = array ? Stride(array->element()) : std::nullopt;
  if (!stride)
    return {};
  return {*stride * array->length(), LayoutOf(array->element()).alignment};
}

DataLayout::TypeLayout DataLayout::ComputeStruct(const StructType &type) const {
  TypeLayout layout;
  uint64_t end = 0;
  for (const TypePtr &field : type.fields()) {
    const auto stride = Stride(*field);
    if (!stride)
      return {};
    const uint64_t alignment = type.IsPacked() ? 1 : LayoutOf(*field).alignment;
    layout.alignment = std::max(layout.alignment, alignment);
    layout.fieldOffsets.push_back(::llvm::alignTo(end, alignment));
    end = layout.fieldOffsets.back() + *stride;
  }
  layout.storeSize = ::llvm::alignTo(end, layout.alignment);
  if (!type.IsPacked())
    layout.alignment = std::max(layout.alignment, MinimumStructAlignment());
  return layout;
}

const DataLayout &LayoutOf(const Region &region) {
  if (const auto *module = As<Module>(region.graph()))
    return module->layout();
  static thread_local const DataLayout defaultLayout;
  return defaultLayout;
}

} // namespace jlm::llvm
