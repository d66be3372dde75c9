#include "llvm-frontend/InliningTargets.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Target/TargetMachine.h>

namespace jlm::frontend {
namespace {

constexpr std::array InstructionSet{"target-cpu", "target-features"};

/// Clang gives nearly every function these, and their values choose no mode.
bool IsNeutral(const ir::Attribute &attribute) {
  return !attribute.isStringAttribute() ||
         ir::is_contained({"frame-pointer", "min-legal-vector-width", "no-trapping-math",
                           "stack-protector-buffer-size", "target-cpu", "target-features",
                           "tune-cpu"},
                          attribute.getKindAsString());
}

bool HaveOneInstructionSet(const ir::Function &a, const ir::Function &b) {
  return ir::all_of(InstructionSet, [&](const char *kind) {
    return a.getFnAttribute(kind) == b.getFnAttribute(kind);
  });
}

bool HoldsVector(const Type &type) {
  if (const auto *structure = As<StructType>(type))
    return ir::any_of(structure->fields(),
                      [](const TypePtr &field) { return HoldsVector(*field); });
  return Is<ArrayType>(type) ? HoldsVector(ElementType(type, 0)) : Is<VectorType>(type);
}

/// Targets search the callee's body for calls that would mean something else in the caller. The
/// body is a graph by now, so the stand-in gets one call of each such kind that the graph has.
/// Says whether one passes vectors, in whatever registers the instruction set has.
bool ImitateCalls(const Symbol &callee, ir::Function &standIn) {
  bool namesInstructions = false;
  bool passesVectors = false;
  ForEachNode(callee.definition->body(), [&](Node &node) {
    if (!Is<CallOperation>(&node))
      return;
    const auto *foreign =
        As<ForeignValueOperation>(TraceThroughBarriers(CallOperation::Callee(node)).node());
    const auto holdsVector = [](const auto &port) { return HoldsVector(port.type()); };
    if (CallsIntrinsic(&node) || (foreign && foreign->symbols().empty()))
      namesInstructions = true;
    else if (std::ranges::any_of(node.inputs(), holdsVector) ||
             std::ranges::any_of(node.outputs(), holdsVector))
      passesVectors = true;
  });

  ir::IRBuilder<> builder(ir::BasicBlock::Create(standIn.getContext(), "", &standIn));
  if (namesInstructions)
    builder.CreateCall(ir::InlineAsm::get(ir::FunctionType::get(builder.getVoidTy(), false), "", "",
                                          /*hasSideEffects=*/true));
  if (passesVectors)
    builder.CreateCall(
        ir::FunctionType::get(ir::FixedVectorType::get(builder.getDoubleTy(), 8), false),
        ir::PoisonValue::get(builder.getPtrTy()));
  builder.CreateRetVoid();
  return passesVectors;
}

} // namespace

ir::AttrBuilder CommonInstructionSet(const ir::Module &module) {
  const auto namesOne = [](const ir::Function &function) {
    return ir::any_of(InstructionSet,
                      [&](const char *kind) { return function.hasFnAttribute(kind); });
  };
  const auto naming = ir::make_filter_range(module, namesOne);
  ir::AttrBuilder common(module.getContext());
  const auto agrees = [&](const ir::Function &f) {
    return HaveOneInstructionSet(f, *naming.begin());
  };
  for (const char *kind : InstructionSet) {
    if (!naming.empty() && naming.begin()->hasFnAttribute(kind) && ir::all_of(naming, agrees))
      common.addAttribute(naming.begin()->getFnAttribute(kind));
  }
  return common;
}

bool RunInTheSameMode(const ir::Function &caller, const ir::Function &callee) {
  return HaveOneInstructionSet(caller, callee) &&
         ir::all_of(caller.getAttributes().getFnAttrs(), IsNeutral) &&
         ir::all_of(callee.getAttributes().getFnAttrs(), IsNeutral);
}

bool TargetAllowsInlining(LlvmTargets &targets, const ir::Function &caller,
                          const ir::Function &original, const Symbol &callee, bool isRequired) {
  if (!targets.machine())
    return isRequired || HaveOneInstructionSet(caller, original);
  ir::Function &standIn = *ir::Function::Create(
      original.getFunctionType(), ir::GlobalValue::ExternalLinkage, "", targets.scratch());
  const ir::scope_exit erase([&] { standIn.eraseFromParent(); });
  standIn.setAttributes(original.getAttributes());
  if (const bool passesVectors = ImitateCalls(callee, standIn); isRequired && !passesVectors) {
    for (const char *kind : InstructionSet) {
      standIn.removeFnAttr(kind);
      if (caller.hasFnAttribute(kind))
        standIn.addFnAttr(caller.getFnAttribute(kind));
    }
  }
  return targets.machine()->getTargetTransformInfo(standIn).areInlineCompatible(&caller, &standIn);
}

} // namespace jlm::frontend
