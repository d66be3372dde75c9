#include "jlm/llvm/builder/CodeBuilder.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/builder/Parts.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/Access.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"

#include <fmt/core.h>

namespace jlm::llvm {
namespace {

using rvsdg::Error;

Module &ModuleOf(const Region &region) {
  auto *module = dynamic_cast<Module *>(&region.graph());
  if (!module)
    throw Error("builder: expected a region of a Module; for another graph, use rvsdg::Builder");
  return *module;
}

/// The operand on which the operation may trap, if it does not take the I/O state itself.
std::optional<size_t> TrappingOperandOf(const rvsdg::SimpleOperation &operation) {
  if (const auto *binary = As<BinaryOperation>(operation); binary && binary->MayTrap())
    return 1;
  const auto *call = As<CallOperation>(operation);
  if (Is<LoadNonVolatileOperation>(operation) || Is<StoreNonVolatileOperation>(operation) ||
      (call && !call->site().effects.isObservable))
    return 0;
  return std::nullopt;
}

Wires Prepend(Wire first, Wires rest) {
  rest.insert(rest.begin(), first);
  return rest;
}

} // namespace

CodeBuilder::CodeBuilder(Region &region, const Wires &states)
    : Builder(region, states), module_(ModuleOf(region)) {}

Wire CodeBuilder::Integer(const TypePtr &type, int64_t value) {
  return Compute(IntegerConstant(Checked(type), value));
}

Wire CodeBuilder::Float(const TypePtr &type, double value) {
  const auto *floating = As<FloatType>(Checked(type));
  if (!floating)
    throw Error("Float: expected a floating-point type, but got " + type->debug_string());
  APFloat number(value);
  bool isInexact = false;
  number.convert(floating->semantics(), APFloat::rmNearestTiesToEven, &isInexact);
  return Compute(FloatConstantOperation(*floating, number.bitcastToAPInt()));
}

Wire CodeBuilder::AddressOf(Symbol &symbol) {
  CheckIsIn(module_, symbol);
  return Compute(SymbolOperation(symbol));
}

Wire CodeBuilder::String(std::string_view text) {
  return AddressOf(DefineString(module_, text));
}

Wire CodeBuilder::Binary(BinaryKind kind, Wire left, Wire right, Flags flags) {
  SimpleNode &node = Add(BinaryOperation(kind, left.type()), {left, right});
  node.annotations.flags = flags;
  return node.output(0);
}

Wire CodeBuilder::Compare(Relation relation, Wire left, Wire right) {
  return Compute(CompareOperation(relation, left.type()), {left, right});
}

Wire CodeBuilder::Cast(CastKind kind, Wire value, const TypePtr &type) {
  const Type &to = Checked(type);
  return &value.type() == &to ? value : Compute(CastOperation(kind, value.type(), to), {value});
}

Wire CodeBuilder::Select(Wire condition, Wire ifTrue, Wire ifFalse) {
  return Compute(SelectOperation(condition.type(), ifTrue.type()), {condition, ifTrue, ifFalse});
}

Wire CodeBuilder::Aggregate(const TypePtr &type, const Wires &elements) {
  const Type &whole = Checked(type);
  if (NumElementsOf(whole) != elements.size())
    throw Error(fmt::format("Aggregate: {} has {} elements, but {} were given",
                            whole.debug_string(), NumElementsOf(whole), elements.size()));
  Wire aggregate = Compute(rvsdg::PoisonOperation(whole));
  for (uint32_t i = 0; i < elements.size(); ++i)
    aggregate = Compute(InsertValueOperation(whole, {i}), {aggregate, elements[i]});
  return aggregate;
}

Wire CodeBuilder::Element(Wire aggregate, uint32_t index) {
  if (index >= NumElementsOf(aggregate.type()))
    throw Error(
        fmt::format("Element: {} has no element {}", aggregate.type().debug_string(), index));
  return Compute(ExtractValueOperation(aggregate.type(), {index}), {aggregate});
}

Wire CodeBuilder::View(Wire value, const TypePtr &type) {
  const Type &to = Checked(type);
  return &value.type() == &to ? value : Compute(ViewOperation(value.type(), to), {value});
}

Wire CodeBuilder::ElementAddress(const TypePtr &type, Wire base, const Wires &indices) {
  AddressSpaceOf(base.type());
  Outputs operands{&Use(base)};
  for (const Wire index : indices)
    operands.push_back(&Use(index));
  CheckIndices(Checked(type), std::span(operands).subspan(1));
  return GetElementPtrOperation::Create(Checked(type), operands);
}

Wire CodeBuilder::Load(const TypePtr &type, Wire address) {
  const size_t alignment = module_.layout().AlignmentOf(Checked(type));
  return Compute(LoadNonVolatileOperation(type, 1, alignment, AddressSpaceOf(address.type())),
                 {address});
}

void CodeBuilder::Store(Wire address, Wire value) {
  Add(StoreNonVolatileOperation(value.type().shared(), 1,
                                module_.layout().AlignmentOf(value.type()),
                                AddressSpaceOf(address.type())),
      {address, value});
}

std::optional<Wire> CodeBuilder::Call(Symbol &function, const Wires &arguments) {
  const Wires operands = Prepend(AddressOf(function), arguments);
  const SimpleNode &call = Add(CallOperation({SignatureOf(function)}, TypesOf(operands)), operands);
  Output *result = CallOperation::Value(call);
  return result ? std::optional<Wire>(*result) : std::nullopt;
}

void CodeBuilder::Prepare(const rvsdg::SimpleOperation &operation, Outputs &operands) {
  CheckOperation(operation);
  const std::optional<size_t> index = TrappingOperandOf(operation);
  if (!index || *index >= operands.size() || IsSafeAnywhere(*operands[*index]))
    return;
  if (const std::optional<Local> io = State(*IOStateType::Create()))
    operands[*index] = &IOBarrierOperation::Create(*operands[*index], Use(*io));
}

void CodeBuilder::CheckCondition(const Type &type) const {
  CheckIsCondition(type);
}

void CodeBuilder::EndIteration() {
  if (!loopsEnd_ && State(*IOStateType::Create()))
    Add(MayNotEndOperation());
}

} // namespace jlm::llvm
