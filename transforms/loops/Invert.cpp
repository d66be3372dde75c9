#include "transforms/loops/Invert.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/support/Duplicator.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::LabelOperation;
using rvsdg::PoisonOperation;
using rvsdg::ThetaNode;

constexpr size_t MaxTestSize = 16;
/// The work is copied once, so a nest costs its size for each level.
constexpr size_t MaxWorkSize = 2000;

constexpr size_t MaxLoopsInside = 24;

bool OnlyReads(SimpleNode &node) {
  return IsReadOnlyCall(node) || node.operation().IsPure() || Is<LoadNonVolatileOperation>(&node) ||
         Is<MemoryStateMergeOperation>(&node);
}

size_t NumLoopsIn(const Region &region) {
  size_t count = 0;
  ForEachNode(region, [&](Node &node) { count += Is<ThetaNode>(&node) ? 1 : 0; });
  return count;
}

/// A body that is a test, a gamma on it with one arm that leaves the loop, and nothing else that
/// makes code.
struct Shape {
  std::vector<Node *> test;
  GammaNode *gamma = nullptr;
  std::vector<Node *> tail;
  size_t workArm = 0;

  static std::optional<Shape> Of(const ThetaNode &theta) {
    Shape shape;
    const Output &predicate = theta.predicate().origin();
    shape.gamma = As<GammaNode>(predicate.node());
    if (!shape.gamma || shape.gamma->arms().size() != 2 ||
        (theta.annotations.flags & history::Inverted))
      return std::nullopt;
    const auto leaves = [&](size_t arm) {
      const Output &label = shape.gamma->arm(arm).result(predicate.index()).origin();
      return ArmForConstant(label, theta.selector()) == ThetaNode::Exit &&
             CodeSize(shape.gamma->arm(arm), 0) == 0;
    };
    if (leaves(0) == leaves(1) || !shape.SortNodes(theta))
      return std::nullopt;
    shape.workArm = leaves(0) ? 1 : 0;
    const size_t workSize = CodeSize(shape.gamma->arm(shape.workArm), MaxWorkSize);
    return workSize > 0 && workSize <= MaxWorkSize && NumLoopsIn(theta.body()) <= MaxLoopsInside
               ? std::optional(shape)
               : std::nullopt;
  }

  bool SortNodes(const ThetaNode &theta) {
    const std::vector<Node *> order = TopDown(theta.body());
    const uint32_t isLater = theta.body().arena().NewMark();
    gamma->mark = isLater;
    const auto followsGamma = [&](const Input &i) {
      return i.origin().node() && i.origin().node()->mark == isLater;
    };
    size_t size = 0;
    for (Node *node : order) {
      if (node == gamma)
        continue;
      SimpleNode *simple = As<SimpleNode>(node);
      if (Is<MayNotEndOperation>(node) || std::ranges::any_of(node->inputs(), followsGamma)) {
        node->mark = isLater;
        tail.push_back(node);
        if (!simple || OwnSize(*node) > 0)
          return false;
        continue;
      }
      test.push_back(node);
      size += OwnSize(*node);
      if (!simple || !OnlyReads(*simple))
        return false;
    }
    return size <= MaxTestSize && std::ranges::none_of(gamma->inputs(), followsGamma);
  }
};

/// The new loop carries the test's values that the rest needs, and then the old loop's outputs.
class Inverter {
public:
  Inverter(ThetaNode &theta, Shape shape) : old_(theta), shape_(std::move(shape)) {
    const auto keep = [&](const Input &input) {
      Output &value = input.origin();
      const bool isLater =
          value.node() == shape_.gamma || std::ranges::count(shape_.tail, value.node()) > 0;
      if (!isLater && !ConstantOperationOf(value) &&
          positions_.try_emplace(&value, tested_.size()).second)
        tested_.push_back(&value);
    };
    std::ranges::for_each(Node::InputIteratorRange(*shape_.gamma, 1, shape_.gamma->ninputs()),
                          keep);
    for (const Node *node : shape_.tail)
      std::ranges::for_each(node->inputs(), keep);
    std::ranges::for_each(theta.body().results(), keep);
  }

