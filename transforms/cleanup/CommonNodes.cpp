#include "transforms/cleanup/CommonNodes.hpp"

#include "rvsdg/Routing.hpp"
#include "rvsdg/SideTable.hpp"
#include "rvsdg/Traversal.hpp"

#include <llvm/ADT/DenseMap.h>

#include <numeric>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// Loop values are assumed equal until the body shows otherwise. After so many corrections, a theta
/// gives up the assumption; that also bounds the work on a nest.
constexpr size_t MaxCorrectionsPerTheta = 4;
/// A correction goes through all the loops inside again, so deeper ones assume nothing.
constexpr size_t MaxLoopDepth = 5;

/// Finds for each output its leader: the first output, in its region or one around it, that is
/// always equal to it.
class Numbering {
public:
  explicit Numbering(const Region &region) { NumberRegion(region); }

  Output &LeaderOf(Output &output) const {
    Output *leader = leaders_.Get(output);
    return leader ? *leader : output;
  }

private:
  /// Equal for equal values. Constants are the same in any region.
  using Number = const void *;

  struct Partition {
    /// For each loop value, the first one that it is still assumed to equal.
    std::vector<size_t> first;
    size_t numCorrections = 0;
  };

  Number NumberOf(Output &output) const {
    Output &leader = LeaderOf(output);
    const rvsdg::SimpleOperation *constant = ConstantOperationOf(leader);
    return constant ? Number(constant) : Number(&leader);
  }

  void NumberRegion(const Region &region) {
    const size_t numOuterEntries = entered_.size();
    for (Node *node : TopDown(region)) {
      if (const GammaNode *gamma = As<GammaNode>(node))
        NumberGamma(*gamma);
      else if (const ThetaNode *theta = As<ThetaNode>(node))
        NumberTheta(*theta);
      else if (SimpleNode *simple = As<SimpleNode>(node))
        NumberSimple(*simple);
    }
    for (; entered_.size() > numOuterEntries; entered_.pop_back())
      available_.erase(entered_.back());
  }

  void NumberSimple(SimpleNode &node) {
    if (!node.operation().IsPure() || node.operation().IsConstant())
      return;
    size_t hash = rvsdg::HashOf(&node.operation());
    for (const Input &input : node.inputs())
      hash = rvsdg::MixHash(hash, rvsdg::HashOf(NumberOf(input.origin())));
    hash >>= 1U; // The map reserves the greatest keys.
    const auto [entry, isNew] = available_.try_emplace(hash, &node);
    if (isNew)
      entered_.push_back(hash);
    const Node &earlier = *entry->second;
    const bool isEqual =
        &earlier.operation() == &node.operation() &&
        std::ranges::all_of(node.inputs(), [&](const Input &input) {
          return NumberOf(input.origin()) == NumberOf(earlier.operand(input.index()));
        });
    for (const Output &output : node.outputs())
      leaders_[output] = isEqual ? &earlier.output(output.index()) : nullptr;
  }

  void NumberGamma(const GammaNode &gamma) {
    std::vector<size_t> first(gamma.noutputs(), 0);
    for (const Region &arm : gamma.arms()) {
      for (const rvsdg::Argument &argument : arm.arguments())
        leaders_[argument] = &LeaderOf(argument.entry()->origin());
      NumberRegion(arm);
      Refine(first, [&](size_t i) { return NumberOf(arm.result(i).origin()); });
    }
    for (const Output &exit : gamma.outputs())
      leaders_[exit] = &gamma.output(first[exit.index()]);
  }

