#include "jlm/llvm/ir/operators/Intrinsics.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Access.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"

namespace jlm::llvm {
namespace {

/// How the type appears in the name of an overloaded intrinsic, such as ".v4f32".
std::string SuffixFor(const Type &type) {
  const auto *vector = As<VectorType>(type);
  const std::string prefix = vector ? ".v" + std::to_string(vector->length()) : ".";
  const Type &lane = vector ? vector->element() : type;
  if (const auto *floating = As<FloatType>(lane))
    return prefix + (floating->format() == FloatFormat::BFloat ? "bf" : "f") +
           std::to_string(floating->bits());
  const auto *pointer = As<PointerType>(lane);
  return prefix + (pointer ? "p" + std::to_string(pointer->address_space()) : lane.debug_string());
}

SimpleNode &CallBuiltin(Symbol &function, Outputs operands, CurrentStates &states) {
  Region &region = states.io->region();
  const Effects effects = function.info->effects();
  Output &callee = CreateValue(region, SymbolOperation(function));
  operands.insert(operands.begin(),
                  effects.isObservable ? &callee : &IOBarrierOperation::Create(callee, *states.io));
  CallSite site{std::static_pointer_cast<const FunctionType>(function.valueType), effects};
  site.mayBeBuiltin = !function.info->Has(trait::Intrinsic);
  const CallOperation operation(site, TypesOf(operands));
  if (effects.isObservable)
    operands.push_back(states.io);
  operands.push_back(states.memory);

  SimpleNode &call = SimpleNode::Create(region, operation, operands);
  states.memory = &call.output(call.noutputs() - 1);
  if (effects.isObservable)
    states.io = &call.output(call.noutputs() - 2);
  return call;
}

SimpleNode &CallIntrinsic(Module &module, Builtin intrinsic, const TypePtr &result,
                          const Outputs &operands, CurrentStates &states) {
  return CallBuiltin(DeclareIntrinsic(module, InfoOf(intrinsic), result, TypesOf(operands)),
                     operands, states);
}

} // namespace

bool IsBlockIntrinsic(const Node *node) {
  const Builtin called = As<CallOperation>(node) ? InfoOf(node).builtin : Builtin::None;
  // Passes make the loads and stores for a fill in the first address space.
  return called == Builtin::MemCopy || called == Builtin::MemMove ||
         (called == Builtin::MemSet && AddressSpaceOf(node->operand(1).type()) == 0);
}

std::optional<BlockWrite> BlockWrite::Of(const Node *node) {
  if (!IsBlockIntrinsic(node))
    return std::nullopt;
  const auto arguments = CallOperation::Arguments(*node);
  const APInt *size = IntegerValueOf(arguments[2].origin());
  if (!size || As<CallOperation>(node)->site().effects.isObservable)
    return std::nullopt;
  return BlockWrite{arguments[0], arguments[1], size->getLimitedValue()};
}

Symbol &DeclareIntrinsic(Module &module, const OperationInfo &intrinsic, const TypePtr &result,
                         const Types &operands) {
  std::string name(intrinsic.name);
  for (const char which : intrinsic.types)
    name += SuffixFor(which == 'r' ? *result : *operands.at(which - '0'));
  return module.DeclareFunction(name, FunctionType::Create(result, operands));
}

Output &CreateIntrinsic(const OperationInfo &intrinsic, Outputs operands, const Type *result) {
  Region &region = operands.at(0)->region();
  const auto type =
      FunctionType::Create((result ? *result : operands[0]->type()).shared(), TypesOf(operands));
  Symbol &callee =
      DeclareIntrinsic(ModuleOf(region), intrinsic, type->result(), type->parameters());
  operands.insert(operands.begin(), &CreateValue(region, SymbolOperation(callee)));
  const CallOperation call({type, intrinsic.effects()}, TypesOf(operands));
  return SimpleNode::Create(region, call, operands).output(0);
}

Builtin ExtremumKeeping(Relation order) {
  using enum Builtin;
  const bool isLess = (OutcomesOf(order) & outcome::Less) != 0;
  if (IsOnFloats(order))
    return isLess ? MinNum : MaxNum;
  return IsSigned(order) ? (isLess ? SMin : SMax) : (isLess ? UMin : UMax);
}

Output *RadicandOf(const Node &node) {
  if (!Calls(&node, Builtin::LibSqrt) || As<CallOperation>(&node)->site().effects.isObservable)
    return nullptr;
  const auto arguments = CallOperation::Arguments(node);
  Output &number = arguments[0].origin();
  const uint32_t bits = As<FloatType>(number.type())->bits();
  const bool fits = &number.type() == &node.output(0).type() && (bits == 32 || bits == 64);
  return fits ? &number : nullptr;
}

SimpleNode &CreateBlockWrite(Module &module, Output &target, Output &source, Output &length,
                             CurrentStates &states) {
  Output &isVolatile = IntegerConstantOperation::Create(target.region(), BoolType(), 0);
  return CallIntrinsic(module, Is<PointerType>(source.type()) ? Builtin::MemCopy : Builtin::MemSet,
                       nullptr, {&target, &source, &length, &isVolatile}, states);
}

SimpleNode &CreateBlockMove(Module &module, Output &target, Output &source, Output &length,
                            CurrentStates &states) {
  Output &isVolatile = IntegerConstantOperation::Create(target.region(), BoolType(), 0);
  return CallIntrinsic(module, Builtin::MemMove, nullptr, {&target, &source, &length, &isVolatile},
                       states);
}

Symbol *DeclareStringLength(Module &module) {
  const TypePtr type = FunctionType::Create(IntegerType::Create(module.layout().IndexBits(0)),
                                            {PointerType::Create()});
  Symbol &function = module.DeclareFunction("strlen", type);
  return function.info && *function.valueType == *type && function.callingConvention == 0
             ? &function
             : nullptr;
}

SimpleNode &CreateStringLength(Symbol &strlen, Output &text, CurrentStates &states) {
  return CallBuiltin(strlen, {&text}, states);
}

Output &CreateStackSave(Module &module, CurrentStates &states) {
  const TypePtr pointer = PointerTypeIn(module.layout().StackAddressSpace());
  return CallIntrinsic(module, Builtin::StackSave, pointer, {}, states).output(0);
}

void CreateStackRestore(Module &module, Output &saved, CurrentStates &states) {
  CallIntrinsic(module, Builtin::StackRestore, nullptr, {&saved}, states);
}

} // namespace jlm::llvm