  void Run() {
    const rvsdg::InsertBefore position(old_);
    const Outputs results =
        Test(old_.region(), old_.Operands(), [&](Region &arm, const Outputs &tested, bool stays) {
          return stays ? Loop(arm, tested)
                       : WithoutPredicate(Finish(arm, 1 - shape_.workArm, tested));
        });
    ReplaceByCopy(old_, results);
  }

private:
  using ArmFiller = std::function<Outputs(Region &, const Outputs &, bool stays)>;

  static Outputs WithoutPredicate(const Outputs &results) {
    return {results.begin() + 1, results.end()};
  }

  static Outputs Routed(Region &region, Outputs values) {
    for (Output *&value : values)
      value = &RouteTo(region, *value);
    return values;
  }

  static Outputs Complete(GammaNode &gamma, const std::array<Outputs, 2> &results) {
    for (size_t i = 0; i < results[0].size(); ++i)
      gamma.AddExit(Outputs{results[0][i], results[1][i]});
    return gamma.Results();
  }

  /// A copy of the test on these loop values, and a gamma on it.
  Outputs Test(Region &region, const Outputs &values, const ArmFiller &fill) {
    Duplicator copier(region, old_);
    for (const Output &pre : old_.body().arguments())
      copier.Substitute(pre, *values[pre.index()]);
    copier.CopyNotes(old_.body().notes, region.arena(), region);
    for (Node *node : shape_.test) {
      copier.CopyNode(*node, region);
      copier.CopyNotes(node->notes, region.arena(), region);
    }
    Outputs tested = tested_;
    for (Output *&value : tested)
      value = &copier[*value];
    GammaNode &gamma =
        GammaNode::Create(copier[shape_.gamma->predicate().origin()], shape_.gamma->selector());
    gamma.annotations = shape_.gamma->annotations;
    std::array<Outputs, 2> results;
    for (Region &arm : gamma.arms())
      results[arm.index()] = fill(arm, Routed(arm, tested), arm.index() == shape_.workArm);
    return Complete(gamma, results);
  }

  /// A copy of the rest of an iteration through that arm. Gives the old body's results.
  Outputs Finish(Region &region, size_t arm, const Outputs &tested) {
    Duplicator copier(region, old_);
    for (size_t i = 0; i < tested.size(); ++i)
      copier.Substitute(*tested_[i], *tested[i]);
    for (Node *node : shape_.test) {
      if (node->noutputs() == 1 && ConstantOperationOf(node->output(0)))
        copier.CopyNode(*node, region);
    }
    Region &source = shape_.gamma->arm(arm);
    for (const rvsdg::Argument &argument : source.arguments())
      copier.Substitute(argument, copier[argument.entry()->origin()]);
    const Outputs exits = copier.CopyContents(source, region);
    for (const Output &exit : shape_.gamma->outputs())
      copier.Substitute(exit, *exits[exit.index()]);
    copier.CopyNotes(shape_.gamma->notes, region.arena(), region);
    for (Node *node : shape_.tail) {
      if (arm == shape_.workArm || !Is<MayNotEndOperation>(node)) {
        copier.CopyNode(*node, region);
        continue;
      }
      for (const Output &state : node->outputs())
        copier.Substitute(state, copier[StateInputOf(state).origin()]);
    }
    Outputs results;
    for (const Input &result : old_.body().results())
      results.push_back(&copier[result.origin()]);
    return results;
  }

