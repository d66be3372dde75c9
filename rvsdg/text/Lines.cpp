#include "rvsdg/text/Lines.hpp"

#include "rvsdg/text/ReadText.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace jlm::rvsdg {
namespace {

/// A message shows so many bytes of a token, and of a line on each side of the fault.
constexpr size_t MaxBytesShown = 80;

constexpr bool IsControl(unsigned char c) {
  return c < ' ' || c == 0x7F;
}

bool IsUtf8Continuation(unsigned char c) {
  return (c & 0xC0U) == 0x80;
}

enum class Character : uint8_t { InWord, Blank, Opening, Closing, Other };

constexpr auto Characters = [] {
  std::array<Character, UINT8_MAX + 1> table{};
  for (size_t c = 0; c < table.size(); ++c)
    table[c] = IsControl(c) ? Character::Other : Character::InWord;
  const auto set = [&](std::string_view all, Character kind) {
    for (const unsigned char c : all)
      table[c] = kind;
  };
  set(" \t\r", Character::Blank);
  set("([{<", Character::Opening);
  set(")]}>", Character::Closing);
  set(",:=*#|;\"%@", Character::Other);
  return table;
}();

Character KindOf(unsigned char c) {
  return Characters[c];
}

bool IsPartOfWord(char c) {
  return KindOf(c) == Character::InWord;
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

std::string_view TakeLine(std::string_view &text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

void SkipBlanks(std::string_view &text) {
  text.remove_prefix(
      std::ranges::find_if(text, [](char c) { return KindOf(c) != Character::Blank; }) -
      text.begin());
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

std::string_view TakeCode(std::string_view &text) {
  std::string_view line = TakeLine(text);
  SkipBlanks(line);
  if (line.find(';') != std::string_view::npos) {
    bool isInString = false;
    const auto beginsComment = [&](char c) { return !(isInString ^= c == '"') && c == ';'; };
    line = {line.begin(), std::ranges::find_if(line, beginsComment)};
  }
  while (!line.empty() && KindOf(line.back()) == Character::Blank)
    line.remove_suffix(1);
  return line;
}

Lines::Lines(std::string_view text) : rest_(text) {
  MatchBlocks();
  SkipEmptyLines();
}

Scanner Lines::Next() {
  Tokenize(TakeLine(rest_));
  SkipEmptyLines();
  numOpened_ += tokens_.front() != "}" && tokens_.back() == "{";
  return {tokens_, std::to_address(tokens_.back().end())};
}

void Lines::SkipEmptyLines() {
  for (SkipBlanks(rest_); rest_.starts_with('\n') || rest_.starts_with(';'); SkipBlanks(rest_))
    TakeLine(rest_);
}

void Lines::Tokenize(std::string_view line) {
  tokens_.clear();
  size_t depth = 0;
  for (SkipBlanks(line); !line.empty() && line[0] != ';'; SkipBlanks(line)) {
    const std::string_view token = tokens_.emplace_back(line.data(), LengthOfToken(line));
    line.remove_prefix(token.size());
    if (KindOf(token[0]) == Character::Opening && ++depth > MaxTextNesting)
      RefuseNesting(token, "brackets");
    if (KindOf(token[0]) == Character::Closing && depth > 0)
      --depth;
  }
}

void Lines::MatchBlocks() {
  // The number of each open block, and its brace.
  std::vector<std::pair<size_t, std::string_view>> open;
  for (std::string_view text = rest_; !text.empty();) {
    const std::string_view code = TakeCode(text);
    if (code.starts_with('}')) {
      if (open.empty())
        throw TextFault(code, "this '}' closes nothing");
      open.pop_back();
    } else if (code.ends_with('{')) {
      if (!open.empty())
        ++numInnerBlocks_[open.back().first];
      open.emplace_back(numInnerBlocks_.size(), code.substr(code.size() - 1));
      numInnerBlocks_.push_back(0);
      if (open.size() > MaxTextNesting)
        RefuseNesting(open.back().second, "blocks");
    }
  }
  if (!open.empty())
    throw TextFault(open.back().second, "this '{' is not closed");
}

} // namespace jlm::rvsdg
