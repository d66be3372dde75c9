#include "jlm/llvm/builder/Instructions.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/builder/Parts.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/ThreeAddressCode.hpp"
#include "jlm/llvm/ir/operators/Access.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"

#include <fmt/core.h>

namespace jlm::llvm {
namespace {

using rvsdg::Error;

const Type &TypeOf(Wire value) {
  return value.type();
}

const Type &TypeOf(const Variable *variable) {
  return CheckedTypeOf(variable, "builder");
}

template <class Operand>
Types TypesOfAll(const std::vector<Operand> &operands) {
  Types types;
  types.reserve(operands.size());
  for (const Operand operand : operands)
    types.push_back(TypeOf(operand).shared());
  return types;
}

Wire Present(std::optional<Wire> value) {
  return value.value();
}

const Variable *Present(const Variable *variable) {
  return variable;
}

} // namespace

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Integer(const TypePtr &type, int64_t value) {
  const auto *integer = As<IntegerType>(Checked(type));
  if (!integer)
    throw Error("Integer: expected an integer type, but got " + type->debug_string());
  return ResultOf(IntegerConstantOperation(
      *integer, APInt(64, value, /*isSigned=*/true).sextOrTrunc(integer->bits())));
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Float(const TypePtr &type, double value) {
  const auto *floating = As<FloatType>(Checked(type));
  if (!floating)
    throw Error("Float: expected a floating-point type, but got " + type->debug_string());
  APFloat number(value);
  bool isInexact = false;
  number.convert(floating->semantics(), APFloat::rmNearestTiesToEven, &isInexact);
  return ResultOf(FloatConstantOperation(*floating, number.bitcastToAPInt()));
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::AddressOf(Symbol &symbol) {
  return ResultOf(SymbolOperation(symbol));
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::String(std::string_view text) {
  return AddressOf(DefineString(module_, text));
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Binary(BinaryKind kind, Operand left, Operand right,
                                                Flags flags) {
  return ResultOf(BinaryOperation(kind, TypeOf(left)), {left, right}, flags);
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Compare(Relation relation, Operand left, Operand right) {
  return ResultOf(CompareOperation(relation, TypeOf(left)), {left, right});
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Cast(CastKind kind, Operand value, const TypePtr &type) {
  const Type &to = Checked(type);
  return &TypeOf(value) == &to ? value : ResultOf(CastOperation(kind, TypeOf(value), to), {value});
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Select(Operand condition, Operand ifTrue,
                                                Operand ifFalse) {
  return ResultOf(SelectOperation(TypeOf(condition), TypeOf(ifTrue)), {condition, ifTrue, ifFalse});
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Aggregate(const TypePtr &type, const Operands &elements) {
  const Type &whole = Checked(type);
  if (NumElementsOf(whole) != elements.size())
    throw Error(fmt::format("Aggregate: {} has {} elements, but {} were given",
                            whole.debug_string(), NumElementsOf(whole), elements.size()));
  Operand aggregate = ResultOf(rvsdg::PoisonOperation(whole));
  for (uint32_t i = 0; i < elements.size(); ++i)
    aggregate = ResultOf(InsertValueOperation(whole, {i}), {aggregate, elements[i]});
  return aggregate;
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Element(Operand aggregate, uint32_t index) {
  const Type &whole = TypeOf(aggregate);
  if (index >= NumElementsOf(whole))
    throw Error(fmt::format("Element: {} has no element {}", whole.debug_string(), index));
  return ResultOf(ExtractValueOperation(whole, {index}), {aggregate});
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::View(Operand value, const TypePtr &type) {
  const Type &to = Checked(type);
  return &TypeOf(value) == &to ? value : ResultOf(ViewOperation(TypeOf(value), to), {value});
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::ElementAddress(const TypePtr &type, Operand base,
                                                        const Operands &indices) {
  AddressSpaceOf(TypeOf(base));
  CheckFitsInMemory(module_, Checked(type));
  Operands operands{base};
  operands.insert(operands.end(), indices.begin(), indices.end());
  return ResultOf(GetElementPtrOperation(Checked(type), TypesOfAll(operands)), operands);
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::Load(const TypePtr &type, Operand address) {
  CheckFitsInMemory(module_, Checked(type));
  const size_t alignment = module_.layout().AlignmentOf(Checked(type));
  return ResultOf(LoadNonVolatileOperation(type, 1, alignment, AddressSpaceOf(TypeOf(address))),
                  {address});
}

template <class Operand, class Optional>
void Instructions<Operand, Optional>::Store(Operand address, Operand value) {
  const Type &type = TypeOf(value);
  CheckFitsInMemory(module_, type);
  Emit(StoreNonVolatileOperation(type.shared(), 1, module_.layout().AlignmentOf(type),
                                 AddressSpaceOf(TypeOf(address))),
       {address, value}, 0);
}

template <class Operand, class Optional>
Optional Instructions<Operand, Optional>::Call(Symbol &function, Operands arguments) {
  arguments.insert(arguments.begin(), AddressOf(function));
  return Emit(CallOperation(SiteFor(module_, function), TypesOfAll(arguments)), arguments, 0);
}

template <class Operand, class Optional>
Operand Instructions<Operand, Optional>::ResultOf(const rvsdg::SimpleOperation &operation,
                                                  const Operands &operands, Flags flags) {
  if (operation.result(0)->IsState())
    throw Error(operation.debug_string() + ": expected to compute a value, but it gives a state");
  return Present(Emit(operation, operands, flags));
}

template class Instructions<Wire, std::optional<Wire>>;
template class Instructions<const Variable *, const Variable *>;

} // namespace jlm::llvm
