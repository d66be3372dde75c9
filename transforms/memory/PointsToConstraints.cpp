#include "transforms/memory/PointsToConstraints.hpp"

#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/UsersPastBarriers.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

bool IsPointer(const Output &value) {
  return Is<PointerType>(value.type());
}

/// Whether the node's result points into whatever its first operand does.
bool KeepsObject(Node *node) {
  return (Is<GetElementPtrOperation>(node) || Is<IOBarrierOperation>(node)) &&
         IsPointer(node->output(0));
}

bool IsFollowed(const Symbol *callee, const CallSite &site) {
  return callee && callee->lambda() && callee->isExact && callee->valueType == site.type &&
         !site.type->IsVariadic() && site.bundles.empty() && !callee->traits.needsOwnFrame;
}

/// Whether such a call is sure to hand its pointers to no function of the module, which would know
/// nothing of where they point.
bool StaysOutOfModule(const OperationInfo &info) {
  return info.otherMemory != OtherMemory::Any || info.Has(trait::Allocates) ||
         info.Has(trait::Deallocates);
}

} // namespace

PointsToConstraints::PointsToConstraints(Module &module, PointsToSolver &solver)
    : module_(module), solver_(solver), outside_(solver.AddVariable()),
      signatures_(module.symbols().size()), isOpen_(module.symbols().size()),
      uses_(module.symbols().size()) {
  solver.MarkUnknown(outside_);
  solver.MarkLeaks(outside_);
  for (const Symbol &symbol : module.symbols())
    AddSymbol(symbol);
  for (const Symbol &symbol : module.symbols()) {
    if (symbol.isRemoved)
      continue;
    for (const Symbol *reference : symbol.references)
      Escape(*reference);
    if (!symbol.isLocal || !symbol.definition || symbol.isInterposable)
      Escape(symbol);
    if (symbol.lambda())
      AddFunction(symbol);
    else if (symbol.definition)
      AddVariableDefinition(symbol);
  }
}

PointsToConstraints::Variable PointsToConstraints::NewObject() {
  return objects_.emplace_back(solver_.AddVariable());
}

void PointsToConstraints::AddSymbol(const Symbol &symbol) {
  const Variable object = NewObject();
  const Variable pointer = solver_.AddVariable();
  solver_.AddAddress(pointer, object);
  symbols_.emplace_back(object, pointer);
  if (symbol.kind == Symbol::Kind::Function)
    solver_.MarkEscaped(object);
  if (const rvsdg::LambdaNode *lambda = symbol.lambda()) {
    Signature &signature = signatures_[symbol.index];
    signature.result = solver_.AddVariable();
    std::generate_n(std::back_inserter(signature.parameters), lambda->NumParameters(),
                    [&] { return solver_.AddVariable(); });
  }
}

void PointsToConstraints::Escape(const Symbol &symbol) {
  solver_.MarkEscaped(symbols_[symbol.index].first);
  if (!symbol.lambda() || isOpen_[symbol.index])
    return;
  isOpen_[symbol.index] = true;
  solver_.MarkLeaks(signatures_[symbol.index].result);
  for (const Variable parameter : signatures_[symbol.index].parameters)
    solver_.MarkUnknown(parameter);
}

/// Initializers seldom hold the only pointer to anything that matters, so what they name escapes.
void PointsToConstraints::AddVariableDefinition(const Symbol &variable) {
  for (const Symbol *reference : module_.ReferencesOf(variable))
    Escape(*reference);
  solver_.MarkUnknown(symbols_[variable.index].first);
}

void PointsToConstraints::AddFunction(const Symbol &function) {
  const Region &body = function.definition->body();
  const Signature &signature = signatures_[function.index];
  variables_ = {};
  for (size_t i = 0; i < signature.parameters.size(); ++i)
    variables_[body.argument(i)] = signature.parameters[i];
  ForEachNode(body, [&](Node &node) { AddNode(node, uses_[function.index]); });
  if (Output &result = body.result(0).origin(); IsPointer(result))
    solver_.AddCopy(signature.result, VariableOf(result));
}

