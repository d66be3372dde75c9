#include "tools/check/solver/World.hpp"

#include "jlm/llvm/ir/Initializer.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

namespace jlm::solver {
namespace {

constexpr uint32_t ObjectBits = 8;

void AppendScalarTypes(const Type &type, std::vector<const Type *> &types) {
  const auto *vector = As<VectorType>(type);
  const auto *array = As<ArrayType>(type);
  if (const auto *structure = As<StructType>(type)) {
    for (const TypePtr &field : structure->fields())
      AppendScalarTypes(*field, types);
  } else if (array ? array->length() <= MaxScalars : vector && !vector->IsScalable()) {
    for (uint64_t i = array ? array->length() : vector->length(); i > 0; --i)
      AppendScalarTypes(ElementType(type, 0), types);
  } else if (Is<IntegerType>(type) || Is<FloatType>(type) || Is<rvsdg::ControlType>(type) ||
             &type == PointerTypeIn(0).get()) {
    types.push_back(&type);
  } else if (!type.IsState()) {
    throw Unsupported("the type " + type.debug_string());
  }
  if (types.size() > MaxScalars)
    throw Unsupported("a value of more than " + std::to_string(MaxScalars) + " numbers");
}

} // namespace

Scalar Pick(const Truth &isFirst, const Scalar &first, const Scalar &second) {
  Scalar picked{first.type, Pick(isFirst, first.bits, second.bits),
                Pick(isFirst, first.isPoison, second.isPoison),
                Pick(isFirst, first.object, second.object)};
  if (first.number || second.number)
    picked.number = Pick(isFirst, first.AsNumber(), second.AsNumber());
  return picked;
}

std::vector<const Type *> ScalarTypesOf(const Type &type) {
  std::vector<const Type *> types;
  AppendScalarTypes(type, types);
  return types;
}

Truth Refines(const Scalar &source, const Scalar &target) {
  const Truth isSame = source.number || target.number ? source.AsNumber().IsSame(target.AsNumber())
                                                      : source.bits == target.bits;
  const Truth keepsObject = source.object.isZero() || source.object == target.object;
  return source.isPoison || (!target.isPoison && isSame && keepsObject);
}

Truth Refines(z3::context &context, const Scalars &source, const Scalars &target) {
  Truth all(context, true);
  for (size_t i = 0; i < source.size(); ++i)
    all = all && Refines(source[i], target.at(i));
  return all;
}

uint32_t World::WidthOf(const Type &scalar) const {
  return Is<rvsdg::ControlType>(scalar) ? 32 : layout_.BitSize(scalar).value();
}

Bits World::Variable(const std::string &name, uint32_t width) const {
  return Bits(context_.bv_const(name.c_str(), width));
}

Bits World::Apply(const std::string &name, std::span<const Bits> arguments, uint32_t width) const {
  z3::sort_vector domain(context_);
  z3::expr_vector values(context_);
  for (const Bits &argument : arguments) {
    domain.push_back((*argument).get_sort());
    values.push_back(*argument);
  }
  return Bits(context_.function(name.c_str(), domain, context_.bv_sort(width))(values));
}

Scalar World::Plain(const Type &type, const Bits &bits) const {
  return {&type, bits, Truth(context_, false), Bits(context_.bv_val(0, ObjectBits))};
}

const Scalars &World::AddInput(const std::string &name, const Type &type, bool mayBePoison) {
  Scalars value;
  for (const Type *scalar : ScalarTypesOf(type)) {
    // The name is only for people, so equal problems give equal formulas.
    const std::string id = std::to_string(inputs_.size()) + "." + std::to_string(value.size());
    Scalar &lane = value.emplace_back(Plain(*scalar, Variable("input" + id, WidthOf(*scalar))));
    lane.isPoison = mayBePoison && Truth(context_.bool_const(("poison" + id).c_str()));
    if (!Is<PointerType>(*scalar))
      continue;
    AddObject(lane.object = Variable("object" + id, ObjectBits));
    // It is still any address, and the base cancels out of each test of bounds.
    lane.bits = BaseOf(lane.object) + lane.bits;
  }
  return inputs_.emplace_back(name, std::move(value)).value;
}

Bits World::BaseOf(const Bits &object) const {
  return Apply("base", {&object, 1}, layout_.PointerBits(0));
}

Bits World::SizeOf(const Bits &object) const {
  return Apply("size", {&object, 1}, layout_.PointerBits(0));
}

Scalar World::NewObject(const std::string &name, const Type &pointer, uint64_t number,
                        uint64_t alignment) {
  if (number % FirstLocal == FirstLocal - 1)
    throw Unsupported("more than " + std::to_string(FirstLocal - 2) + " objects");
  ScalarTypesOf(pointer);
  const Bits object(context_.bv_val(number, ObjectBits));
  Scalar address{&pointer, BaseOf(object), Truth(context_, false), object};
  Assume((address.bits & address.bits.Constant(alignment - 1)).isZero());
  AddObject(object);
  usesBounds_ = true;
  return addresses_.emplace(name, address).first->second;
}

Scalar World::AddressOf(const Symbol &symbol) {
  const std::string name = "@" + symbol.name;
  if (const auto known = addresses_.find(name); known != addresses_.end())
    return known->second;
  const Type &pointer = *PointerTypeIn(symbol.addressSpace);
  // It can only be called.
  if (symbol.info && symbol.info->Has(trait::Intrinsic))
    return Plain(pointer, Bits(context_.bv_val(0, WidthOf(pointer))));
  if (symbol.kind != Symbol::Kind::Variable || symbol.mayBeNull) {
    Scalar address = AddInput(name, pointer, /*mayBePoison=*/false)[0];
    Assume(symbol.mayBeNull || !address.bits.isZero());
    return addresses_.emplace(name, address).first->second;
  }

  Scalar address = NewObject(name, pointer, ++numGlobals_, symbol.alignment);
  objects_.back().isConstant = symbol.isConstant;
  Assume(IsConstant(address.object) == Truth(context_, symbol.isConstant));
  if (const auto size = layout_.Stride(*symbol.valueType);
      size && symbol.definition && !symbol.isInterposable)
    Assume(SizeOf(address.object) == address.bits.Constant(*size));
  if (symbol.isConstant && symbol.definition && !symbol.isInterposable)
    AssumeContents(symbol, address);
  return address;
}

void World::AssumeContents(const Symbol &constant, const Scalar &address) {
  const uint64_t size = layout_.StoreSize(*constant.valueType).value_or(0);
  hasUnknownConstants_ |= size > MaxScalars;
  for (uint64_t i = 0; i < std::min(size, MaxScalars); ++i) {
    const auto known = InitialByteOf(constant, i);
    hasUnknownConstants_ |= !known;
    if (!known)
      continue;
    const Scalar byte = InitialByte(address.object, address.bits + i);
    Assume(byte.bits == byte.bits.Constant(*known) && !byte.isPoison);
  }
}

Scalar World::AddressOfLocal(const std::string &name, const Type &pointer, uint64_t size,
                             uint64_t alignment) {
  if (const auto known = addresses_.find(name); known != addresses_.end())
    return known->second;
  Scalar address = NewObject(name, pointer, FirstLocal + numLocals_++, alignment);
  Assume(SizeOf(address.object) == address.bits.Constant(size));
  return address;
}

Truth World::IsLocal(const Bits &object) const {
  return Truth((*object.isNegative()).simplify());
}

Truth World::IsConstant(const Bits &object) const {
  return !IsLocal(object) && Apply("constant", {&object, 1}, 1).isAllOnes();
}

Truth World::IsWithin(const Bits &object, const Bits &address, uint64_t size) {
  usesBounds_ = true;
  const Bits offset = address - BaseOf(object);
  // An object is smaller than half of all addresses, so the sum cannot wrap.
  return !offset.isNegative() && (offset + size).ule(SizeOf(object));
}

Scalar World::InitialByte(const Bits &object, const Bits &address) {
  const std::array place{object, address};
  Scalar byte = Plain(*IntegerType::Create(8), Apply("memory", place, 8));
  byte.isPoison = Apply("poisoned", place, 1).isAllOnes();
  byte.object = Apply("pointee", place, ObjectBits - 1).zext(ObjectBits);
  return byte;
}

Truth World::Assumptions() const {
  Truth all = assumed_;
  if (const Bits none(context_.bv_val(0, ObjectBits)); usesBounds_)
    all = all && BaseOf(none).isZero() && SizeOf(none).isZero();
  for (size_t i = 0; usesBounds_ && i < objects_.size(); ++i) {
    const Bits &object = objects_[i].number;
    const Bits base = BaseOf(object);
    const Bits end = base + SizeOf(object);
    all = all &&
          (object.isZero() || (!base.isZero() && base.ule(end) && !SizeOf(object).isNegative()));
    for (size_t j = 0; exposesAddresses_ && j < i; ++j) {
      const Bits &other = objects_[j].number;
      const Truth areApart = end.ule(BaseOf(other)) || (BaseOf(other) + SizeOf(other)).ule(base);
      all = all &&
            ((objects_[i].isConstant && objects_[j].isConstant) || (object == other || areApart));
    }
  }
  return all;
}

} // namespace jlm::solver
