#include "jlm/llvm/builder/CodeBuilder.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Error.hpp"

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

} // namespace

CodeBuilder::CodeBuilder(Region &region, const Wires &states)
    : Builder(region, states), Instructions(ModuleOf(region)) {}

std::optional<Wire> CodeBuilder::Emit(const rvsdg::SimpleOperation &operation,
                                      const Wires &operands, Flags flags) {
  SimpleNode &node = Add(operation, operands);
  node.annotations.flags = flags;
  return node.output(0).type().IsState() ? std::nullopt : std::optional<Wire>(node.output(0));
}

void CodeBuilder::Prepare(const rvsdg::SimpleOperation &operation, Outputs &operands) {
  CheckOperation(module(), operation);
  if (const auto *address = As<GetElementPtrOperation>(operation); address && !operands.empty())
    CheckIndices(address->element_type(), std::span(operands).subspan(1));
  const std::optional<size_t> index = TrappingOperandOf(operation);
  if (!index || *index >= operands.size() || IsSafeAnywhere(*operands[*index]))
    return;
  if (const std::optional<Local> io = State(*IOStateType::Create()))
    operands[*index] = &IOBarrierOperation::Create(*operands[*index], Use(*io));
}

void CodeBuilder::CheckCondition(const Type &type) const {
  CheckIsCondition(type);
}

rvsdg::Selector CodeBuilder::FittedTo(const Type &predicate,
                                      const rvsdg::Selector &selector) const {
  return CheckedCases(predicate, selector);
}

void CodeBuilder::EndIteration() {
  if (!loopsEnd_ && State(*IOStateType::Create()))
    Add(MayNotEndOperation());
}

} // namespace jlm::llvm
