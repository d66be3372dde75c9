#pragma once

#include <optional>
#include <string>

namespace jlm::driver {

/// The name of a C++ function, taken apart.
struct FunctionName {
  /// Nothing for any other symbol.
  static std::optional<FunctionName> Of(const std::string &symbol);

  /// Such as "std::vector<int>", "emplace", "std::vector<int>::emplace<char>" and "(char)".
  std::string scope;
  std::string base;
  std::string qualified;
  std::string parameters;
};

/// The demangled name without parameters and template arguments, such as "std::vector::emplace".
/// A clone keeps its suffix.
std::string ShortName(std::string_view symbol);

} // namespace jlm::driver
