#pragma once

// How a dialect adds to the text what a reader needs, and a person mostly does not.

#include "rvsdg/TextDump.hpp"

namespace jlm::rvsdg {

/// The items at the end of a line, as in `| no-unwind, !dbg !12`.
class DetailList {
public:
  explicit DetailList(std::string &text) : text_(text) {}

  /// Begins an item, and gives the text to go on with.
  std::string &Add(std::string_view start) {
    return text_.append(std::exchange(isEmpty_, false) ? " | " : ", ").append(start);
  }

private:
  std::string &text_;
  bool isEmpty_ = true;
};

/// As it stands, it adds nothing.
class TextDetails {
public:
  virtual ~TextDetails() = default;

  /// These two are asked once for each type and operation.
  virtual std::string Spell(const Type &type) { return type.debug_string(); }
  virtual std::string Spell(const Operation &operation) { return operation.debug_string(); }

  /// For the node's last line.
  virtual void AddDetails(const Node & /*node*/, DetailList /*details*/) {}
  virtual bool Shows(const Note & /*note*/) const { return false; }
  /// Appends the note's line, without its end.
  virtual void Write(const Note & /*note*/, const Arena & /*arena*/, std::string & /*text*/) {}
  /// For a node whose last operands are states that it gives back. If this says yes, the text has
  /// lines that only pass those on.
  virtual bool IsIdle(const Node & /*node*/) const { return false; }
  /// Is told where in the text the lines of a region's nodes begin and end.
  virtual void NoteContents(const Region & /*region*/, size_t /*begin*/, size_t /*end*/) {}
};

/// Like `ToText`, with the details.
void AppendText(std::string &text, const Region &region, TextDetails &details,
                Commentator *commentator);
void AppendText(std::string &text, const Node &node, TextDetails &details,
                Commentator *commentator);

} // namespace jlm::rvsdg
