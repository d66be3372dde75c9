#include "llvm-frontend/FunctionContext.hpp"

#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "llvm-frontend/ConstantImporter.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::frontend {
namespace {

/// A phi reads its operand on an edge, which may be in an arm.
bool IsUsedBeyondItsBlock(const ir::Value &value) {
  const auto *instruction = dyn_cast<ir::Instruction>(&value);
  return !instruction || ir::any_of(value.users(), [&](const ir::User *user) {
    return isa<ir::PHINode>(user) ||
           cast<ir::Instruction>(user)->getParent() != instruction->getParent();
  });
}

} // namespace

FunctionContext::FunctionContext(ModuleContext &module, const ir::Function &function)
    : module_(module), lambda_(module.graph().DefineFunction(module.SymbolOf(function))),
      builder_(lambda_.body()), ioState_(builder_.Declare(*IOStateType::Create())),
      memoryState_(builder_.Declare(*MemoryStateType::Create())) {
  values_.reserve(function.getInstructionCount());
  for (const ir::Argument &parameter : function.args())
    Define(parameter, lambda_.body().argument(parameter.getArgNo()));
  builder_.Write(ioState_, EntryIOState(lambda_));
  builder_.Write(memoryState_, EntryMemoryState(lambda_));
}

FunctionContext::Slot &FunctionContext::SlotWithVariable(const ir::Value &value) {
  Slot &slot = values_[&value];
  if (!slot.variable) {
    slot.variable = builder_.Declare(TypeOf(value), Lifetime::WithinIteration);
    slot.numUsesLeft = value.getNumUses();
  }
  return slot;
}

Output &FunctionContext::ValueOf(const ir::Value &value) {
  if (!isa<ir::Instruction, ir::Argument>(value))
    return ImportConstant(module_, builder_, value);
  Slot &slot = values_[&value];
  if (slot.output && !slot.variable)
    return *slot.output;
  const Variable variable = SlotWithVariable(value).variable.value();
  const bool isAtHand = slot.output && &slot.output->region() == &builder_.region();
  Output &output = isAtHand ? *slot.output : builder_.Read(variable);
  if (--slot.numUsesLeft == 0)
    builder_.Retire(variable);
  return output;
}

void FunctionContext::Define(const ir::Value &value, Output &output) {
  values_[&value].output = &output;
  if (value.hasName() && output.name().empty() && !ConstantOperationOf(output))
    output.SetName(value.getName());
  if (IsUsedBeyondItsBlock(value))
    builder_.Write(SlotWithVariable(value).variable.value(), output);
}

Output &FunctionContext::BehindBarrier(Output &value) {
  return IsSafeAnywhere(value) ? value : IOBarrierOperation::Create(value, builder_.Read(ioState_));
}

SimpleNode &FunctionContext::Add(const rvsdg::SimpleOperation &operation, Outputs operands) {
  while (operands.size() < operation.narguments())
    operands.push_back(&builder_.Read(StateVariable(*operation.argument(operands.size()))));
  SimpleNode &node = SimpleNode::Create(builder_.region(), operation, operands);
  for (Output &output : node.outputs()) {
    if (output.type().IsState())
      builder_.Write(StateVariable(output.type()), output);
  }
  return node;
}

} // namespace jlm::frontend
