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

Output &Buffers::Add(const TypePtr &element, Output *needed, uint64_t most, size_t alignment) {
  const bool isInFrame = home_ == BufferHome::Frame;
  Region &region = isInFrame ? LambdaAround(memory_.region())->body() : memory_.region();
  const rvsdg::InsertBefore atStart(*region.first_node());
  const APInt *known = needed ? IntegerValueOf(*needed) : nullptr;
  Output *count = &IntegerConstantOperation::Create(
      region, APInt(64, known ? known->getLimitedValue(most) : most));
  if (needed && !known && !isInFrame)
    count = &CreateIntrinsic(Builtin::UMin, {&RouteTo(region, *needed), count});
  if (isInFrame) {
    Output &total = IntegerConstantOperation::Create(region, *IntegerValueOf(*count) + Padding);
    allocas_.push_back(AllocaOperation::Create(element, total, alignment)[0]->node());
  } else {
    Output &padding = IntegerConstantOperation::Create(region, APInt(64, Padding));
    Output &total = BinaryOperation::Create(BinaryKind::Add, *count, padding);
    allocas_.push_back(
        &SimpleNode::Create(region, DynamicAllocaOperation({element, alignment}, total.type()),
                            {&total, &io_, &memory_}));
  }
  return allocas_.back()->output(0);
}

Output &Buffers::Finish(Output &last) {
  if (allocas_.empty())
    return last;
  return home_ == BufferHome::Frame ? FinishInFrame(last) : FinishBelowFrame(last);
}

Output &Buffers::FinishInFrame(Output &last) {
  Region &region = memory_.region();
  const auto markAll = [&](LifetimeOperation::Event event, Output *state) -> Output & {
    for (const Node *alloca : allocas_) {
      Output &address = RouteTo(region, AllocaOperation::Address(*alloca));
      state = &LifetimeOperation::Create(event, address, *state);
    }
    return *state;
  };
  BeforeNest([&]() -> Output & { return markAll(LifetimeOperation::Event::Start, &memory_); });
  Outputs states;
  for (const Node *alloca : allocas_)
    states.push_back(&AllocaOperation::State(*alloca));
  MergeIntoEntryState(*LambdaAround(region), states);
  return markAll(LifetimeOperation::Event::End, &last);
}

Output &Buffers::FinishBelowFrame(Output &last) {
  Module &module = ModuleOf(memory_.region());
  CurrentStates states{&io_, &memory_};
  Output *saved = nullptr;
  BeforeNest([&]() -> Output & {
    saved = &CreateStackSave(module, states);
    for (const Node *alloca : ::llvm::reverse(allocas_)) {
      for (Input &state : alloca->inputs()) {
        if (!state.type().IsState())
          continue;
        Output *&current = Is<IOStateType>(state.type()) ? states.io : states.memory;
        state.SetOrigin(*std::exchange(current, &StateOutputOf(state)));
      }
    }
    return *states.memory;
  });
  states.memory = &last;
  CreateStackRestore(module, *saved, states);
  return *states.memory;
}

void Buffers::BeforeNest(const std::function<Output &()> &make) const {
  std::vector<Input *> users;
  for (Input &user : memory_.users()) {
    if (!::llvm::is_contained(allocas_, user.node()))
      users.push_back(&user);
  }
  const rvsdg::InsertBefore atStart(*memory_.region().first_node());
  Output &ready = make();
  for (Input *user : users)
    user->SetOrigin(ready);
}

} // namespace jlm::transforms
