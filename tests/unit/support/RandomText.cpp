#include "tests/unit/support/RandomText.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace jlm::tests {
namespace {

/// Each step appends lines, and gives the name of a value.
class Writer {
public:
  explicit Writer(std::mt19937_64 &random) : random_(random) {}

  std::string Function() {
    const std::string number = Number(4);
    const std::string state = State(5);
    return fmt::format(
        "rvsdg version 1\n@f = lambda (%x: i32, %y: i32, %b: i1, %p: ptr, %io: io, %s: mem) {{\n"
        "%one = 1\n%A, %A.state = alloca i64 %one\n%B, %B.state = alloca i64 %one\n"
        "%all = merge %s, %A.state, %B.state\n{}yield {}, {}\n}}\n",
        text_, number, state);
  }

private:
  std::string Number(int depth) {
    if (depth == 0)
      return OneIn(2) ? OneOf({"%x", "%x", "%y"}) : Line(OneOf({"0", "1", "-1", "8"}), {});
    if (OneIn(5))
      return Line("load", {Address(), State(depth - 1)},
                  fmt::format(": i32, %after{}", numLoads_++));
    if (OneIn(5))
      return Choice({Test(depth - 1), Number(depth - 1), Number(depth - 1)}, OneIn(2));
    return Line(OneOf({"add", "add nsw", "sub", "mul", "and", "or", "xor", "shl", "lshr"}),
                {Number(depth - 1), Number(depth - 1)});
  }

  std::string State(int depth) {
    if (depth == 0)
      return "%all";
    if (OneIn(12))
      return Choice({"%b", State(depth - 1), State(depth - 1)}, /*isSelect=*/false);
    if (OneIn(6))
      return Line(OneOf({"merge", "join"}), {State(depth - 1), State(depth - 1)});
    return Line("store", {Address(), Number(depth / 2), State(depth - 1)});
  }

  std::string Test(int depth) {
    return Line("icmp " + OneOf({"eq", "ne", "ule", "sge"}), {Number(depth), Number(0)});
  }

  std::string Address() {
    if (OneIn(5))
      return Line("iobarrier", {"%A", "%io"});
    return OneIn(4) ? Line("gep i32", {"%A", "%one"}) : OneOf({"%p", "%A", "%B"});
  }

  std::string Choice(const std::vector<std::string> &operands, bool isSelect) {
    if (isSelect)
      return Line("select", operands);
    return Line(fmt::format("gamma {} {{\nwhen 1 (%v = {}) {{\nyield %v\n}}\n"
                            "when 0 (%v = {}) {{\nyield %v\n}}\n}}",
                            operands[0], operands[1], operands[2]),
                {});
  }

  /// Equal text is the same node.
  std::string Line(const std::string &operation, const std::vector<std::string> &operands,
                   const std::string &moreOutputs = {}) {
    const std::string line = fmt::format("{} {}", operation, fmt::join(operands, ", "));
    const auto [known, isNew] = names_.try_emplace(line, fmt::format("%{}", names_.size()));
    if (isNew)
      text_ += fmt::format("{}{} = {}\n", known->second, moreOutputs, line);
    return known->second;
  }

  bool OneIn(size_t count) { return random_() % count == 0; }
  std::string OneOf(std::initializer_list<const char *> words) {
    return words.begin()[random_() % words.size()];
  }

  std::mt19937_64 &random_;
  std::map<std::string, std::string> names_;
  std::string text_;
  size_t numLoads_ = 0;
};

} // namespace

std::string RandomText(std::mt19937_64 &random) {
  return Writer(random).Function();
}

} // namespace jlm::tests
