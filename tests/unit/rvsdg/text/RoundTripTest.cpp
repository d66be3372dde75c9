#include "rvsdg/Error.hpp"
#include "rvsdg/TextDump.hpp"
#include "tests/unit/support/ToyDialect.hpp"

#include <random>

namespace jlm::tests {
namespace {

/// Makes a function of all kinds of nodes, with awkward names.
class RandomFunction {
public:
  RandomFunction(Graph &graph, uint32_t seed) : random_(seed) {
    auto &lambda = LambdaNode::Create(graph.root(), "a \"function\"\n", NumberType::Create(),
                                      Types(2, NumberType::Create()));
    lambda.AddContext(graph.AddImport(NumberType::Create(), "import.1"));
    lambda.SetResults(Fill(lambda.body(), 3, Below(3)));
    graph.AddExport(lambda.output(0));
  }

private:
  size_t Below(size_t limit) { return random_() % limit; }

  /// Gives `numResults` of the region's values, which are all numbers.
  Outputs Fill(Region &region, size_t depth, size_t numResults) {
    Outputs values{&Constant(region, "op" + std::to_string(Below(3)))};
    for (Output &argument : region.arguments())
      values.push_back(&argument);
    for (size_t count = Below(5); count > 0; --count)
      std::ranges::copy(AddNode(region, values, depth).Results(), std::back_inserter(values));

    const std::array names{"", "", "x", "x.1", "7", "two words", "\xFF;\\", "yield"};
    for (Output *value : values)
      value->SetName(names.at(Below(names.size())));
    return Some(values, numResults);
  }

  Outputs Some(const Outputs &values, size_t count) {
    Outputs chosen(count);
    std::ranges::generate(chosen, [&] { return values[Below(values.size())]; });
    return chosen;
  }

  Node &AddNode(Region &region, const Outputs &values, size_t depth) {
    const size_t kind = Below(depth > 0 ? 4 : 2);
    if (kind == 0) {
      Node &sum = SimpleNode::Create(region, ToyAddition(), Some(values, 2));
      sum.annotations.flags = random_() & 5U;
      return sum;
    }
    const Outputs operands = Some(values, Below(4));
    if (kind == 1) {
      const ToyOperation operation("op", Types(operands.size(), NumberType::Create()),
                                   Types(Below(3), NumberType::Create()));
      return SimpleNode::Create(region, operation, operands);
    }
    return kind == 2 ? AddGamma(region, operands, depth - 1)
                     : AddTheta(region, operands, depth - 1);
  }

  Node &AddGamma(Region &region, const Outputs &entries, size_t depth) {
    GammaNode &gamma =
        GammaNode::Create(LabelOperation::Create(region, Below(9)), AnySelector(1 + Below(3)));
    for (size_t count = Below(3); count > 0; --count)
      gamma.AddExit(*NumberType::Create());
    for (Region &arm : gamma.arms()) {
      for (Output *entry : entries)
        gamma.AddEntry(arm, *entry);
      const Outputs results = Fill(arm, depth, gamma.noutputs());
      for (Input &result : arm.results())
        result.SetOrigin(*results[result.index()]);
    }
    return gamma;
  }

  Node &AddTheta(Region &region, const Outputs &initials, size_t depth) {
    ThetaNode &theta = ThetaNode::Create(region);
    for (Output *initial : initials)
      theta.AddLoopValue(*initial);
    const Outputs results = Fill(theta.body(), depth, initials.size());
    for (size_t i = 0; i < results.size(); ++i)
      theta.loop_value(i).post.SetOrigin(*results[i]);
    theta.SetPredicate(PoisonOperation::Create(theta.body(), *ControlType::Create()),
                       AnySelector(2));
    return theta;
  }

  Selector AnySelector(size_t numArms) {
    std::vector<Selector::Case> cases{{UINT64_MAX, Below(numArms)}};
    for (size_t value = Below(4); value > 0; --value)
      cases.emplace_back(value - 1, Below(numArms));
    return {numArms, cases, Below(2) == 0 ? std::nullopt : std::optional<uint32_t>(Below(numArms))};
  }

  std::mt19937 random_;
};

std::string RandomText(uint32_t seed) {
  Graph graph;
  const RandomFunction function(graph, seed);
  return ToText(graph.root());
}

std::string ReadAndPrint(std::string_view text) {
  Graph graph;
  ToyDialect dialect;
  ReadText(graph, text, dialect, "x");
  Verify(graph.root());
  return ToText(graph.root());
}

TEST(RoundTrip, TextThatIsReadAndPrintedIsTheSame) {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    const std::string text = RandomText(seed);
    ASSERT_EQ(ReadAndPrint(text), text) << "seed " << seed;
  }
}

TEST(RoundTrip, DamagedTextGivesAValidGraphOrAFaultWithItsPlace) {
  size_t numRefused = 0;
  for (uint32_t seed = 0; seed < 1000; ++seed) {
    std::mt19937 random(seed);
    std::string text = RandomText(seed % 50);
    const std::string piece = text.substr(random() % text.size(), random() % 12);
    const size_t position = random() % text.size();
    text.replace(position, random() % 12, piece);
    try {
      ReadAndPrint(text);
    } catch (const Error &error) {
      ASSERT_TRUE(std::string_view(error.what()).starts_with("x:")) << error.what() << "\n" << text;
      ++numRefused;
    }
  }
  EXPECT_GT(numRefused, 500);
}

} // namespace
} // namespace jlm::tests
