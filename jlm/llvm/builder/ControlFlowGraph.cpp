#include "jlm/llvm/builder/ControlFlowGraph.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Error.hpp"

#include <fmt/core.h>

namespace jlm::llvm {

using rvsdg::Error;
using rvsdg::Selector;

BasicBlock::BasicBlock(ControlFlowGraph &graph, std::string name)
    : Instructions(graph.module()), graph_(graph), name_(std::move(name)) {}

ThreeAddressCode &BasicBlock::Append(std::unique_ptr<ThreeAddressCode> code) {
  CheckOpen();
  if (!code)
    throw Error("Append: expected a code, but got a null pointer");
  CheckOperation(module(), code->operation());
  for (const Variable *operand : code->operands())
    CheckIsOwn(operand);
  for (const Variable *result : code->results())
    CheckIsOwn(result);
  return *codes_.emplace_back(std::move(code));
}

const Variable *BasicBlock::Compute(const rvsdg::SimpleOperation &operation, Variables operands) {
  const auto stateOf = [&](const Type &type) {
    return Is<IOStateType>(type) ? graph_.io_state() : graph_.memory_state();
  };
  const size_t numGiven = operands.size();
  for (size_t i = numGiven; i < operation.narguments() && operation.argument(i)->IsState(); ++i)
    operands.push_back(stateOf(*operation.argument(i)));

  // A state result goes to the variable of the operand that it continues.
  Variables results(operation.nresults());
  for (size_t i = 0; i < results.size(); ++i) {
    const size_t fromEnd = results.size() - i;
    if (!operation.result(i)->IsState())
      results[i] = graph_.AddVariable(operation.result(i));
    else if (fromEnd <= operands.size())
      results[i] = operands[operands.size() - fromEnd];
  }
  const Variable *first = results.empty() || operation.result(0)->IsState() ? nullptr : results[0];
  Append(std::make_unique<ThreeAddressCode>(operation, std::move(operands), std::move(results)));
  return first;
}

void BasicBlock::Assign(const Variable *target, const Variable *source) {
  Append(ThreeAddressCode::Assignment(target, source));
}

void BasicBlock::Jump(const BasicBlock &target) {
  End({{&target}});
}

void BasicBlock::Branch(const Variable *condition, const BasicBlock &ifTrue,
                        const BasicBlock &ifFalse) {
  CheckIsCondition(CheckedTypeOf(condition, "Branch"));
  if (&ifTrue == &ifFalse)
    Jump(ifTrue);
  else
    End({{&ifTrue, &ifFalse}, condition, Selector::IfElse()});
}

void BasicBlock::Switch(const Variable *value, const std::vector<Case> &cases,
                        const BasicBlock &otherwise) {
  const auto *type = As<IntegerType>(CheckedTypeOf(value, "Switch"));
  if (!type || !type->IsPredicate())
    throw Error("Switch: expected an integer of up to 64 bits, but got " +
                value->type().debug_string());
  Ending ending{{&otherwise}, value};
  std::unordered_map<const BasicBlock *, uint32_t> arms{{&otherwise, 0}};
  std::vector<Selector::Case> selected;
  for (const auto &[number, target] : cases) {
    if (!target)
      throw Error("Switch: expected a block for each case, but got a null pointer");
    const auto [arm, isNew] = arms.try_emplace(target, arms.size());
    if (isNew)
      ending.successors.push_back(target);
    selected.emplace_back(number, arm->second);
  }
  ending.selector = CheckedCases(*type, Selector(arms.size(), std::move(selected), 0));
  End(std::move(ending));
}

void BasicBlock::Return(const Variable *value) {
  CheckResults(graph_.function(), value ? Types{value->type().shared()} : Types{});
  End({.operand = value, .returns = true});
}

void BasicBlock::Unreachable() {
  Compute(UnreachableOperation());
  End({});
}

const Variable *BasicBlock::Emit(const rvsdg::SimpleOperation &operation, const Variables &operands,
                                 Flags flags) {
  const Variable *result = Compute(operation, operands);
  codes_.back()->flags = flags;
  return result;
}

void BasicBlock::CheckOpen() const {
  if (ending_)
    throw Error(fmt::format("the block '{}' has already ended; go on in a new block", name_));
}

void BasicBlock::CheckIsOwn(const Variable *variable) const {
  if (variable && variable->owner() && variable->owner() != &graph_)
    throw Error(fmt::format("the block '{}' uses the variable '{}' of another function; get one "
                            "from this function's AddVariable",
                            name_, variable->name()));
}

void BasicBlock::End(Ending ending) {
  CheckOpen();
  CheckIsOwn(ending.operand);
  for (const BasicBlock *successor : ending.successors) {
    if (&successor->graph_ != &graph_)
      throw Error(fmt::format("the block '{}' belongs to another function; Call that instead",
                              successor->name_));
  }
  ending_ = std::move(ending);
}

ControlFlowGraph::ControlFlowGraph(Module &module, Symbol &function)
    : module_(module), function_(function), ioState_(AddVariable(IOStateType::Create(), "io")),
      memoryState_(AddVariable(MemoryStateType::Create(), "memory")) {
  CheckIsIn(module, function);
  for (const TypePtr &type : SignatureOf(function)->parameters())
    parameters_.push_back(AddVariable(type));
  AddBlock("entry");
}

BasicBlock &ControlFlowGraph::AddBlock(std::string name) {
  return blocks_.emplace_back(*this,
                              name.empty() ? std::to_string(blocks_.size()) : std::move(name));
}

const Variable *ControlFlowGraph::parameter(size_t index) const {
  CheckParameter(function_, index);
  return parameters_[index];
}

const Variable *ControlFlowGraph::AddVariable(const TypePtr &type, std::string name) {
  return &variables_.emplace_back(type, std::move(name), this);
}

const Variable *ControlFlowGraph::Alloca(const TypePtr &type, std::string name) {
  CheckHasSize(module_, type);
  const TypePtr pointer = PointerTypeIn(module_.layout().StackAddressSpace());
  return allocas_.emplace_back(AddVariable(pointer, std::move(name)), type).first;
}

} // namespace jlm::llvm
