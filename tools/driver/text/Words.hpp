#pragma once

// The small things that all readers of the LLVM dialect take from a line.

#include "rvsdg/text/Scanner.hpp"
#include "tools/driver/text/Format.hpp"

#include <llvm/IR/CallingConv.h>

namespace jlm::driver::text {

using rvsdg::Scanner;

/// The name in a token such as `@f` or `%"a b"`.
std::string NameIn(std::string_view token);
uint32_t ReadNumberUpTo(Scanner &tokens, uint32_t limit);
inline uint32_t ReadSmallNumber(Scanner &tokens) {
  return ReadNumberUpTo(tokens, UINT32_MAX);
}
inline uint32_t ReadAddressSpace(Scanner &tokens) {
  return ReadNumberUpTo(tokens, ir::maxUIntN(24));
}
inline uint32_t ReadCallingConvention(Scanner &tokens) {
  return ReadNumberUpTo(tokens, ir::CallingConv::MaxID);
}
/// Takes a power of two that LLVM accepts as an alignment.
uint64_t ReadAlignment(Scanner &tokens);
/// Takes `{...}`, and gives what is between the braces.
std::string_view TakeStateName(Scanner &tokens);
/// Takes one of the words, if one comes, and gives its position.
template <class Enumeration>
bool TakeOneOf(Scanner &tokens, std::span<const std::string_view> words, Enumeration &chosen) {
  const auto word = std::ranges::find_if(words, [&](auto each) { return tokens.Take(each); });
  chosen = word == words.end() ? chosen : static_cast<Enumeration>(word - words.begin());
  return word != words.end();
}
/// Takes and sets one of the switches, if one comes.
bool TakeSwitch(Scanner &tokens, const Switches &switches);
/// Calls `take` for each of the details, until it has taken none.
void ReadDetails(Scanner &details, ir::function_ref<bool()> take);

} // namespace jlm::driver::text
