#include "transforms/memory/SplitStates.hpp"

#include "jlm/llvm/ir/MemoryClasses.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/cleanup/DeadNodes.hpp"
#include "transforms/support/Remake.hpp"
#include "transforms/support/ValueTracker.hpp"

namespace jlm::transforms {
namespace {

/// Each state is a port on every gamma and theta that touches it.
constexpr size_t MaxStates = 4;

/// Disjoint sets of classes that cover all memory, and keep apart what the accesses keep apart.
std::vector<MemoryClasses> Partition(const std::vector<Node *> &nodes) {
  std::vector<MemoryClasses> parts{AllMemory};
  for (Node *node : nodes) {
    const MemoryClasses touched = ClassesOf(*node, MemoryUse::Touches);
    for (size_t i = 0; IsPlainLoadOrStore(node) && i < parts.size() && parts.size() < MaxStates;
         ++i) {
      if ((parts[i] & touched) && (parts[i] & ~touched))
        parts.push_back(std::exchange(parts[i], parts[i] & ~touched) & touched);
    }
  }
  return parts;
}

/// Threads new states through the nodes in the order of one schedule. The old edges are then dead.
class Rethreader {
public:
  Rethreader(rvsdg::LambdaNode &lambda, std::vector<MemoryClasses> parts)
      : lambda_(lambda), parts_(std::move(parts)), tracker_(lambda.body()) {
    for (size_t i = 0; i < parts_.size(); ++i)
      states_.push_back(tracker_.builder().Declare(*MemoryStateType::Create()));
  }

  void Run(const std::vector<Node *> &nodes) {
    Region &body = lambda_.body();
    Outputs first{&EntryMemoryState(lambda_)};
    for (Node &node : body.nodes()) {
      if (Is<AllocaOperation>(&node))
        first.push_back(&AllocaOperation::State(node));
    }
    Split(*MemoryStateMergeOperation::Create(first));
    for (Node *node : nodes)
      tracker_.At(*node, [this, node] {
        IsPlainLoadOrStore(node) ? TakeOwnStates(*node) : TakeAllStates(*node);
      });
    tracker_.Run([&] { body.result(body.nresults() - 1).SetOrigin(Merge()); });
  }

private:
  void Split(Output &whole) {
    const Outputs parts = MemoryStateSplitOperation::Create(whole, parts_);
    for (size_t i = 0; i < parts.size(); ++i)
      tracker_.builder().Write(states_[i], *parts[i]);
  }

  Output &Merge() {
    Outputs parts;
    for (const auto state : states_)
      parts.push_back(&tracker_.builder().Read(state));
    return *MemoryStateMergeOperation::Create(parts);
  }

  void TakeAllStates(Node &node) {
    Output &whole = Merge();
    Outputs results;
    for (Input &state : MemoryStateInputs(node)) {
      state.SetOrigin(whole);
      results.push_back(&StateOutputOf(state));
    }
    const rvsdg::InsertBefore position(node.next() ? *node.next() : node);
    Split(*MemoryStateJoinOperation::Create(results));
  }

  void TakeOwnStates(Node &node) {
    const MemoryClasses touched = ClassesOf(node, MemoryUse::Touches);
    std::vector<rvsdg::StructuredBuilder::Variable> own;
    Outputs operands = node.Operands();
    operands.resize(operands.size() - NumMemoryStateInputs(node));
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (touched == 0 || (parts_[i] & touched)) {
        own.push_back(states_[i]);
        operands.push_back(&tracker_.builder().Read(states_[i]));
      }
    }
    const auto *load = As<LoadNonVolatileOperation>(&node);
    SimpleNode &access =
        load ? RemakeAs(node, load->WithStates(own.size()), operands)
             : RemakeAs(node, As<StoreNonVolatileOperation>(&node)->WithStates(own.size()),
                        operands);
    for (size_t i = 0; i < own.size(); ++i)
      tracker_.builder().Write(own[i], StateOutputOf(MemoryStateInputs(access)[i]));
    if (load)
      LoadOperation::LoadedValueOutput(node).ReplaceWith(LoadOperation::LoadedValueOutput(access));
    BypassAndRemove(node);
  }

  rvsdg::LambdaNode &lambda_;
  std::vector<MemoryClasses> parts_;

  ValueTracker tracker_;
  std::vector<rvsdg::StructuredBuilder::Variable> states_;
};

} // namespace

void SplitMemoryStates(PassContext &context) {
  // What is dead must not be threaded in again.
  EliminateDeadNodes(context.body(), context.log["dead-nodes"]);
  std::vector<Node *> nodes;
  ForEachNode(context.body(), [&](Node &node) {
    if (Is<SimpleNode>(&node) && NumMemoryStateInputs(node) > 0 && !ArrangesStates(&node))
      nodes.push_back(&node);
  });
  std::vector<MemoryClasses> parts = Partition(nodes);
  if (parts.size() < 2 || !context.changes.TryChange())
    return;
  Rethreader(*context.function->lambda(), std::move(parts)).Run(nodes);
  EliminateDeadNodes(context.body(), context.log["dead-nodes"]);
}

} // namespace jlm::transforms
