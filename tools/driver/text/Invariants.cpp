#include "tools/driver/text/Invariants.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "llvm-frontend/LlvmSource.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "tools/driver/text/Format.hpp"

namespace jlm::driver::text {
namespace {

using rvsdg::Error;

bool MayBePartOfConstant(const Node *node) {
  return Is<SimpleNode>(node) &&
         (As<SimpleNode>(node)->operation().IsConstant() || Is<ConstantAggregateOperation>(node) ||
          Is<GetElementPtrOperation>(node));
}

/// An aggregate is checked at its own line.
bool IsConstant(Output &value) {
  const Node *node = TraceOrigin(value).node();
  while (Is<GetElementPtrOperation>(node) &&
         std::ranges::all_of(GetElementPtrOperation::Indices(*node), [](const Input &index) {
           return ConstantOperationOf(TraceOrigin(index.origin())) != nullptr;
         }))
    node = TraceOrigin(node->operand(0)).node();
  const auto *foreign = As<ForeignValueOperation>(node);
  return MayBePartOfConstant(node) && !Is<GetElementPtrOperation>(node) &&
         (!foreign || isa<ir::Constant>(static_cast<const ir::Value *>(foreign->value())));
}

bool HandlesExceptions(const Node &node) {
  const CallOperation *call = CallMadeBy(node.operation());
  return (call && call->landing_pad()) || Is<ResumeOperation>(&node);
}

void CheckHasPersonality(const Node &node) {
  const ir::Function *function = frontend::FunctionOf(*FunctionAround(node.region()));
  if (!function || !function->hasPersonalityFn())
    throw Error("for this, the function needs a personality; define it with one in LLVM's part of "
                "the text");
}

} // namespace

void CheckPlace(const Node &node) {
  const Node *owner = node.region().owner();
  const bool isOutside = !owner || Is<rvsdg::PhiNode>(owner);
  if (Is<rvsdg::DefinitionNode>(&node) != isOutside || (owner && Is<rvsdg::PhiNode>(&node)))
    throw Error(isOutside ? "only lambdas, deltas and phis of those stand outside all functions"
                          : "a definition cannot stand inside another");
  if (Is<rvsdg::DeltaNode>(owner) && !MayBePartOfConstant(&node))
    throw Error("a delta holds only constants, aggregates and geps");
  if (Is<AllocaOperation>(&node) && !Is<rvsdg::LambdaNode>(owner))
    throw Error("an alloca stands in the region of its lambda; elsewhere, use a dynamic alloca");
  if (const auto *gamma = As<rvsdg::GammaNode>(&node))
    CheckSelector(gamma->predicate().type(), gamma->selector());
  else if (const auto *theta = As<rvsdg::ThetaNode>(&node))
    CheckSelector(theta->predicate().type(), theta->selector());
}

bool DependsOnContext(const Node &node) {
  const auto *address = As<GetElementPtrOperation>(&node);
  return ((address && !(address->IsByteOffset() && Is<IntegerType>(*address->argument(1)))) ||
          Is<AllocaOperation>(&node) || Is<LifetimeOperation>(&node) ||
          Is<ConstantAggregateOperation>(&node) || Is<rvsdg::DeltaNode>(&node) ||
          HandlesExceptions(node));
}

void CheckInContext(Node &node) {
  if (!DependsOnContext(node))
    return;
  const Outputs operands = node.Operands();
  if (const auto *address = As<GetElementPtrOperation>(&node))
    CheckIndices(address->element_type(), std::span(operands).subspan(1));
  if (Is<AllocaOperation>(&node) && !IntegerValueOf(*operands[0]))
    throw Error("an alloca needs a constant number of elements; use a dynamic alloca");
  if (Is<LifetimeOperation>(&node)) {
    const Node *object = TraceThroughBarriers(*operands[0]).node();
    if (!Is<AllocaOperation>(object) && !Is<rvsdg::PoisonOperation>(object))
      throw Error("a lifetime marker needs the address of an alloca");
  }
  if (Is<ConstantAggregateOperation>(&node) &&
      !std::ranges::all_of(operands, [](Output *part) { return IsConstant(*part); }))
    throw Error("an aggregate is made of constants; use insertvalue for other values");
  if (const auto *delta = As<rvsdg::DeltaNode>(&node);
      delta && !IsConstant(delta->body().result(0).origin()))
    throw Error("the initial value must be a constant");
  if (HandlesExceptions(node))
    CheckHasPersonality(node);
}

} // namespace jlm::driver::text