PointsToConstraints::Variable PointsToConstraints::VariableOf(Output &value) {
  ::llvm::SmallVector<const Output *> chain;
  Output *origin = &TraceOrigin(value);
  for (; !variables_.Get(*origin) && KeepsObject(origin->node());
       origin = &TraceOrigin(origin->node()->operand(0)))
    chain.push_back(origin);
  if (!variables_.Get(*origin)) {
    const Symbol *symbol = SymbolOf(*origin);
    variables_[*origin] = symbol ? symbols_[symbol->index].second : solver_.AddVariable();
  }
  const Variable variable = variables_.Get(*origin).value();
  for (const Output *link : chain)
    variables_[*link] = variable;
  return variable;
}

void PointsToConstraints::Connect(Output &to, Output &from) {
  if (IsPointer(to))
    solver_.AddCopy(VariableOf(to), VariableOf(from));
}

void PointsToConstraints::AddNode(Node &node, std::vector<Use> &uses) {
  if (const CallOperation *call = CallMadeBy(node.operation());
      call && call->landing_pad() && IsPointer(CallOperation::Exception(node)))
    solver_.MarkUnknown(VariableOf(CallOperation::Exception(node)));

  if (const auto *gamma = As<rvsdg::GammaNode>(&node)) {
    for (const Region &arm : gamma->arms()) {
      for (const Input &result : arm.results())
        Connect(gamma->output(result.index()), result.origin());
    }
  } else if (const auto *theta = As<rvsdg::ThetaNode>(&node)) {
    for (size_t i = 0; i < theta->NumLoopValues(); ++i) {
      const rvsdg::LoopValue value = theta->loop_value(i);
      Connect(value.pre, value.input.origin());
      Connect(value.pre, value.post.origin());
      Connect(value.output, value.post.origin());
    }
  } else if (const auto *address = As<SymbolOperation>(&node)) {
    if (address->symbol().lambda() && !IsOnlyCalled(node.output(0)))
      Escape(address->symbol());
  } else if (Is<AllocaOperation>(&node)) {
    solver_.AddAddress(VariableOf(AllocaOperation::Address(node)), NewObject());
  } else if (IsPlainAccess(&node)) {
    AddAccess(node, uses);
  } else if (Is<CallOperation>(&node)) {
    AddCall(node, uses);
  } else if (CallMadeBy(node.operation())) {
    AddFootprint(node, uses);
  } else if (Is<SelectOperation>(&node)) {
    Connect(node.output(0), SelectOperation::IfTrue(node));
    Connect(node.output(0), SelectOperation::IfFalse(node));
  } else if (!KeepsObject(&node) && !Is<CompareOperation>(&node) &&
             !Is<rvsdg::PoisonOperation>(&node) && !Is<UndefOperation>(&node)) {
    AddOpaque(node);
    const bool onlyOrders =
        ArrangesStates(&node) || Is<MayNotEndOperation>(&node) || EndsTheRun(&node);
    if (NumMemoryStateInputs(node) > 0 && !onlyOrders)
      uses.push_back({.node = &node, .callsOutside = true});
  }
}

void PointsToConstraints::AddAccess(Node &node, std::vector<Use> &uses) {
  const Variable address = VariableOf(node.operand(0));
  if (Is<LoadNonVolatileOperation>(&node)) {
    Output &value = LoadOperation::LoadedValueOutput(node);
    solver_.AddLoad(IsPointer(value) ? VariableOf(value) : outside_, address);
    uses.push_back({.node = &node, .read = address});
    return;
  }
  if (Is<StoreNonVolatileOperation>(&node)) {
    Output &value = StoreOperation::StoredValueInput(node).origin();
    solver_.AddStore(address, IsPointer(value) ? VariableOf(value) : outside_);
  }
  uses.push_back({.node = &node, .written = address});
}

