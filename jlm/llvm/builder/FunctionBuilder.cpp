#include "jlm/llvm/builder/FunctionBuilder.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/builder/Parts.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "rvsdg/Error.hpp"

#include <fmt/core.h>

namespace jlm::llvm {
namespace {

using rvsdg::Error;

rvsdg::LambdaNode &Define(Module &module, Symbol &function) {
  CheckIsIn(module, function);
  SignatureOf(function);
  if (function.definition)
    throw Error(function.name + " already has a body; give the new function another name");
  // An imported declaration is discardable, and says nothing yet about a definition.
  function.isDiscardable = function.isLocal;
  function.isExact = !function.isInterposable;
  return module.DefineFunction(function);
}

Symbol &FunctionNamed(Module &module, const std::string &name, const TypePtr &type) {
  Symbol &function = module.DeclareFunction(name, type);
  if (function.valueType != type)
    throw Error(fmt::format("{} is already declared as {}; give the new function that type, or "
                            "another name",
                            name, function.valueType->debug_string()));
  return function;
}

} // namespace

FunctionBuilder::FunctionBuilder(Module &module, Symbol &function)
    : FunctionBuilder(function, Define(module, function)) {}

FunctionBuilder::FunctionBuilder(Module &module, const std::string &name, const TypePtr &result,
                                 const Types &parameters)
    : FunctionBuilder(module,
                      FunctionNamed(module, name, FunctionType::Create(result, parameters))) {}

FunctionBuilder::FunctionBuilder(Symbol &function, rvsdg::LambdaNode &lambda)
    : CodeBuilder(lambda.body(), {EntryIOState(lambda), EntryMemoryState(lambda)}),
      symbol_(function), lambda_(lambda) {}

Wire FunctionBuilder::parameter(size_t index) const {
  CheckParameter(symbol_, index);
  return lambda_.body().argument(index);
}

Wire FunctionBuilder::Alloca(const TypePtr &type, std::string_view name) {
  Region &body = lambda_.body();
  if (body.nresults() > 0)
    throw Error(symbol_.name + " is already finished; add all code before Return");
  CheckHasSize(module(), type);
  const DataLayout &layout = module().layout();
  Output &one = IntegerConstantOperation::Create(body, APInt(32, 1));
  const StackObject object{type, layout.AlignmentOf(*Intern(type)), layout.StackAddressSpace()};
  SimpleNode &alloca = SimpleNode::Create(body, AllocaOperation(object, one.type()), {&one});
  allocaStates_.push_back(&AllocaOperation::State(alloca));
  if (!name.empty())
    AllocaOperation::Address(alloca).SetName(name);
  return AllocaOperation::Address(alloca);
}

rvsdg::LambdaNode &FunctionBuilder::Return(const Wires &results) {
  CheckResults(symbol_, TypesOf(results));
  Builder::Return(results);
  if (allocaStates_.empty())
    return lambda_;
  // Every access then descends from the states of all allocas.
  Output &entry = EntryMemoryState(lambda_);
  allocaStates_.push_back(&entry);
  Output &merged = *MemoryStateMergeOperation::Create(allocaStates_);
  for (Input &user : entry.users()) {
    if (user.node() != merged.node())
      user.SetOrigin(merged);
  }
  return lambda_;
}

} // namespace jlm::llvm
