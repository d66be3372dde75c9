#include "transforms/reorder/Buffers.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

/// So many more elements keep buffers from starting in the same set of a cache.
constexpr uint64_t Padding = 16;
/// No vector then lies in two lines of a cache.
constexpr size_t LineAlignment = 64;

bool MayCallBack(Node &node) {
  return Is<CallOperation>(&node) && !CallsIntrinsic(&node) &&
         InfoOf(&node).otherMemory == OtherMemory::Any;
}

/// An alloca may have a memory state of its own.
bool WritesSharedState(const NestAccess &access) {
  return access.isStore && access.IsAffine() &&
         !Is<AllocaOperation>(Address(*access.base).object().node());
}

} // namespace

BufferHome BufferHomeFor(const Nest &nest) {
  const Region &body = LambdaAround(nest.region())->body();
  const bool hasSplitStates =
      AnyNode(body, [](Node &node) { return Is<MemoryStateSplitOperation>(&node); });
  // Only the memory state keeps the nest apart from whatever else moves the stack pointer.
  if (!hasSplitStates && std::ranges::any_of(nest.accesses(), WritesSharedState))
    return BufferHome::BelowFrame;
  return AnyNode(body, MayCallBack) ? BufferHome::None : BufferHome::Frame;
}

Output &Buffers::Add(const Type &element, Output &count, uint64_t most, Output *&memory) {
  Region &region = memory->region();
  Module &module = ModuleOf(region);
  const APInt *known = IntegerValueOf(count);
  if (home_ == BufferHome::Frame) {
    Region &body = LambdaAround(region)->body();
    {
      const rvsdg::InsertBefore atStart(*body.first_node());
      Output &total = IntegerConstantOperation::Create(
          body, APInt(64, (known ? known->getZExtValue() : most) + Padding));
      inFrame_.push_back(
          AllocaOperation::Create(element.shared(), total, MinBufferAlignment)[0]->node());
    }
    Output &address = RouteTo(region, AllocaOperation::Address(*inFrame_.back()));
    memory = &LifetimeOperation::Create(LifetimeOperation::Event::Start, address, *memory);
    return address;
  }
  CurrentStates states{io_, memory};
  if (!saved_)
    saved_ = &CreateStackSave(module, states);
  Output &padding = IntegerConstantOperation::Create(region, APInt(64, Padding));
  Output &total = BinaryOperation::Create(BinaryKind::Add, count, padding);
  SimpleNode &alloca = SimpleNode::Create(
      region, DynamicAllocaOperation({element.shared(), LineAlignment}, total.type()),
      {&total, states.io, states.memory});
  io_ = &StateOutputOf(alloca.input(1));
  memory = &StateOutputOf(alloca.input(2));
  return alloca.output(0);
}

void Buffers::Release(Output *&memory) {
  Region &region = memory->region();
  if (saved_) {
    CurrentStates states{io_, memory};
    CreateStackRestore(ModuleOf(region), *saved_, states);
    memory = states.memory;
  }
  Outputs states;
  for (const Node *alloca : inFrame_) {
    states.push_back(&AllocaOperation::State(*alloca));
    Output &address = RouteTo(region, AllocaOperation::Address(*alloca));
    memory = &LifetimeOperation::Create(LifetimeOperation::Event::End, address, *memory);
  }
  if (!states.empty())
    MergeIntoEntryState(*LambdaAround(region), states);
}

} // namespace jlm::transforms
