#include "jlm/llvm/builder/Checks.hpp"
#include "tools/python/bindings/Objects.hpp"
#include "tools/python/bindings/Parts.hpp"

#include <fmt/core.h>

namespace jlm::python {
namespace {

using namespace jlm::llvm;

using IntegerObject = Instance<"IntegerType", TypePtr>;
using FloatObject = Instance<"FloatType", TypePtr>;
using PointerObject = Instance<"PointerType", TypePtr>;
using ArrayObject = Instance<"ArrayType", TypePtr>;
using VectorObject = Instance<"VectorType", TypePtr>;
using StructObject = Instance<"StructType", TypePtr>;

/// Types are walked as trees, and recursively.
constexpr size_t MaxPartsOfType = 4096;

template <class T>
const T &TypeAs(const TypePtr &type) {
  return static_cast<const T &>(*type);
}

std::vector<TypeObject> ObjectsFor(const Types &types) {
  std::vector<TypeObject> objects;
  objects.reserve(types.size());
  for (const TypePtr &type : types)
    objects.push_back(ObjectFor(*type));
  return objects;
}

Types ValueTypes(const std::vector<TypeObject> &objects) {
  Types types;
  std::ranges::transform(objects, std::back_inserter(types), ValueType);
  return types;
}

TypePtr NewType(const TypePtr &type) {
  Types parts{type};
  for (size_t i = 0; i < parts.size(); ++i) {
    ::llvm::append_range(parts, PartsOf(*parts[i]));
    if (parts.size() > MaxPartsOfType)
      throw Error(fmt::format("a type may have only {} parts", MaxPartsOfType));
  }
  return Checked(type).shared();
}

void BindScalars(py::module_ &module) {
  Class<IntegerObject>(module, "An integer. It has no sign: operations say how they read the bits.",
                       TypeObject::pythonClass)
      .Constructor(
          [](uint32_t bits) -> IntegerObject { return NewType(IntegerType::Create(bits)); },
          "bits"_a)
      .Property(
          "bits", [](const IntegerObject &self) { return TypeAs<IntegerType>(self).bits(); },
          "Its width.");
  Class<FloatObject>(module, "A floating-point number, such as `jlm.f64`.", TypeObject::pythonClass)
      .Property(
          "bits", [](const FloatObject &self) { return TypeAs<FloatType>(self).bits(); },
          "Its width.");
  Class<PointerObject>(module, "An address, whatever it points to. `jlm.ptr` is the usual one.",
                       TypeObject::pythonClass)
      .Property(
          "address_space",
          [](const PointerObject &self) { return TypeAs<PointerType>(self).address_space(); },
          "0, unless the target has several.");

  for (const uint32_t bits : {1, 8, 16, 32, 64, 128})
    module.attr(fmt::format("i{}", bits).c_str()) = ObjectFor(*IntegerType::Create(bits));
  for (const FloatFormat format : {FloatFormat::Half, FloatFormat::Float, FloatFormat::Double}) {
    const auto type = FloatType::Create(format);
    module.attr(fmt::format("f{}", type->bits()).c_str()) = ObjectFor(*type);
  }
  module.attr("ptr") = ObjectFor(*PointerTypeIn(0));
}

void BindComposites(py::module_ &module) {
  Class<ArrayObject>(module, "A fixed number of elements of one type.", TypeObject::pythonClass)
      .Constructor(
          [](const TypeObject &element, uint32_t length) -> ArrayObject {
            return NewType(ArrayType::Create(ValueType(element), length));
          },
          "element"_a, "length"_a)
      .Property(
          "element", [](const ArrayObject &self) { return ObjectFor(ElementType(*self, 0)); },
          "The type of each element.")
      .Property(
          "length", [](const ArrayObject &self) { return TypeAs<ArrayType>(self).length(); },
          "The number of elements.");
  Class<VectorObject>(module, "Numbers or addresses that are operated on together.",
                      TypeObject::pythonClass)
      .Constructor(
          [](const TypeObject &element, uint16_t length) -> VectorObject {
            return NewType(VectorType::Create(ValueType(element), length));
          },
          "element"_a, "length"_a)
      .Property(
          "element", [](const VectorObject &self) { return ObjectFor(LaneTypeOf(*self)); },
          "The type of each lane.")
      .Property(
          "length", [](const VectorObject &self) { return TypeAs<VectorType>(self).length(); },
          "The number of lanes.");
  Class<StructObject>(module, "Fields of any types.", TypeObject::pythonClass)
      .Constructor(
          [](const std::vector<TypeObject> &fields, bool isPacked) -> StructObject {
            return NewType(StructType::Create(ValueTypes(fields), isPacked));
          },
          "fields"_a, "is_packed"_a = false)
      .Property(
          "fields",
          [](const StructObject &self) { return ObjectsFor(TypeAs<StructType>(self).fields()); },
          "Their types.")
      .Property(
          "is_packed", [](const StructObject &self) { return TypeAs<StructType>(self).IsPacked(); },
          "Whether it has no padding.")
      .Property(
          "name", [](const StructObject &self) -> Text { return TypeAs<StructType>(self).name(); },
          "Empty if it has none.");
  Class<FunctionTypeObject>(module, "The signature of a function, without the states.",
                            TypeObject::pythonClass)
      .Constructor(
          [](const std::optional<TypeObject> &result, const std::vector<TypeObject> &parameters,
             bool isVariadic) -> FunctionTypeObject {
            return NewType(FunctionType::Create(result ? ValueType(*result) : nullptr,
                                                ValueTypes(parameters), isVariadic));
          },
          "result"_a, "parameters"_a = py::tuple(), "is_variadic"_a = false)
      .Property(
          "result",
          [](const FunctionTypeObject &self) {
            const TypePtr &result = TypeAs<FunctionType>(self).result();
            return result ? std::optional(ObjectFor(*result)) : std::nullopt;
          },
          "None for `void`.")
      .Property(
          "parameters",
          [](const FunctionTypeObject &self) {
            return ObjectsFor(TypeAs<FunctionType>(self).parameters());
          },
          "Their types.")
      .Property(
          "is_variadic",
          [](const FunctionTypeObject &self) { return TypeAs<FunctionType>(self).IsVariadic(); },
          "Whether it takes further arguments.");
}

} // namespace

TypeObject ObjectFor(const Type &type) {
  return {type.shared(), Is<IntegerType>(type)    ? IntegerObject::pythonClass
                         : Is<PointerType>(type)  ? PointerObject::pythonClass
                         : Is<FloatType>(type)    ? FloatObject::pythonClass
                         : Is<ArrayType>(type)    ? ArrayObject::pythonClass
                         : Is<VectorType>(type)   ? VectorObject::pythonClass
                         : Is<StructType>(type)   ? StructObject::pythonClass
                         : Is<FunctionType>(type) ? FunctionTypeObject::pythonClass
                                                  : TypeObject::pythonClass};
}

const TypePtr &ValueType(const TypePtr &type) {
  if (ObjectFor(*type).exactClass == TypeObject::pythonClass || Is<FunctionType>(*type))
    throw Error("expected a number, a pointer or an aggregate, but got " + type->debug_string());
  return type;
}

void BindTypes(py::module_ &module) {
  Class<TypeObject>(module, "What an edge carries. It prints as in LLVM, or as `mem` or `io`.")
      .Hashable([](const TypeObject &self) { return rvsdg::HashOf(self->debug_string()); })
      .Method("__repr__", [](const TypeObject &self) -> Text { return self->debug_string(); })
      .Property(
          "is_state", [](const TypeObject &self) { return self->IsState(); },
          "Whether its edges only order effects.");
  BindScalars(module);
  BindComposites(module);
}

} // namespace jlm::python
