#pragma once

#include "rvsdg/Region.hpp"
#include "rvsdg/text/Scanner.hpp"

#include <unordered_map>

namespace jlm::rvsdg {

/// Whether the token is one such as `%x` or `@f`.
inline bool IsReference(std::string_view token) {
  return token.starts_with('%') || token.starts_with('@');
}

/// What the names in the text of one region stand for. Faults are `TextFault`s.
class Scope {
public:
  /// `outer` is null for the root region.
  Scope(Region &region, const Scope *outer) : region_(region), outer_(outer) {}

  Region &region() const { return region_; }

  /// Also names the value: `%sum.7` and `%sum` give it the name "sum", and `%7` none.
  void Define(std::string_view reference, Output &value);
  /// Takes a reference.
  Output &Read(Scanner &tokens) const;
  /// Takes references with commas between them, up to the end.
  Outputs ReadAll(Scanner &tokens) const;

  /// In a phi, a definition has the name of its recursion variable. The name stands for the
  /// variable until this is called, and in the results for the definition.
  void BeginResults();

private:
  using Values = std::unordered_map<std::string_view, Output *>;

  Region &region_;
  const Scope *outer_;
  Values values_;
  Values recursiveDefinitions_;
};

} // namespace jlm::rvsdg
