// The steps that belong to no pass of ours. `inlining/` has the inliner's, and `loops/` the
// unroller's.

#include "transforms/Steps.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/Labels.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/support/ByValue.hpp"
#include "transforms/support/Duplicator.hpp"
#include "transforms/support/SerializeStates.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

void CheckCopyable(const ThetaNode &loop) {
  if (loop.noutputs() == 0 || !MayBeDuplicated(loop.body()))
    throw rvsdg::Error("expected a loop that has a value or a state, and passes MayBeDuplicated");
}

/// Its states are left for `SerializeStates` to connect.
SimpleNode &CreateCall(const Symbol &caller, const NewCall &call) {
  if (!Is<FunctionType>(*call.callee->valueType))
    throw rvsdg::Error("expected a function to call, but got the variable " + call.callee->name);
  Region &region = call.place->region();
  const rvsdg::InsertBefore position(*call.place);
  const auto open = [&](const TypePtr &state) {
    return &rvsdg::PoisonOperation::Create(region, *state);
  };
  const OperationInfo *info = call.callee->info;
  const bool isKnown = info && (info->Has(trait::Intrinsic) || caller.traits.mayCallLibrary);
  const auto type = std::static_pointer_cast<const FunctionType>(call.callee->valueType);
  CallSite site{.type = type,
                .effects = call.effects.value_or(isKnown ? info->effects() : Effects()),
                .callingConvention = call.callee->callingConvention};
  site.mayBeBuiltin = isKnown;
  const States states = site.effects.states();
  Outputs operands{&CreateValue(region, SymbolOperation(*call.callee))};
  if (!states.hasIO)
    operands[0] = &IOBarrierOperation::Create(*operands[0], *open(IOStateType::Create()));
  for (Output *argument : call.arguments)
    operands.push_back(&RouteTo(region, *argument));
  const CallOperation operation(site, TypesOf(operands));
  for (const TypePtr &state : states.After({}))
    operands.push_back(open(state));
  SimpleNode &node = SimpleNode::Create(region, operation, operands);
  node.annotations.location = call.place->annotations.location;
  return node;
}

} // namespace

bool MayBeDuplicated(const Region &region) {
  return !AnyNode(region, [](Node &node) {
    const auto *call = As<CallOperation>(&node);
    const Symbol *callee = call ? CallOperation::DirectCallee(node) : nullptr;
    return (call && call->site().effects.isPinned) || (callee && callee->name == LabelPlaceName);
  });
}

ThetaNode &CloneLoop(ThetaNode &loop, Region &region) {
  CheckCopyable(loop);
  Duplicator copier(region, loop);
  for (Output *operand : loop.Operands())
    copier.Substitute(*operand, RouteTo(region, *operand));
  copier.CopyNode(loop, region);
  return *As<ThetaNode>(copier[loop.output(0)].node());
}

LoopVersions VersionLoop(ThetaNode &loop, Output &condition) {
  CheckCopyable(loop);
  if (&condition.type() != &BoolType() || &condition.region() != &loop.region())
    throw rvsdg::Error("expected a condition of type i1 in the region of the loop to version");
  const rvsdg::InsertBefore position(loop);
  // The loop might have ended before it branched on poison.
  Output &frozen = Frozen(condition);
  auto &gamma = rvsdg::GammaNode::Create(frozen, rvsdg::Selector::IfElse());
  const auto versionFor = [&](bool holds) -> ThetaNode & {
    Region &arm = gamma.arm(holds ? 0 : 1);
    Output &known = IntegerConstantOperation::Create(arm, BoolType(), holds);
    ThetaNode &copy = CloneLoop(loop, arm);
    for (const Input &input : loop.inputs()) {
      if (&input.origin() == &condition)
        copy.input(input.index()).SetOrigin(known);
    }
    return copy;
  };
  const LoopVersions versions{versionFor(true), versionFor(false)};
  for (size_t i = 0; i < loop.noutputs(); ++i)
    gamma.AddExit(Outputs{&versions.ifTrue.output(i), &versions.ifFalse.output(i)});
  ReplaceByCopy(loop, gamma.Results());
  return versions;
}

Output &AddStackObject(const Symbol &function, const TypePtr &type, size_t alignment) {
  const rvsdg::LambdaNode &lambda = *function.lambda();
  const uint32_t addressSpace = LayoutOf(lambda.body()).StackAddressSpace();
  const SimpleNode &alloca = CreateAlloca({type, alignment, addressSpace}, lambda);
  MergeIntoEntryState(lambda, {&AllocaOperation::State(alloca)});
  return AllocaOperation::Address(alloca);
}

std::vector<SimpleNode *> InsertCalls(const Symbol &function, std::span<const NewCall> calls) {
  std::vector<SimpleNode *> nodes;
  for (const NewCall &call : calls)
    nodes.push_back(&CreateCall(function, call));
  if (!nodes.empty())
    SerializeStates(*function.lambda());
  return nodes;
}

} // namespace jlm::transforms
