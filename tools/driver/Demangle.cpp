#include "tools/driver/Demangle.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Demangle/Demangle.h>

#include <array>
#include <memory>

namespace jlm::driver {
namespace {

using ::llvm::StringRef;

/// The source does not spell these.
constexpr std::array UnspelledScopes{"(anonymous namespace)::", "__cxx11::", "__1::"};

std::string Taken(char *text) {
  const std::unique_ptr<char, decltype(&std::free)> owner(text, std::free);
  return text ? text : "";
}

/// Drops what stands in brackets, but for those that are the name of an operator.
std::string WithoutTypes(StringRef name) {
  std::string text;
  size_t depth = 0;
  while (!name.empty()) {
    if (::llvm::any_of(UnspelledScopes, [&](StringRef scope) { return name.consume_front(scope); }))
      continue;
    size_t length = 1;
    if (name.starts_with("operator()") || name.starts_with("operator[]"))
      length = StringRef("operator()").size();
    else if (name.starts_with("operator") || name.starts_with("->"))
      length =
          name.find_first_not_of("<=>-", name.front() == '-' ? 0 : StringRef("operator").size());
    const StringRef token = name.take_front(length);
    name = name.drop_front(token.size());
    if (token == "<" || token == "(" || token == "[")
      ++depth;
    else if (depth == 0)
      text += token;
    else if (token == ">" || token == ")" || token == "]")
      --depth;
  }
  return text;
}

} // namespace

std::optional<FunctionName> FunctionName::Of(const std::string &symbol) {
  ::llvm::ItaniumPartialDemangler parts;
  if (parts.partialDemangle(symbol.c_str()) || !parts.isFunction())
    return std::nullopt;
  return FunctionName{Taken(parts.getFunctionDeclContextName(nullptr, nullptr)),
                      Taken(parts.getFunctionBaseName(nullptr, nullptr)),
                      Taken(parts.getFunctionName(nullptr, nullptr)),
                      Taken(parts.getFunctionParameters(nullptr, nullptr))};
}

std::string ShortName(std::string_view symbol) {
  const std::string mangled(symbol.substr(0, symbol.find('.')));
  const std::string suffix(symbol.substr(mangled.size()));
  if (const auto name = FunctionName::Of(mangled))
    return WithoutTypes(name->scope.empty() ? "" : name->scope + "::") + name->base + suffix;
  const std::string demangled = ::llvm::demangle(symbol);
  return demangled == symbol ? demangled : WithoutTypes(StringRef(demangled).split(" (.").first);
}

} // namespace jlm::driver
