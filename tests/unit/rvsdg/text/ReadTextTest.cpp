#include "rvsdg/text/ReadText.hpp"
#include "rvsdg/TextDump.hpp"
#include "tests/unit/support/Errors.hpp"
#include "tests/unit/support/ToyDialect.hpp"

namespace jlm::tests {
namespace {

std::string ReadAndPrint(std::string_view text) {
  Graph graph;
  ToyDialect dialect;
  ReadText(graph, text, dialect, "x.rvsdg");
  Verify(graph.root());
  return ToText(graph.root());
}

/// The lines as the body of a function, whose first line is the text's second.
std::string InFunction(const std::string &lines) {
  return "@f: number = lambda (%x: number, %e: effect, %c: ctl) {\n" + lines + "\n}\n";
}

std::string Repeated(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i)
    all += text;
  return all;
}

TEST(ReadText, AHandWrittenTextNeedsFewTypesAndNoNumbers) {
  EXPECT_EQ(ReadAndPrint(R"(
    ; A name belongs to its region.
    @f: number = lambda (%x: number, %c: ctl) {
      %y = gamma %c {
        when 1, 5 (%x = %x) {
          %twice = add fast exact %x, %x  ; flags come in any order
          yield %twice
        }
        when default {
          %"no value": number = poison
          yield %"no value"
        }
      }
      yield %y
    }
    export @f)"),
            R"(@f: number = lambda (%x.0: number, %c.1: ctl) {
  %y.4: number = gamma %c.1 {
    when 1, 5 (%x.2 = %x.0) {
      %twice.3: number = add exact fast %x.2, %x.2
      yield %twice.3
    }
    when default () {
      %"no value".5: number = poison
      yield %"no value".5
    }
  }
  yield %y.4
}
export @f
)");
}

TEST(ReadText, ANameInAPhiIsTheVariableInsideAndTheDefinitionInTheResults) {
  Graph graph;
  ToyDialect dialect;
  ReadText(graph, R"(
    @f, @g = phi (@f: number, @g: number) {
      @f: number = lambda (%other = @g) {
      }
      @g: number = lambda (%other = @f) {
      }
      yield @f, @g
    })",
           dialect);
  const Region &body = As<PhiNode>(graph.root().first_node())->body();
  EXPECT_EQ(&body.last_node()->operand(0), &body.argument(0));
  EXPECT_EQ(body.result(0).origin().node(), body.first_node());
}

TEST(ReadText, ALoopThatRepeatsByDefaultSaysWhenItEnds) {
  const std::string test = "is 2, default exit when 0, 7\n";
  EXPECT_TRUE(Contains(
      ReadAndPrint(InFunction("%d = theta (%c = %c) {\nyield %c\nrepeat when %c " + test + "}")),
      test));
}

TEST(ReadText, AFileFromWindowsReadsTheSame) {
  EXPECT_EQ(ReadAndPrint("\xEF\xBB\xBFimport @x: number\r\n\r\n\texport @x ; all\r\n"),
            ReadAndPrint("import @x: number\nexport @x"));
}

TEST(ReadText, AFaultGivesItsPlaceAndItsLineWithACaret) {
  EXPECT_ERROR(ReadAndPrint(InFunction("  %größe = add %x, %z")),
               "x.rvsdg:2:20: %z is not defined above in this region\n"
               "  %größe = add %x, %z\n"
               "                   ^");
}

TEST(ReadText, EachFaultIsNamedAtItsLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"%y = mul %x, %x", "2:6: expected an operation, but got 'mul'"},
      {"%y: word = add %x, %x", "2:5: expected a type, but got 'word'"},
      {"%y = add nsw %x, %x", "2:10: expected a flag of 'add', or its operands"},
      {"%y = add %x, %e", "2:6: add: "},
      {"%y: effect = add %x, %x", "2:1: this has the type number, not effect"},
      {"%y, %z = add %x, %x", "2:1: the node has 1 outputs, but the line names 2"},
      {"%x = add %x, %x", "2:1: %x is already defined"},
      {"%y = poison", "2:1: this needs its type"},
      {"%y = label 4294967296", "2:6: a label has at most 32 bits"},
      {R"(%"a\4" = label 1)", "2:4: expected two hexadecimal digits"},
      {R"(%"a = label 1)", "2:2: this string is not closed"},
      {std::string("%y\0", 3), "2:3: this is a control character"},
      {"gamma %x {\nwhen 1 {\n}\n}", "2:1: gamma: "},
      {"gamma %c {\n}", "2:1: a gamma needs an arm"},
      {"gamma %c {\nwhen 1 {\n}\nwhen 1 {\n}\n}", "2:1: selector: expected distinct case values"},
      {"%y = gamma %c {\nwhen 1 {\nyield %x\n}\n}", "4:7: an edge crosses a region's border"},
      {"%y = gamma %c {\nwhen 1 (%x = %x) {\nyield %x\n}\nwhen 0 (%e = %e) {\nyield %e\n}\n}",
       "7:1: a result and its output differ in type: effect for number"},
      {"%y = theta (%i = %x) {\nyield %i, %i\n}", "3:1: the results do not match the outputs"},
      {"%y = theta (%i = %x) {\nyield %i\n}", "4:1: expected 'repeat when', but got '}'"},
      {"%y = theta (%i: number) {\n}", "2:13: an argument has no input"},
      {"%y: number = delta {\n}", "3:1: a delta needs exactly one initial value"},
      {"gamma %c {", "1:55: this '{' is not closed"},
      {"}", "3:1: this '}' closes nothing"}};
  for (const auto &[lines, message] : faults)
    EXPECT_ERROR(ReadAndPrint(InFunction(lines)), "x.rvsdg:" + message) << lines;
}

TEST(ReadText, NestingHasALimit) {
  const auto loops = [](size_t depth) {
    return "import %c: ctl\n" + Repeated("%d = theta (%c = %c) {\n", depth) +
           Repeated("yield %c\nrepeat when %c is 1\n}\n", depth);
  };
  Graph graph;
  ToyDialect dialect;
  ReadText(graph, loops(MaxTextNesting), dialect);
  EXPECT_EQ(graph.root().num_nodes(), 1);
  EXPECT_ERROR(ReadAndPrint(loops(MaxTextNesting + 1)), "blocks nest more than 4096 deep");
  EXPECT_ERROR(ReadAndPrint("import %x: " + Repeated("[", MaxTextNesting + 1)),
               "brackets nest more than 4096 deep");
}

} // namespace
} // namespace jlm::tests
