#include "transforms/cleanup/DeadNodes.hpp"

#include "rvsdg/Gamma.hpp"
#include "rvsdg/SideTable.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

class Liveness {
public:
  explicit Liveness(const Region &region) : top_(region), mark_(region.arena().NewMark()) {
    for (const Input &result : region.results())
      Mark(result.origin());
    while (!pending_.empty()) {
      Output &output = *pending_.back();
      pending_.pop_back();
      MarkWhatItNeeds(output);
    }
  }

  size_t NumNodes() const { return numNodes_; }
  bool IsLive(const Node &node) const { return node.mark == mark_; }
  bool IsLive(const Output &output) const { return isLive_.Get(output); }

private:
  void Mark(Output &output) {
    if (!std::exchange(isLive_[output], true))
      pending_.push_back(&output);
  }

  void MarkWhatItNeeds(Output &output) {
    Node *node = output.node();
    if (!node) {
      if (&output.region() == &top_)
        return;
      if (const Input *entry = AsArgument(output)->entry())
        Mark(entry->origin());
      if (const ThetaNode *theta = As<ThetaNode>(output.region().owner()))
        Mark(theta->loop_value(output.index()).post.origin());
      return;
    }
    const bool isNew = std::exchange(node->mark, mark_) != mark_;
    numNodes_ += isNew ? 1 : 0;
    if (isNew && Is<rvsdg::StructuralNode>(node)) {
      for (Input &input : node->inputs()) {
        if (input.type().HoldsBackBranches() && !ConstantOperationOf(input.origin()))
          Mark(*static_cast<rvsdg::Entry &>(input).argument());
      }
    }
    if (const GammaNode *gamma = As<GammaNode>(node)) {
      Mark(gamma->predicate().origin());
      for (const Region &arm : gamma->arms())
        Mark(arm.result(output.index()).origin());
    } else if (const ThetaNode *theta = As<ThetaNode>(node)) {
      Mark(theta->predicate().origin());
      Mark(theta->loop_value(output.index()).pre);
    } else if (isNew) {
      for (const Input &input : node->inputs())
        Mark(input.origin());
    }
  }

  const Region &top_;
  uint32_t mark_;
  size_t numNodes_ = 0;
  rvsdg::SideTable<Output, bool> isLive_;
  std::vector<Output *> pending_;
};

class Sweeper {
public:
  Sweeper(const Region &region, Counter &changes) : liveness_(region), changes_(changes) {}

  size_t NumLiveNodes() const { return liveness_.NumNodes(); }

  void Sweep(Region &region) {
    for (Node &node : region.nodes()) {
      if (IsDead(node)) {
        region.Remove(node);
      } else if (GammaNode *gamma = As<GammaNode>(&node)) {
        gamma->RemoveExitsIf([&](const Output &exit) { return IsDead(exit); });
        for (Region &arm : gamma->arms())
          Sweep(arm);
        gamma->RemoveEntriesIf([&](const Output &argument) { return IsDead(argument); });
      } else if (ThetaNode *theta = As<ThetaNode>(&node)) {
        Sweep(theta->body());
        theta->RemoveLoopValuesIf([&](const rvsdg::LoopValue &value) { return IsDead(value.pre); });
      }
    }
  }

private:
  bool IsDead(const auto &nodeOrOutput) {
    if (liveness_.IsLive(nodeOrOutput))
      return false;
    if (!std::exchange(hasChanged_, true))
      changes_.RecordChange();
    return true;
  }

  Liveness liveness_;
  Counter &changes_;
  bool hasChanged_ = false;
};

} // namespace

size_t EliminateDeadNodes(Region &region, Counter &changes) {
  if (!changes.MayChange())
    return 0;
  Sweeper sweeper(region, changes);
  sweeper.Sweep(region);
  return sweeper.NumLiveNodes();
}

} // namespace jlm::transforms
