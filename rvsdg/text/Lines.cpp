#include "rvsdg/text/Lines.hpp"

#include "rvsdg/text/ReadText.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace jlm::rvsdg {
namespace {

constexpr std::string_view Blanks = " \t\r";
constexpr std::string_view Opening = "([{<";
constexpr std::string_view Closing = ")]}>";
/// A message shows so many bytes of a token, and of a line on each side of the fault.
constexpr size_t MaxBytesShown = 80;

bool IsControl(unsigned char c) {
  return c < ' ' || c == 0x7F;
}

bool IsUtf8Continuation(unsigned char c) {
  return (c & 0xC0U) == 0x80;
}

bool IsPartOfWord(char c) {
  return !IsControl(c) && std::string_view(" ,:=()[]{}<>*#;\"%@").find(c) == std::string_view::npos;
}

/// Nothing that a terminal would obey.
std::string Printable(std::string_view bytes) {
  std::string text(bytes);
  std::ranges::replace_if(text, IsControl, ' ');
  return text;
}

/// The text begins with a quote.
size_t LengthOfString(std::string_view text) {
  const size_t closing = text.find('"', 1);
  if (closing == std::string_view::npos)
    throw TextFault(text, "this string is not closed on its line");
  return closing + 1;
}

size_t LengthOfToken(std::string_view text) {
  if (IsControl(text[0]))
    throw TextFault(text, "this is a control character; the file may not be UTF-8 text");
  if (text[0] == '"')
    return LengthOfString(text);
  const bool isName = text[0] == '%' || text[0] == '@';
  if (!isName && !IsPartOfWord(text[0]))
    return 1;
  size_t length = 1;
  if (isName && text.substr(1).starts_with('"'))
    length += LengthOfString(text.substr(1));
  while (length < text.size() && IsPartOfWord(text[length]))
    ++length;
  if (isName && length == 1)
    throw TextFault(text, fmt::format("expected a name after '{}'", text[0]));
  return length;
}

[[noreturn]] void RefuseNesting(std::string_view token, std::string_view what) {
  throw TextFault(token, fmt::format("{} nest more than {} deep", what, MaxTextNesting));
}

} // namespace

std::string DescribeFault(std::string_view fileName, std::string_view text, const char *position,
                          std::string_view cause) {
  const std::string_view before = text.substr(0, position - text.data());
  const std::string_view left = before.substr(before.rfind('\n') + 1);
  std::string_view right = text.substr(before.size(), MaxBytesShown);
  right = right.substr(0, right.find_first_of("\r\n"));
  const std::string_view shown = left.substr(left.size() - std::min(left.size(), MaxBytesShown));
  const auto width = [](std::string_view bytes) {
    return bytes.size() - std::ranges::count_if(bytes, IsUtf8Continuation);
  };
  return fmt::format("{}:{}:{}: {}\n{}{}\n{}^", fileName, std::ranges::count(before, '\n') + 1,
                     width(left) + 1, Printable(cause), Printable(shown), Printable(right),
                     std::string(width(shown), ' '));
}

std::string Excerpted(std::string_view token) {
  return std::string(token.substr(0, MaxBytesShown)) + (token.size() > MaxBytesShown ? "..." : "");
}

std::string Unquoted(std::string_view token) {
  std::string bytes;
  for (size_t i = 1; token[i] != '"'; ++i) {
    auto byte = static_cast<unsigned char>(token[i]);
    if (byte == '\\') {
      const std::string_view digits = token.substr(i + 1, 2);
      const char *first = std::to_address(digits.begin());
      if (std::from_chars(first, first + digits.size(), byte, 16).ptr - first != 2)
        throw TextFault(&token[i], "expected two hexadecimal digits after the backslash");
      i += 2;
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

Lines::Lines(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const size_t first = tokens_.size();
    AddTokens(line);
    if (tokens_.size() > first)
      lines_.push_back({first, tokens_.size() - first});
  }
  MatchBlocks();
}

Scanner Lines::Next() {
  const Line &line = lines_[next_++];
  const auto tokens = std::span(tokens_).subspan(line.firstToken, line.numTokens);
  return {tokens, std::to_address(tokens.back().end())};
}

void Lines::AddTokens(std::string_view line) {
  size_t depth = 0;
  while (true) {
    line.remove_prefix(std::min(line.find_first_not_of(Blanks), line.size()));
    if (line.empty() || line[0] == ';')
      return;
    const std::string_view token = tokens_.emplace_back(line.substr(0, LengthOfToken(line)));
    line.remove_prefix(token.size());
    if (Opening.find(token[0]) != std::string_view::npos && ++depth > MaxTextNesting)
      RefuseNesting(token, "brackets");
    if (Closing.find(token[0]) != std::string_view::npos && depth > 0)
      --depth;
  }
}

void Lines::MatchBlocks() {
  std::vector<Line *> open;
  const auto lastToken = [&](const Line &line) {
    return tokens_[line.firstToken + line.numTokens - 1];
  };
  for (Line &line : lines_) {
    if (tokens_[line.firstToken] == "}") {
      if (open.empty())
        throw TextFault(tokens_[line.firstToken], "this '}' closes nothing");
      open.pop_back();
    } else if (lastToken(line) == "{") {
      if (!open.empty())
        ++open.back()->numInnerBlocks;
      open.push_back(&line);
      if (open.size() > MaxTextNesting)
        RefuseNesting(lastToken(line), "blocks");
    }
  }
  if (!open.empty())
    throw TextFault(lastToken(*open.back()), "this '{' is not closed");
}

} // namespace jlm::rvsdg