  Outputs Loop(Region &region, const Outputs &tested) {
    ThetaNode &theta = ThetaNode::Create(region);
    theta.annotations = old_.annotations;
    theta.annotations.flags |= history::Inverted;
    DropMetadata<BranchWeights>(theta.annotations, region.graph());
    Outputs current;
    for (size_t i = 0; i < tested.size(); ++i)
      current.emplace_back(&theta.AddLoopValue(*tested[i]).pre)->SetName(tested_[i]->name());
    for (const Output &output : old_.outputs())
      theta.AddLoopValue(PoisonOperation::Create(region, output.type()));

    const Outputs worked = Finish(theta.body(), shape_.workArm, current);
    GammaNode &goesOn = GammaNode::Create(*worked[0], old_.selector());
    StateOdds(goesOn, OddsAfterWork());
    std::array<Outputs, 2> results;
    Region &left = goesOn.arm(ThetaNode::Exit);
    results[ThetaNode::Exit] = Leave(left, Routed(left, WithoutPredicate(worked)), current);
    Region &again = goesOn.arm(ThetaNode::Repeat);
    results[ThetaNode::Repeat] =
        Test(again, Routed(again, WithoutPredicate(worked)),
             [&](Region &arm, const Outputs &next, bool stays) {
               return stays ? Stay(arm, next)
                            : Leave(arm, WithoutPredicate(Finish(arm, 1 - shape_.workArm, next)),
                                    current);
             });

    const Outputs posts = Complete(goesOn, results);
    theta.SetPredicate(*posts[0], {2, {{ThetaNode::Repeat, ThetaNode::Repeat}}, ThetaNode::Exit});
    for (size_t i = 0; i < theta.NumLoopValues(); ++i)
      theta.loop_value(i).post.SetOrigin(*posts[i + 1]);
    const Outputs outputs = theta.Results();
    return {outputs.end() - static_cast<ptrdiff_t>(old_.noutputs()), outputs.end()};
  }

  /// Those of the old loop, less the exits that its test has taken.
  Odds OddsAfterWork() const {
    Odds shares = StatedShares(old_);
    if (const Odds tested = StatedShares(*shape_.gamma); !shares.empty() && !tested.empty())
      shares[ThetaNode::Exit] = std::max(shares[ThetaNode::Exit] - tested[1 - shape_.workArm], 0.0);
    return shares;
  }

  /// The new body's results for another iteration.
  Outputs Stay(Region &region, const Outputs &tested) const {
    Outputs results{&LabelOperation::Create(region, ThetaNode::Repeat)};
    results.insert(results.end(), tested.begin(), tested.end());
    for (const Output &output : old_.outputs())
      results.push_back(&Filler(region, output.type(), tested));
    return results;
  }

  /// The new body's results for leaving with these outputs.
  Outputs Leave(Region &region, const Outputs &outputs, const Outputs &current) const {
    Outputs results{&LabelOperation::Create(region, ThetaNode::Exit)};
    for (size_t i = 0; i < tested_.size(); ++i) {
      // What the old loop left alone should be seen to be left alone.
      const bool isInvariant = OuterValueOf(*tested_[i]) != nullptr;
      results.push_back(isInvariant ? &RouteTo(region, *current[i])
                                    : &Filler(region, tested_[i]->type(), outputs));
    }
    results.insert(results.end(), outputs.begin(), outputs.end());
    return results;
  }

  /// A result that nothing will read. A state gets its twin, so that the two become one again.
  static Output &Filler(Region &region, const Type &type, const Outputs &twins) {
    const auto twin =
        std::ranges::find_if(twins, [&](const Output *value) { return &value->type() == &type; });
    return type.IsState() && twin != twins.end() ? **twin : PoisonOperation::Create(region, type);
  }

  ThetaNode &old_;
  Shape shape_;
  Outputs tested_;
  std::unordered_map<const Output *, size_t> positions_;
};

/// The copy of the test costs bytes, but the other passes on loops need the shape. A loop this
/// small is often replaced altogether.
bool IsWorthTheSize(const ThetaNode &theta) {
  using enum LoopHint;
  constexpr size_t MaxSize = 6;
  return CodeSize(theta.body(), MaxSize) <= MaxSize ||
         LoopHints::Of(theta).HasAny({VectorizeEnable, VectorizeWidth, InterleaveCount,
                                      DistributeEnable, UnrollEnable, UnrollFull, UnrollCount,
                                      UnrollAndJamEnable, UnrollAndJamCount});
}

} // namespace

void InvertLoops(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (!theta || (context.function->traits.minimizesSize && !IsWorthTheSize(*theta)))
      return;
    if (auto shape = Shape::Of(*theta); shape && context.changes.TryChange()) {
      context.Remark(node, "moved a loop's test to its end");
      Inverter(*theta, std::move(*shape)).Run();
    }
  });
}

} // namespace jlm::transforms
