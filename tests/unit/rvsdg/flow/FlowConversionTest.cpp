// A control-flow graph and its conversion must visit the same blocks, and read the same values
// there. Each block reads one variable and writes another; the choices depend on the time, so that
// every run takes another path.
#include "rvsdg/flow/FlowConversion.hpp"

#include "rvsdg/Traversal.hpp"
#include "rvsdg/flow/Restructure.hpp"
#include "tests/unit/support/Digraphs.hpp"
#include "tests/unit/support/ToyGraph.hpp"

#include <array>

namespace jlm::tests {
namespace {

constexpr size_t NumVariables = 3;
/// What a variable holds before its first write.
constexpr uint64_t Unwritten = 0;

size_t VariableReadBy(Vertex block) {
  return block % NumVariables;
}

size_t VariableWrittenBy(Vertex block) {
  return block / 2 % NumVariables;
}

/// One run through a control-flow graph.
class Walk {
public:
  /// A block, and the value that it read.
  using Visit = std::pair<Vertex, uint64_t>;

  Walk(const Digraph &graph, uint64_t seed) : graph_(graph), random_(seed) {}

  const std::vector<Visit> &visits() const { return visits_; }

  /// At a block that does not return, or after long enough in a loop that may be endless.
  bool HasStopped() const {
    return !visits_.empty() &&
           (graph_.successors(visits_.back().first).empty() || visits_.size() == MaxVisits);
  }

  /// Gives the value that the block writes.
  uint64_t Enter(Vertex block, uint64_t read) {
    visits_.emplace_back(block, read);
    return visits_.size();
  }

  /// Mostly the first successor, so that a walk gets to the bottom of a deep nest.
  uint64_t ChooseSuccessor(Vertex block) {
    const bool isFirst = random_() % patience_ != 0;
    return isFirst ? 0 : random_() % graph_.successors(block).size();
  }

private:
  static constexpr size_t MaxVisits = 300;

  const Digraph &graph_;
  std::mt19937_64 random_;
  uint64_t patience_ = 1U << (random_() % 6);
  std::vector<Visit> visits_;
};

void WalkDirectly(const Digraph &graph, Walk &walk) {
  std::array<uint64_t, NumVariables> variables{Unwritten, Unwritten, Unwritten};
  for (Vertex block = 0; block + 1 < graph.size();) {
    variables[VariableWrittenBy(block)] = walk.Enter(block, variables[VariableReadBy(block)]);
    if (walk.HasStopped())
      return;
    block = graph.successors(block)[walk.ChooseSuccessor(block)];
  }
}

/// A whole block. Operands: the value read and the state. Results: the value written, the index of
/// the successor, and the state.
class BlockOperation final : public Declared<BlockOperation> {
public:
  explicit BlockOperation(Vertex block)
      : Declared({NumberType::Create(), EffectType::Create()},
                 {NumberType::Create(), ControlType::Create(), EffectType::Create()}),
        block_(block) {}

  Vertex block() const { return block_; }
  std::string debug_string() const override { return "block " + std::to_string(block_); }
  auto Key() const { return std::tie(block_); }

private:
  Vertex block_;
};

class Translator final : BlockTranslator {
public:
  Translator(const Digraph &graph, Graph &target)
      : graph_(graph), target_(target), builder_(target.root()), choices_(graph.size()) {}

  void Convert() {
    state_ = builder_.Declare(*EffectType::Create());
    builder_.Write(state_, target_.AddImport(EffectType::Create(), "state"));
    for (StructuredBuilder::Variable &variable : variables_) {
      variable = builder_.Declare(*NumberType::Create());
      builder_.Write(variable, target_.AddImport(NumberType::Create(), "unwritten"));
    }
    ConvertFlow(graph_, LoopForest(graph_), graph_.size() - 1, builder_, *this);
    target_.AddExport(builder_.Read(state_));
    builder_.Finish();
  }

private:
  void TranslateBlock(Vertex block) override {
    const Outputs operands{&builder_.Read(variables_[VariableReadBy(block)]),
                           &builder_.Read(state_)};
    const Node &node = SimpleNode::Create(builder_.region(), BlockOperation(block), operands);
    EXPECT_EQ(choices_[block], nullptr) << "block " << block << " was copied";
    builder_.Write(variables_[VariableWrittenBy(block)], node.output(0));
    choices_[block] = &node.output(1);
    builder_.Write(state_, node.output(2));
  }

  Choice TranslateBranch(Vertex block) override {
    std::vector<Selector::Case> cases(graph_.successors(block).size());
    for (uint32_t arm = 0; arm < cases.size(); ++arm)
      cases[arm] = {arm, arm};
    return {*choices_[block], Selector(cases.size(), cases, std::nullopt)};
  }

  const Digraph &graph_;
  Graph &target_;
  StructuredBuilder builder_;
  StructuredBuilder::Variable state_ = 0;
  std::array<StructuredBuilder::Variable, NumVariables> variables_{};
  Outputs choices_;
};

/// Runs a converted graph.
class Interpreter {
public:
  Interpreter(const Graph &graph, Walk &walk)
      : walk_(walk), values_(graph.root().arena().NumOutputIds(), Unwritten) {}

  void Run(const Region &region) {
    for (Node *node : TopDown(region)) {
      if (walk_.HasStopped())
        return;
      if (const auto *gamma = As<GammaNode>(node))
        RunGamma(*gamma);
      else if (const auto *theta = As<ThetaNode>(node))
        RunTheta(*theta);
      else if (const auto *block = As<BlockOperation>(node))
        RunBlock(block->block(), *node);
      else
        ValueOf(node->output(0)) = As<SimpleOperation>(node)->PredicateValue().value_or(Poison);
    }
  }

private:
  static constexpr uint64_t Poison = UINT64_MAX;

