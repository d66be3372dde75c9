#include "jlm/llvm/ir/operators/GetElementPtr.hpp"

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"

namespace jlm::llvm {
namespace {

/// The bits of an offset that are well inside even an index of 16 bits.
constexpr uint32_t SafeForAnyIndex = 10;

const Type &ByteType() {
  static const Type &type = *IntegerType::Create(8);
  return type;
}

TypePtr ResultType(const Types &operands) {
  const auto vector = std::ranges::find_if(operands, [](auto &t) { return Is<VectorType>(*t); });
  if (vector == operands.begin() || vector == operands.end())
    return operands.at(0);
  return WithShapeOf(**vector, *operands[0]);
}

uint32_t IndexBitsOf(const Output &address) {
  return LayoutOf(address.region()).IndexBits(As<PointerType>(address.type())->address_space());
}

} // namespace

GetElementPtrOperation::GetElementPtrOperation(const Type &elementType, const Types &operands)
    : Declared(operands, {ResultType(operands)}), elementType_(Intern(elementType.shared())) {}

Output &GetElementPtrOperation::Create(const Type &elementType, const Outputs &operands,
                                       Flags flags) {
  SimpleNode &node = SimpleNode::Create(
      operands.at(0)->region(), GetElementPtrOperation(elementType, TypesOf(operands)), operands);
  node.annotations.flags = flags;
  return node.output(0);
}

Output &GetElementPtrOperation::CreateOffset(Output &base, int64_t offset, Flags flags) {
  if (offset == 0)
    return base;
  const Type &indexType = *IntegerType::Create(IndexBitsOf(base));
  Output &index = IntegerConstantOperation::Create(base.region(), indexType, offset);
  return Create(ByteType(), {&base, &index}, flags);
}

bool GetElementPtrOperation::IsByteOffset() const {
  return elementType_.get() == &ByteType() && narguments() == 2;
}

std::optional<uint64_t> GetElementPtrOperation::StrideOfIndex(const Input &index) {
  const Node &node = *index.node();
  const Type *type = &As<GetElementPtrOperation>(&node)->element_type();
  for (size_t i = 2; i <= index.index(); ++i) {
    const APInt *field =
        Is<StructType>(*type) && i < index.index() ? IntegerValueOf(node.operand(i)) : nullptr;
    if (!field && !Is<ArrayType>(*type))
      return std::nullopt;
    type = &ElementType(*type, field ? field->getZExtValue() : 0);
  }
  return LayoutOf(node.region()).Stride(*type);
}

std::optional<int64_t> GetElementPtrOperation::ConstantOffset(const Node &node) {
  // Nearly all have this form, once they are normalized.
  if (As<GetElementPtrOperation>(&node)->IsByteOffset()) {
    const APInt *bytes = IntegerValueOf(node.operand(1));
    if (bytes && bytes->isSignedIntN(SafeForAnyIndex) && Is<PointerType>(node.output(0).type()))
      return bytes->getSExtValue();
  }
  const auto isConstant = [](const Input &index) { return IntegerValueOf(index.origin()); };
  if (!Is<PointerType>(node.output(0).type()) || !std::ranges::all_of(Indices(node), isConstant))
    return std::nullopt;
  const DataLayout &layout = LayoutOf(node.region());
  // Well inside the index width, so that sums of a few offsets do not wrap.
  const uint32_t safeBits = std::min(IndexBitsOf(node.output(0)), 38U) - 6;
  const Type *type = &As<GetElementPtrOperation>(&node)->element_type();
  int64_t offset = 0;
  for (const Input &input : Indices(node)) {
    const APInt &value = *IntegerValueOf(input.origin());
    if (!value.isSignedIntN(safeBits))
      return std::nullopt;
    const int64_t index = value.getSExtValue();
    const bool stepsInside = input.index() > 1;
    const auto *structure = stepsInside ? As<StructType>(*type) : nullptr;
    if (stepsInside && Is<VectorType>(*type))
      return std::nullopt;
    if (stepsInside)
      type = &ElementType(*type, index);
    const auto stride = layout.Stride(structure ? *structure : *type);
    if (!stride || !::llvm::isUIntN(safeBits - 1, *stride))
      return std::nullopt;
    offset += structure ? static_cast<int64_t>(layout.FieldOffsets(*structure)[index])
                        : index * static_cast<int64_t>(*stride);
    if (!::llvm::isIntN(safeBits, offset))
      return std::nullopt;
  }
  return offset;
}

} // namespace jlm::llvm