void PointsToConstraints::AddCall(Node &node, std::vector<Use> &uses) {
  const CallSite &site = As<CallOperation>(&node)->site();
  const Symbol *callee = CallOperation::DirectCallee(node);
  const auto arguments = CallOperation::Arguments(node);
  Output *result = CallOperation::Value(node);

  if (IsFollowed(callee, site)) {
    const Signature &signature = signatures_[callee->index];
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (IsPointer(arguments[i].origin()))
        solver_.AddCopy(signature.parameters[i], VariableOf(arguments[i].origin()));
    }
    if (result && IsPointer(*result))
      solver_.AddCopy(VariableOf(*result), signature.result);
    for (const ByValueParameter &copied : ByValueParametersOf(module_, *callee))
      solver_.MarkLeaks(signature.parameters[copied.index]);
    uses.push_back({.node = &node, .callee = callee, .callsOutside = HasByValueParameter(*callee)});
  } else if (!site.effects.isPinned && StaysOutOfModule(InfoOf(&node))) {
    AddFootprint(node, uses);
  } else {
    if (callee)
      Escape(*callee);
    AddOpaque(node);
    if (site.effects.states().numMemoryStates > 0)
      uses.push_back({.node = &node, .callsOutside = true});
  }
}

void PointsToConstraints::Join(std::optional<Variable> &all, Variable one) {
  if (!all) {
    all = one;
    return;
  }
  const Variable both = solver_.AddVariable();
  solver_.AddCopy(both, *all);
  solver_.AddCopy(both, one);
  all = both;
}

void PointsToConstraints::AddFootprint(Node &node, std::vector<Use> &uses) {
  const OperationInfo &info = InfoOf(&node);
  const Footprint footprint = Footprint::Of(node);
  Output *result = CallOperation::Value(node);
  result = result && IsPointer(*result) ? result : nullptr;
  if (result && info.Has(trait::Allocates))
    solver_.AddAddress(VariableOf(*result), NewObject());
  else if (result && !info.Has(trait::Library))
    solver_.MarkUnknown(VariableOf(*result));

  // Bytes that are taken as numbers may hide pointers. The C library only compares and counts.
  const Variable bytes = info.Has(trait::Copies) ? solver_.AddVariable() : outside_;
  const bool passesBytesOn = info.Has(trait::Copies) || !info.Has(trait::Library);
  Use touched{.node = &node,
              .callsOutside = footprint.readsOther || footprint.writesOther == OtherMemory::Any};
  for (const Footprint::Part &part : footprint.parts) {
    const Variable pointer = VariableOf(part.pointer->origin());
    if (part.uses & use::Reads)
      Join(touched.read, pointer);
    if ((part.uses & use::Reads) && passesBytesOn)
      solver_.AddLoad(bytes, pointer);
    if (part.uses & (use::Writes | use::Frees))
      Join(touched.written, pointer);
    if (part.uses & use::Writes)
      solver_.AddStore(pointer, bytes);
    if ((part.uses & use::Returns) && result)
      solver_.AddCopy(VariableOf(*result), pointer);
    if (part.uses & use::Captures)
      solver_.MarkLeaks(pointer);
  }
  if (footprint.writesOther != OtherMemory::None)
    Join(touched.written, outside_);
  if (NumMemoryStateInputs(node) > 0)
    uses.push_back(touched);
}

void PointsToConstraints::AddOpaque(const Node &node) {
  for (const Symbol *symbol : SymbolsNamedBy(node.operation()))
    Escape(*symbol);
  for (const Input &input : node.inputs()) {
    if (IsPointer(input.origin()))
      solver_.MarkLeaks(VariableOf(input.origin()));
  }
  for (Output &output : node.outputs()) {
    if (IsPointer(output))
      solver_.MarkUnknown(VariableOf(output));
  }
}

} // namespace jlm::transforms
