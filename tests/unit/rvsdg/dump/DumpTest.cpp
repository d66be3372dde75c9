#include "rvsdg/dump/Dump.hpp"

#include "rvsdg/TextDump.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {
namespace {

class Dumps : public ToyGraph {
protected:
  LambdaNode &Function(const std::string &name, const std::string &operation) {
    LambdaNode &lambda = LambdaNode::Create(root, name, number, {number});
    Output *result = &Apply(operation, {&lambda.body().argument(0)});
    lambda.SetResults({&result, 1});
    return lambda;
  }
};

bool Has(const std::string &text, const std::string &part) {
  return text.find(part) != std::string::npos;
}

TEST_F(Dumps, EachFormatIsOneCallAndCanBeNarrowed) {
  const LambdaNode &wanted = Function("chosen_function", "negate");
  Function("other_function", "double");
  for (const DumpFormat format :
       {DumpFormat::Text, DumpFormat::Tree, DumpFormat::Dot, DumpFormat::Json, DumpFormat::Html}) {
    EXPECT_TRUE(Has(Dump(graph, format), "other_function"));
    const std::string narrowed = Dump(graph, format, {.functions = std::vector{&wanted}});
    EXPECT_TRUE(Has(narrowed, "chosen_function"));
    EXPECT_FALSE(Has(narrowed, "other_function"));
  }
}

TEST_F(Dumps, TreeCountsNodesAtEachDepth) {
  GammaNode &gamma = IfElse();
  LoopIn(gamma.arm(0));
  EXPECT_EQ(Dump(graph, DumpFormat::Tree), "root: 1 node, 3 in all\n"
                                           "  gamma: 2 arms\n"
                                           "    when 1: 1 node, 2 in all\n"
                                           "      theta: 1 node\n"
                                           "    when 0: 0 nodes\n");
}

TEST_F(Dumps, AHalfBuiltGraphCanBePrinted) {
  ThetaNode::Create(root).AddLoopValue(*number);
  EXPECT_TRUE(Has(Dump(graph, DumpFormat::Text), "= <unconnected>"));
  EXPECT_TRUE(Has(Dump(graph, DumpFormat::Json), R"("inputs":[null])"));
  EXPECT_TRUE(Has(Dump(graph, DumpFormat::Dot), "theta"));
}

TEST_F(Dumps, PrintingFromADebuggerLeavesTheMarksOfAPassAlone) {
  Output &sum = Apply("add", {&x, &y});
  const uint32_t mark = sum.node()->mark = root.arena().NewMark();
  testing::internal::CaptureStderr();
  sum.dump();
  sum.node()->dump();
  x.dump();
  root.dump();
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "%4: number = add @x, @y\n"
                                                    "%4: number = add @x, @y\n"
                                                    "argument @x: number\n" +
                                                        ToText(root));
  EXPECT_EQ(sum.node()->mark, mark);
}

} // namespace
} // namespace jlm::tests
