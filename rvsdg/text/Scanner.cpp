#include "rvsdg/text/Scanner.hpp"

#include "rvsdg/text/Lines.hpp"

#include <fmt/core.h>

#include <charconv>

namespace jlm::rvsdg {

Scanner Scanner::Split(size_t count) {
  const auto first = tokens_.first(count);
  tokens_ = tokens_.subspan(count);
  return {first, position()};
}

std::string_view Scanner::Next() {
  if (AtEnd())
    FailExpecting("more");
  return Split(1).Peek();
}

bool Scanner::TakeTokens(std::string_view text) {
  if (Peek() == text) {
    tokens_ = tokens_.subspan(1);
    return true;
  }
  for (size_t count = 1; count <= tokens_.size(); ++count) {
    const std::string_view spelling(position(), std::to_address(tokens_[count - 1].end()));
    if (!text.starts_with(spelling))
      return false;
    if (spelling.size() == text.size()) {
      Split(count);
      return true;
    }
  }
  return false;
}

void Scanner::Expect(std::string_view text) {
  if (!Take(text))
    FailExpecting(fmt::format("'{}'", text));
}

uint64_t Scanner::Number() {
  const std::string_view token = Peek();
  uint64_t number = 0;
  const char *end = std::to_address(token.end());
  const auto [stop, error] = std::from_chars(std::to_address(token.begin()), end, number);
  if (error != std::errc() || stop != end)
    FailExpecting("a whole number of at most 64 bits");
  Next();
  return number;
}

std::string Scanner::Bytes() {
  if (!Peek().starts_with('"'))
    FailExpecting("a string in quotes");
  return Unquoted(Next());
}

void Scanner::Fail(const std::string &cause) const {
  throw TextFault(position(), cause);
}

void Scanner::FailExpecting(std::string_view what) const {
  Fail(AtEnd() ? fmt::format("expected {} here", what)
               : fmt::format("expected {}, but got '{}'", what, Excerpted(Peek())));
}

} // namespace jlm::rvsdg
