#include "jlm/llvm/ir/operators/Intrinsics.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"

namespace jlm::llvm {
namespace {

SimpleNode &CallIntrinsic(Module &module, const std::string &name, const TypePtr &result,
                          Outputs operands, const Effects &effects, CurrentStates &states) {
  Region &region = states.io->region();
  const auto type = FunctionType::Create(result, TypesOf(operands));
  Output &callee = CreateValue(region, SymbolOperation(module.DeclareFunction(name, type)));
  operands.insert(operands.begin(),
                  effects.isObservable ? &callee : &IOBarrierOperation::Create(callee, *states.io));
  const CallOperation operation({type, effects}, TypesOf(operands));
  if (effects.isObservable)
    operands.push_back(states.io);
  operands.push_back(states.memory);

  SimpleNode &call = SimpleNode::Create(region, operation, operands);
  states.memory = &call.output(call.noutputs() - 1);
  if (effects.isObservable)
    states.io = &call.output(call.noutputs() - 2);
  return call;
}

} // namespace

bool CallsIntrinsic(const Node *node, std::string_view prefix) {
  constexpr std::string_view Family = "llvm.";
  const Symbol *callee = As<CallOperation>(node) ? CallOperation::DirectCallee(*node) : nullptr;
  return callee && callee->name.starts_with(Family) &&
         std::string_view(callee->name).substr(Family.size()).starts_with(prefix);
}

bool IsBlockIntrinsic(const Node *node) {
  return CallsIntrinsic(node, "mem") &&
         (CallsIntrinsic(node, "memcpy.p") || CallsIntrinsic(node, "memmove.p") ||
          CallsIntrinsic(node, "memset.p0"));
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

std::string IntrinsicSuffix(const Type &type) {
  const auto *vector = As<VectorType>(type);
  const std::string prefix = vector ? ".v" + std::to_string(vector->length()) : ".";
  const Type &lane = vector ? vector->element() : type;
  if (const auto *floating = As<FloatType>(lane))
    return prefix + (floating->format() == FloatFormat::BFloat ? "bf" : "f") +
           std::to_string(floating->bits());
  const auto *pointer = As<PointerType>(lane);
  return prefix + (pointer ? "p" + std::to_string(pointer->address_space()) : lane.debug_string());
}

Output &CreatePureIntrinsic(Module &module, const std::string &name, Outputs operands,
                            const Type *result) {
  Region &region = operands.at(0)->region();
  const auto type =
      FunctionType::Create((result ? *result : operands[0]->type()).shared(), TypesOf(operands));
  operands.insert(operands.begin(),
                  &CreateValue(region, SymbolOperation(module.DeclareFunction(name, type))));
  const Effects none{
      .readsMemory = false, .writesMemory = false, .mayUnwind = false, .isObservable = false};
  return SimpleNode::Create(region, CallOperation({type, none}, TypesOf(operands)), operands)
      .output(0);
}

Output &CreateIntrinsic(const std::string &stem, Outputs operands) {
  const Output &first = *operands.at(0);
  return CreatePureIntrinsic(ModuleOf(first.region()),
                             "llvm." + stem + IntrinsicSuffix(first.type()), std::move(operands));
}

Output *RadicandOf(const Node &node) {
  if (LibraryRoleOf(&node) != LibraryRole::Math ||
      As<CallOperation>(&node)->site().effects.isObservable ||
      !CallOperation::DirectCallee(node)->name.starts_with("sqrt"))
    return nullptr;
  const auto arguments = CallOperation::Arguments(node);
  Output &number = arguments[0].origin();
  const uint32_t bits = As<FloatType>(number.type())->bits();
  const bool fits = arguments.size() == 1 && &number.type() == &node.output(0).type() &&
                    (bits == 32 || bits == 64);
  return fits ? &number : nullptr;
}

SimpleNode &CreateBlockWrite(Module &module, Output &target, Output &source, Output &length,
                             CurrentStates &states) {
  const std::string name =
      Is<PointerType>(source.type())
          ? "memcpy" + IntrinsicSuffix(target.type()) + IntrinsicSuffix(source.type())
          : "memset" + IntrinsicSuffix(target.type());
  Output &isVolatile = IntegerConstantOperation::Create(target.region(), BoolType(), 0);
  return CallIntrinsic(
      module, "llvm." + name + ".i64", nullptr, {&target, &source, &length, &isVolatile},
      {.mayUnwind = false, .isObservable = false, .staysWithinArguments = true}, states);
}

Output &CreateStackSave(Module &module, CurrentStates &states) {
  const TypePtr pointer = PointerTypeIn(module.layout().StackAddressSpace());
  return CallIntrinsic(module, "llvm.stacksave" + IntrinsicSuffix(*pointer), pointer, {},
                       {.mayUnwind = false}, states)
      .output(0);
}

void CreateStackRestore(Module &module, Output &saved, CurrentStates &states) {
  CallIntrinsic(module, "llvm.stackrestore" + IntrinsicSuffix(saved.type()), nullptr, {&saved},
                {.mayUnwind = false}, states);
}

} // namespace jlm::llvm
