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

/// The lines that hold more than a comment. One that ends with `{` opens a block, and one that
/// begins with `}` closes it.
class Lines {
public:
  /// Throws a `TextFault` for a bad token, a block that is not closed, or nesting past the limit.
  explicit Lines(std::string_view text);

  bool AtEnd() const { return next_ == lines_.size(); }
  /// There must be one.
  Scanner Next();
  /// How many blocks stand directly in the one that the latest line has opened.
  size_t NumInnerBlocks() const { return lines_[next_ - 1].numInnerBlocks; }

private:
  struct Line {
    size_t firstToken;
    size_t numTokens;
    size_t numInnerBlocks = 0;
  };

  void AddTokens(std::string_view line);
  void MatchBlocks();

  std::vector<std::string_view> tokens_;
  std::vector<Line> lines_;
  size_t next_ = 0;
};

} // namespace jlm::rvsdg
