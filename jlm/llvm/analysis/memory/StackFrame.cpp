#include "jlm/llvm/analysis/memory/StackFrame.hpp"

#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/Sequence.h>

namespace jlm::llvm {
namespace {

using ::llvm::BitVector;

/// Takes facts that may hold through a region, in the order in which it runs. `step` sees each
/// simple node with the facts before it, and sets or clears some.
void FlowForward(const Region &region, BitVector &facts,
                 ::llvm::function_ref<void(Node &, BitVector &)> step) {
  for (Node *node : TopDown(region)) {
    if (const auto *gamma = As<rvsdg::GammaNode>(node)) {
      const BitVector before = std::exchange(facts, BitVector(facts.size()));
      for (const Region &arm : gamma->arms()) {
        BitVector inArm = before;
        FlowForward(arm, inArm, step);
        facts |= inArm;
      }
    } else if (const auto *theta = As<rvsdg::ThetaNode>(node)) {
      BitVector atHead = facts;
      FlowForward(theta->body(), facts, step);
      // A third iteration would start with nothing that the second lacks.
      if (facts.test(atHead)) {
        facts |= atHead;
        FlowForward(theta->body(), facts, step);
      }
    } else if (EndsTheRun(node)) {
      facts.reset();
    } else {
      step(*node, facts);
    }
  }
}

/// Numbers the objects of a frame, and follows their lives in the first bits of a set of facts.
class Lives {
public:
  void Add(const Output &address, bool isAlwaysAlive) {
    numbers_[&address] = addresses_.size();
    addresses_.push_back(&address);
    atEntry_.push_back(isAlwaysAlive);
  }

  void AddStaticAllocas(const Region &body) {
    for (Node &node : body.nodes()) {
      if (Is<AllocaOperation>(&node) && AllocaOperation::Address(node).HasUsers())
        Add(AllocaOperation::Address(node), !HasLifetimeStart(node));
    }
  }

  const std::vector<const Output *> &addresses() const { return addresses_; }
  const BitVector &at_entry() const { return atEntry_; }

  /// Says whether the node is a lifetime marker.
  bool Step(const Node &node, BitVector &facts) const {
    const auto *marker = As<LifetimeOperation>(&node);
    if (!marker)
      return false;
    const auto number =
        numbers_.find(&TraceThroughBarriers(LifetimeOperation::AddressInput(node).origin()));
    if (number != numbers_.end() && !atEntry_[number->second])
      facts[number->second] = marker->event() == LifetimeOperation::Event::Start;
    return true;
  }

private:
  std::vector<const Output *> addresses_;
  ::llvm::DenseMap<const Output *, size_t> numbers_;
  BitVector atEntry_;
};

} // namespace

bool HasLifetimeStart(const Node &alloca) {
  return !AllUsers(AllocaOperation::Address(alloca), [](const Input &user) {
    const auto *marker = As<LifetimeOperation>(user.node());
    return !marker || marker->event() != LifetimeOperation::Event::Start;
  });
}

FrameSize::FrameSize(const Symbol &function) {
  const Region &body = function.definition->body();
  Lives lives;
  lives.AddStaticAllocas(body);
  if (lives.addresses().empty())
    return;
  std::vector<uint64_t> sizes;
  sizes.reserve(lives.addresses().size());
  for (const Output *address : lives.addresses())
    sizes.push_back(AllocaOperation::Size(*address->node()).value_or(0));
  const auto measure = [&](const BitVector &alive) {
    uint64_t bytes = 0;
    for (const size_t object : alive.set_bits())
      bytes = ::llvm::SaturatingAdd(bytes, sizes[object]);
    peak_ = std::max(peak_, bytes);
    return bytes;
  };

  BitVector alive = lives.at_entry();
  measure(alive);
  FlowForward(body, alive, [&](Node &node, BitVector &facts) {
    if (lives.Step(node, facts))
      measure(facts);
    else if (Is<CallOperation>(&node))
      atCalls_[&node] = measure(facts);
  });
  for (const size_t object : alive.set_bits())
    leftAlive_.insert(lives.addresses()[object]->node());
}

LocalObjects::LocalObjects(const rvsdg::LambdaNode &function) {
  ForEachNode(function.body(), [&](Node &node) {
    if (!Is<AllocaOperation>(&node) && !Is<DynamicAllocaOperation>(&node))
      return;
    const AddressFlow flow = AddressFlow::Of(node.output(0));
    accesses_.insert_range(flow.accesses);
    isAnyCaptured_ = isAnyCaptured_ || !flow.captures.empty();
  });
}

bool LocalObjects::MayBeTouchedBy(const Node &access) const {
  Output &object = Address(access.operand(0)).object();
  return accesses_.contains(&access) ||
         (isAnyCaptured_ && !IsParameter(object) && !SymbolOf(object) && !IsNewObject(object));
}

std::vector<SimpleNode *> CallsBlindToFrame(const Symbol &function,
                                            std::vector<SimpleNode *> calls) {
  const Region &body = function.definition->body();
  Lives lives;
  lives.AddStaticAllocas(body);
  for (const ByValueParameter &parameter : ByValueParametersOf(ModuleOf(body), function))
    lives.Add(body.argument(parameter.index), true);
  ForEachNode(body, [&](Node &node) {
    if (Is<DynamicAllocaOperation>(&node))
      lives.Add(node.output(0), true);
  });
  const size_t numObjects = lives.addresses().size();
  if (numObjects == 0 && !As<FunctionType>(*function.valueType)->IsVariadic())
    return calls;

  // After the bits for the lives come those for the escapes, and last one for an open `va_list`.
  const size_t readsArguments = 2 * numObjects;
  ::llvm::DenseSet<const Node *> sighted;
  ::llvm::DenseMap<const Node *, ::llvm::SmallVector<size_t, 2>> captured;
  for (size_t object = 0; object < numObjects; ++object) {
    const AddressFlow flow = AddressFlow::Of(*lives.addresses()[object]);
    sighted.insert_range(flow.receivers);
    for (const Node *node : flow.captures)
      captured[node].push_back(object);
  }
  const auto isExposed = [&](const BitVector &facts) {
    return facts[readsArguments] || ::llvm::any_of(::llvm::seq(numObjects), [&](size_t object) {
             return facts[object] && facts[numObjects + object];
           });
  };

  const ::llvm::DenseSet<const Node *> asked(calls.begin(), calls.end());
  BitVector atEntry = lives.at_entry();
  atEntry.resize(readsArguments + 1);
  FlowForward(body, atEntry, [&](Node &node, BitVector &facts) {
    if (asked.contains(&node) && NumMemoryStateInputs(node) > 0 && isExposed(facts))
      sighted.insert(&node);
    lives.Step(node, facts);
    for (const size_t object : captured.lookup(&node))
      facts.set(numObjects + object);
    if (Calls(&node, Builtin::VaStart) || Calls(&node, Builtin::VaCopy))
      facts.set(readsArguments);
    else if (Calls(&node, Builtin::VaEnd))
      facts.reset(readsArguments);
  });
  std::erase_if(calls, [&](const Node *call) { return sighted.contains(call); });
  return calls;
}

bool HasDynamicAlloca(const Region &body) {
  return AnyNode(body, [](Node &node) { return Is<DynamicAllocaOperation>(&node); });
}

} // namespace jlm::llvm