  uint64_t &ValueOf(const Output &output) { return values_[output.id()]; }
  uint64_t ValueOf(const Input &input) { return ValueOf(input.origin()); }

  void RunBlock(Vertex block, const Node &node) {
    ValueOf(node.output(0)) = walk_.Enter(block, ValueOf(node.input(0)));
    if (!walk_.HasStopped())
      ValueOf(node.output(1)) = walk_.ChooseSuccessor(block);
  }

  void Enter(const Region &region) {
    for (const Argument &argument : region.arguments())
      ValueOf(argument) = ValueOf(*argument.entry());
  }

  void RunGamma(const GammaNode &gamma) {
    const Region &arm = gamma.arm(gamma.selector().ArmFor(ValueOf(gamma.predicate())).value());
    Enter(arm);
    Run(arm);
    for (const Output &exit : gamma.outputs())
      ValueOf(exit) = ValueOf(arm.result(exit.index()));
  }

  void RunTheta(const ThetaNode &theta) {
    Enter(theta.body());
    for (bool repeats = true; repeats && !walk_.HasStopped();) {
      Run(theta.body());
      repeats = theta.selector().ArmFor(ValueOf(theta.predicate())) == ThetaNode::Repeat;
      for (const Output &output : theta.outputs())
        ValueOf(output) = ValueOf(theta.loop_value(output.index()).post);
      for (const Output &output : theta.outputs())
        ValueOf(theta.loop_value(output.index()).pre) = ValueOf(output);
    }
  }

  Walk &walk_;
  std::vector<uint64_t> values_;
};

/// The last vertex of the flow is its exit.
void ExpectSameWalks(const Adjacency &flow, Graph &converted, uint64_t numWalks) {
  const Digraph graph = ToDigraph(flow);
  Translator(graph, converted).Convert();
  ASSERT_NO_THROW(Verify(converted.root()));
  for (uint64_t seed = 0; seed < numWalks; ++seed) {
    Walk expected(graph, seed);
    Walk actual(graph, seed);
    WalkDirectly(graph, expected);
    Interpreter(converted, actual).Run(converted.root());
    ASSERT_EQ(actual.visits(), expected.visits())
        << "walk " << seed << " through " << testing::PrintToString(flow);
  }
}

size_t DeepestNesting(const Graph &graph) {
  size_t depth = 0;
  ForEachNode(graph.root(),
              [&](const Node &node) { depth = std::max(depth, NestingDepth(node.region())); });
  return depth;
}

TEST(FlowConversion, KeepsTheWalksOfRandomGraphs) {
  size_t numIrreducible = 0;
  size_t numEndless = 0;
  for (uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    std::mt19937_64 random(seed);
    const Adjacency flow = RandomFlow(1 + (seed % 30), random);
    Graph converted;
    ExpectSameWalks(flow, converted, 6);

    const Digraph graph = ToDigraph(flow);
    const LoopForest loops(graph);
    if (const Loop *loop = loops.LoopOf(graph.size() / 2)) {
      numIrreducible += loop->headers.size() > 1 ? 1 : 0;
      numEndless += loop->hasExit ? 0 : 1;
    }
  }
  EXPECT_GT(numIrreducible, 20U);
  EXPECT_GT(numEndless, 5U);
}

TEST(FlowConversion, KeepsTheWalksOfLoopsNestedPastTheLimit) {
  // Each state of this machine may step back, which nests a loop in the one before.
  constexpr Vertex NumStates = 3 * LoopForest::MaxDepth;
  Adjacency flow{{1}, {2}};
  for (Vertex state = 2; state < NumStates; ++state)
    flow.push_back({state + 1, state - 1});
  flow.emplace_back();

  Graph converted;
  ExpectSameWalks(flow, converted, 30);
  size_t numThetas = 0;
  ForEachNode(converted.root(), [&](Node &node) { numThetas += Is<ThetaNode>(&node) ? 1 : 0; });
  EXPECT_EQ(numThetas, LoopForest::MaxDepth);
}

TEST(FlowConversion, KeepsTheWalksOfEarlyExitsNestedPastTheLimit) {
  constexpr Vertex Exit = 4 * MaxBranchDepth;
  Adjacency flow;
  for (Vertex block = 0; block + 1 < Exit; ++block)
    flow.push_back({block + 1, Exit});
  flow.insert(flow.end(), {{Exit}, {}});

  Graph converted;
  ExpectSameWalks(flow, converted, 60);
  EXPECT_LE(DeepestNesting(converted), MaxBranchDepth + 1);
}

TEST(FlowConversion, KeepsTheWalksOfRandomGraphsPastBothLimits) {
  constexpr Vertex Exit = 150;
  for (uint64_t seed = 0; seed < 20 && !HasFailure(); ++seed) {
    // A long chain with early exits and a few jumps ahead. In every other one, blocks step back.
    std::mt19937_64 random(seed);
    Adjacency flow{{1}, {2}};
    for (Vertex block = 2; block < Exit; ++block) {
      const Vertex ahead = random() % 30 == 0 ? block + 2 + (random() % 10) : Exit;
      flow.push_back({block + 1});
      if (seed % 2 == 0)
        flow.back().push_back(block - 1);
      if (block + 1 < Exit && random() % 4 != 0)
        flow.back().push_back(std::min(ahead, Exit));
    }
    flow.emplace_back();

    Graph converted;
    ExpectSameWalks(flow, converted, 10);
  }
}

} // namespace
} // namespace jlm::tests
