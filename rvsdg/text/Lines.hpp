#pragma once

// A text as lines of tokens, and the messages about places in it.

#include "rvsdg/Error.hpp"
#include "rvsdg/text/Scanner.hpp"

#include <vector>

namespace jlm::rvsdg {

/// A fault whose place is still a pointer into the text.
struct TextFault : Error {
  TextFault(const char *position, const std::string &cause) : Error(cause), position(position) {}
  TextFault(std::string_view token, const std::string &cause)
      : Error(cause), position(token.data()) {}

  const char *position;
};

/// "file:line:column: cause", and below it the line with a caret.
std::string DescribeFault(std::string_view fileName, std::string_view text, const char *position,
                          std::string_view cause);

/// A token for a message: cut short if it is long.
std::string Excerpted(std::string_view token);

/// The bytes of the string with which the token begins.
std::string Unquoted(std::string_view token);

/// Takes a line, and gives it without its comment and the blanks at its ends.
std::string_view TakeCode(std::string_view &text);

/// The lines that hold more than a comment. One that ends with `{` opens a block, and one that
/// begins with `}` closes it.
class Lines {
public:
  /// Throws a `TextFault` for a block that is not closed, or blocks that nest past the limit.
  explicit Lines(std::string_view text);

  bool AtEnd() const { return rest_.empty(); }
  /// There must be one. The scanner serves until the next call. Throws for a bad token.
  Scanner Next();
  /// How many blocks stand directly in the one that the latest line has opened.
  size_t NumInnerBlocks() const { return numInnerBlocks_[numOpened_ - 1]; }

private:
  void MatchBlocks();
  /// Drops the lines without a token that come next.
  void SkipEmptyLines();
  void Tokenize(std::string_view line);

  std::string_view rest_;
  std::vector<std::string_view> tokens_;
  /// For each block, in the order in which they open.
  std::vector<size_t> numInnerBlocks_;
  size_t numOpened_ = 0;
};

} // namespace jlm::rvsdg