  void NumberTheta(const ThetaNode &theta) {
    // Kept from one visit to the next, so that a partition only ever gets finer.
    Partition &partition = partitions_[&theta];
    std::vector<size_t> &first = partition.first;
    first.resize(theta.NumLoopValues(), 0);
    Refine(first, [&](size_t i) { return NumberOf(theta.operand(i)); });
    for (bool isStable = false; !isStable;) {
      if (partition.numCorrections >= MaxCorrectionsPerTheta || loopDepth_ >= MaxLoopDepth)
        std::iota(first.begin(), first.end(), 0);
      AssumeEqual(theta, first);
      ++loopDepth_;
      NumberRegion(theta.body());
      --loopDepth_;
      isStable =
          !Refine(first, [&](size_t i) { return NumberOf(theta.loop_value(i).post.origin()); });
      partition.numCorrections += isStable ? 0 : 1;
    }
    for (size_t i = 0; i < first.size(); ++i)
      leaders_[theta.output(i)] = &theta.output(first[i]);
  }

  void AssumeEqual(const ThetaNode &theta, std::vector<size_t> &first) {
    // An invariant value is the one outside. The others must not claim that too.
    Refine(first, [&](size_t i) { return theta.loop_value(i).IsInvariant() ? &theta : nullptr; });
    for (size_t i = 0; i < first.size(); ++i) {
      const rvsdg::LoopValue value = theta.loop_value(i);
      leaders_[value.pre] =
          value.IsInvariant() ? &LeaderOf(value.input.origin()) : &theta.body().argument(first[i]);
    }
  }

  /// Splits the classes whose members differ in `numberOf`, and says whether it split any.
  static bool Refine(std::vector<size_t> &first, const auto &numberOf) {
    ::llvm::SmallDenseMap<std::pair<size_t, Number>, size_t, 16> classes;
    bool hasSplit = false;
    for (size_t i = 0; i < first.size(); ++i) {
      const size_t refined = classes.try_emplace({first[i], numberOf(i)}, i).first->second;
      hasSplit |= std::exchange(first[i], refined) != refined;
    }
    return hasSplit;
  }

  rvsdg::SideTable<Output, Output *> leaders_;
  /// The pure nodes of the current region and those around it, by hash.
  ::llvm::DenseMap<size_t, Node *> available_;
  std::vector<size_t> entered_;
  std::unordered_map<const Node *, Partition> partitions_;
  size_t loopDepth_ = 0;
};

struct Merger {
  const Numbering &numbering;
  Counter &changes;

  void MergeIn(Region &region) {
    if (region.owner() && !Is<rvsdg::DefinitionNode>(region.owner()))
      MergeArguments(region);
    for (Node *node : TopDown(region)) {
      if (Is<GammaNode>(node) || Is<ThetaNode>(node)) {
        for (Region &subregion : As<rvsdg::StructuralNode>(node)->subregions())
          MergeIn(subregion);
      }
      for (Output &output : node->outputs())
        Merge(output, numbering.LeaderOf(output));
    }
  }

  void MergeArguments(Region &region) {
    ::llvm::SmallDenseMap<Output *, Output *, 16> firstWithLeader;
    for (Output &argument : region.arguments()) {
      Output &first =
          *firstWithLeader.try_emplace(&numbering.LeaderOf(argument), &argument).first->second;
      // An invariant loop value stays one, or it would look like a value that changes.
      const ThetaNode *theta = OuterValueOf(argument) ? As<ThetaNode>(region.owner()) : nullptr;
      Merge(argument, first);
      if (theta)
        theta->loop_value(argument.index()).post.SetOrigin(argument);
    }
  }

  void Merge(Output &output, Output &leader) {
    if (&leader == &output || !output.HasUsers() || !changes.TryChange())
      return;
    if (Is<SimpleNode>(leader.node()))
      leader.node()->annotations.IntersectWith(output.node()->annotations, output.region().graph());
    output.ReplaceWith(RouteTo(output.region(), leader));
  }
};

} // namespace

void EliminateCommonNodes(Region &region, Counter &changes) {
  if (!changes.MayChange())
    return;
  const Numbering numbering(region);
  Merger{numbering, changes}.MergeIn(region);
}

} // namespace jlm::transforms
