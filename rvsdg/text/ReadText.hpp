#pragma once

/// \file
/// Reads a graph from the text that `ToText` writes, or that a person has written.

#include "rvsdg/Graph.hpp"
#include "rvsdg/text/Scanner.hpp"

namespace jlm::rvsdg {

/// Blocks in braces may nest this deep, and so may the brackets in one line.
constexpr size_t MaxTextNesting = 4096;

/// Reads the types and simple operations of one language, as their `debug_string` spells them. The
/// structural nodes, `ctl`, `label` and `poison` are read without it.
class Dialect {
public:
  virtual ~Dialect() = default;

  /// Takes the tokens of a type. Null, with none taken, if it knows no such type.
  virtual TypePtr ReadType(Scanner &tokens) = 0;

  /// Takes the tokens of an operation, but not its flags. Null if it knows no such operation.
  /// `operands` are the types of the values that the line names. `results` has the type of each
  /// output, or null where the line leaves it out. If they do not fit the operation that this
  /// gives, that is reported.
  virtual std::unique_ptr<SimpleOperation> ReadOperation(Scanner &tokens, const Types &operands,
                                                         const Types &results) = 0;
};

/// Adds the text's imports, nodes and exports to the root region. docs/text.md has the notation.
///
/// A fault is an `Error` with `fileName:line:column`, the cause, and the line with a caret. The
/// graph is then unfinished, and of no further use.
void ReadText(Graph &graph, std::string_view text, Dialect &dialect,
              std::string_view fileName = "<text>");

} // namespace jlm::rvsdg
