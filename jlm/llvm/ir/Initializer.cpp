#include "jlm/llvm/ir/Initializer.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm {
namespace {

/// A position within a constant that is not an aggregate node.
struct Leaf {
  Output *value;
  uint64_t offset;
};

/// Null as the value if the position is in padding, or in a vector whose elements are not bytes.
Leaf FindLeaf(Output &whole, uint64_t offset, const DataLayout &layout) {
  Leaf leaf{&whole, offset};
  while (Is<ConstantAggregateOperation>(leaf.value->node())) {
    const Type &type = leaf.value->type();
    size_t index = 0;
    if (const auto *structure = As<StructType>(type)) {
      const std::vector<uint64_t> &offsets = layout.FieldOffsets(*structure);
      index = std::ranges::upper_bound(offsets, leaf.offset) - offsets.begin() - 1;
      leaf.offset -= offsets[index];
    } else {
      const Type &element = ElementType(type, 0);
      const uint64_t stride = layout.Stride(element).value_or(0);
      if (Is<VectorType>(type) && layout.BitSize(element) != stride * 8)
        return {nullptr, 0};
      index = leaf.offset / stride;
      leaf.offset %= stride;
    }
    leaf.value = &leaf.value->node()->operand(index);
    if (leaf.offset >= layout.StoreSize(leaf.value->type()))
      return {nullptr, 0};
  }
  return leaf;
}

std::optional<uint8_t> ByteOf(const APInt &bits, uint64_t offset, const DataLayout &layout) {
  if (bits.getBitWidth() % 8 != 0)
    return std::nullopt;
  const uint64_t position = layout.IsBigEndian() ? (bits.getBitWidth() / 8) - 1 - offset : offset;
  return bits.extractBitsAsZExtValue(8, position * 8);
}

std::optional<uint8_t> ByteAt(Output &whole, uint64_t offset, const DataLayout &layout) {
  const Leaf leaf = FindLeaf(whole, offset, layout);
  Node *node = leaf.value ? leaf.value->node() : nullptr;
  if (Is<ZeroOperation>(node))
    return 0;
  if (const auto *integer = As<IntegerConstantOperation>(node))
    return ByteOf(integer->value(), leaf.offset, layout);
  if (const auto *floating = As<FloatConstantOperation>(node);
      floating && floating->bits().getBitWidth() <= 64)
    return ByteOf(floating->bits(), leaf.offset, layout);
  if (const auto *data = As<DataOperation>(node)) {
    const uint64_t size = data->ElementBits() / 8;
    return ByteOf(data->BitsOfElement(leaf.offset / size), leaf.offset % size, layout);
  }
  return std::nullopt;
}

Output *ReadAddress(const Leaf &leaf, const Type &type, Region &region) {
  if (leaf.offset != 0 || &leaf.value->type() != &type)
    return nullptr;
  const Address address(*leaf.value);
  if (!ConstantOperationOf(address.base()))
    return nullptr;
  Output &base = CreateValue(region, *ConstantOperationOf(address.base()));
  return &GetElementPtrOperation::CreateOffset(base, address.offset());
}

Output *ReadNumber(Output &whole, uint64_t offset, const Type &type, Region &region) {
  const DataLayout &layout = LayoutOf(region);
  const uint64_t bits = layout.BitSize(type).value_or(1);
  if (bits % 8 != 0 || (Is<FloatType>(type) && bits > 64))
    return nullptr;
  APInt value(bits, 0);
  for (uint64_t i = 0; i < bits / 8; ++i) {
    const auto byte = ByteAt(whole, offset + i, layout);
    if (!byte)
      return nullptr;
    value.insertBits(*byte, layout.IsBigEndian() ? bits - (8 * (i + 1)) : 8 * i, 8);
  }
  return Is<IntegerType>(type) ? &CreateValue(region, IntegerConstantOperation(type, value))
                               : &CreateValue(region, FloatConstantOperation(type, value));
}

} // namespace

Output *ReadInitializer(const Symbol &variable, int64_t offset, const Type &type, Region &region) {
  const DataLayout &layout = LayoutOf(region);
  // That is how flang loads a character.
  if (const auto *array = As<ArrayType>(type);
      array && array->length() == 1 && Is<IntegerType>(array->element())) {
    Output *element = ReadInitializer(variable, offset, array->element(), region);
    return element ? &CreateValue(region, ConstantAggregateOperation(type), {element}) : nullptr;
  }
  const auto size = layout.StoreSize(type);
  if (!Is<rvsdg::DeltaNode>(variable.definition) || !layout.BitSize(type) || !size || offset < 0)
    return nullptr;
  Output &whole = variable.definition->body().result(0).origin();
  if (layout.StoreSize(whole.type()) < offset + *size)
    return nullptr;

  const Leaf leaf = FindLeaf(whole, offset, layout);
  if (!leaf.value)
    return nullptr;
  const bool isWithinLeaf = layout.StoreSize(leaf.value->type()) >= leaf.offset + *size;
  if (isWithinLeaf && Is<ZeroOperation>(leaf.value->node()))
    return &ZeroOperation::Create(region, type);
  if (isWithinLeaf && Is<UndefOperation>(leaf.value->node()))
    return &CreateValue(region, UndefOperation(type));
  if (Is<PointerType>(type))
    return ReadAddress(leaf, type, region);
  return Is<VectorType>(type) ? nullptr : ReadNumber(whole, offset, type, region);
}

std::optional<uint8_t> InitialByteOf(const Symbol &variable, uint64_t offset) {
  const Region &body = variable.definition->body();
  Output &whole = body.result(0).origin();
  return LayoutOf(body).StoreSize(whole.type()) > offset ? ByteAt(whole, offset, LayoutOf(body))
                                                         : std::nullopt;
}

void ReplaceInitializer(Symbol &variable, Output &value) {
  Region &body = variable.definition->body();
  body.result(0).Disconnect();
  body.result(0).SetOrigin(value);
  variable.valueType = value.type().shared();
  for (Node *node : BottomUp(body)) {
    if (!node->HasUsers())
      body.Remove(*node);
  }
}

} // namespace jlm::llvm
