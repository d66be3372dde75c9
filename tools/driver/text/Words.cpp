#include "tools/driver/text/Words.hpp"

#include "rvsdg/text/Lines.hpp"

#include <fmt/core.h>
#include <llvm/IR/Value.h>

namespace jlm::driver::text {

std::string NameIn(std::string_view token) {
  const std::string_view name = token.substr(1);
  return name.starts_with('"') ? rvsdg::Unquoted(name) : std::string(name);
}

uint32_t ReadNumberUpTo(Scanner &tokens, uint32_t limit) {
  const Scanner start = tokens;
  const uint64_t number = tokens.Number();
  if (number > limit)
    start.FailExpecting(fmt::format("a number of at most {}", limit));
  return number;
}

uint64_t ReadAlignment(Scanner &tokens) {
  const Scanner start = tokens;
  const uint64_t alignment = tokens.Number();
  if (!std::has_single_bit(alignment) || alignment > ir::Value::MaximumAlignment)
    start.FailExpecting("an alignment that is a power of two, up to 2^32");
  return alignment;
}

std::string_view TakeStateName(Scanner &tokens) {
  tokens.Expect("{");
  const char *start = tokens.position();
  const char *end = start;
  while (!tokens.Take("}"))
    end = std::to_address(tokens.Next().end());
  return {start, end};
}

bool TakeSwitch(Scanner &tokens, const Switches &switches) {
  ir::StringRef word = tokens.Peek();
  const bool isOn = !word.consume_front(SwitchOffPrefix);
  const auto *found = std::ranges::find(switches, std::string_view(word), &Switch::name);
  if (found == switches.end())
    return false;
  tokens.Next();
  *found->value = isOn;
  return true;
}

void ReadDetails(Scanner &details, ir::function_ref<bool()> take) {
  while (!details.AtEnd() && take()) {
    if (!details.AtEnd())
      details.Expect(",");
  }
}

} // namespace jlm::driver::text
