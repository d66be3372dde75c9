#pragma once

#include "rvsdg/text/Numbering.hpp"
#include "rvsdg/text/Scanner.hpp"

namespace jlm::rvsdg {

class DetailedDialect;

/// Whether the token is one such as `%x` or `@f`.
inline bool IsReference(std::string_view token) {
  return token.starts_with('%') || token.starts_with('@');
}

/// What the names in the text of one region stand for. Faults are `TextFault`s.
class Scope {
public:
  Scope(Region &root, Numbering &numbering, DetailedDialect &dialect)
      : region_(root), numbering_(numbering), dialect_(dialect) {}
  /// The body of a lambda has a numbering of its own.
  Scope(Region &region, const Scope &outer, Numbering *numbering = nullptr)
      : region_(region), outer_(&outer), numbering_(numbering ? *numbering : outer.numbering_),
        dialect_(outer.dialect_) {}

  Region &region() const { return region_; }

  /// Also names the value: `%sum.7` and `%sum` give it the name "sum", and `%7` none.
  void Define(std::string_view reference, Output &value);
  /// Takes a reference.
  Output &Read(Scanner &tokens);
  /// Takes references with commas between them, up to the end.
  void ReadAll(Scanner &tokens, Outputs &values);
  /// Takes a reference to any value of the function, for a note. The slot may be filled later.
  void Mention(Scanner &tokens, Output *&slot) const;

  /// In a phi, a definition has the name of its recursion variable. The name stands for the
  /// variable until this is called, and in the results for the definition.
  void BeginResults();

private:
  Output *Find(std::string_view reference) const;

  Region &region_;
  const Scope *outer_ = nullptr;
  Numbering &numbering_;
  DetailedDialect &dialect_;
  FlatMap<std::string_view, Output *> values_;
  std::unordered_map<std::string_view, Output *> recursiveDefinitions_;
};

} // namespace jlm::rvsdg
