#pragma once

/// \file
/// The tokens of the graph's text, as a `Dialect` reads them.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace jlm::rvsdg {

/// Goes through the tokens of one line, or of a part of it. A token is a word such as `add`,
/// `may-not-end` or `-1.5`, a name such as `%x.3` or `@"a b"`, a string in quotes, or one of the
/// characters `,:=()[]{}<>*#|`. Whatever finds something else than it expects calls `Fail`.
class Scanner {
public:
  /// \cond internal
  /// The tokens are views of one text, and `end` is the place after them.
  Scanner(std::span<const std::string_view> tokens, const char *end) : tokens_(tokens), end_(end) {}
  std::span<const std::string_view> tokens() const { return tokens_; }
  const char *position() const { return AtEnd() ? end_ : tokens_.front().data(); }
  /// Gives the next `count` tokens a scanner of their own, and skips them.
  Scanner Split(size_t count);
  /// \endcond

  bool AtEnd() const { return tokens_.empty(); }
  /// The next token; empty at the end.
  std::string_view Peek() const { return AtEnd() ? std::string_view() : tokens_.front(); }
  /// Takes the next token.
  std::string_view Next();
  /// Takes the next tokens if they are spelled exactly so, as in `Take("load volatile")`.
  bool Take(std::string_view text) {
    return !AtEnd() && text.starts_with(tokens_.front()[0]) && TakeTokens(text);
  }
  /// The same for tokens that must come.
  void Expect(std::string_view text);
  /// Takes a decimal number without a sign.
  uint64_t Number();
  /// Takes a string, and gives its bytes.
  std::string Bytes();

  /// Ends the reading with an error at the next token.
  [[noreturn]] void Fail(const std::string &cause) const;
  /// The same with the cause "expected `what`, but got" that token.
  [[noreturn]] void FailExpecting(std::string_view what) const;

private:
  bool TakeTokens(std::string_view text);

  std::span<const std::string_view> tokens_;
  const char *end_;
};

} // namespace jlm::rvsdg
