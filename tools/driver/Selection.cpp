#include "tools/driver/Selection.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/driver/Demangle.hpp"
#include "tools/driver/Files.hpp"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/GlobPattern.h>

namespace jlm::driver {
namespace {

using ::llvm::StringRef;
using llvm::Symbol;

constexpr size_t NumSuggestions = 5;

struct Candidate {
  const Symbol *function;
  /// The symbol's name comes first.
  std::vector<std::string> spellings;
};

std::vector<std::string> SpellingsOf(const std::string &name) {
  std::vector<std::string> spellings{name, ::llvm::demangle(name), rvsdg::QuoteName(name),
                                     "@" + rvsdg::QuoteName(name)};
  const std::optional<FunctionName> parts = FunctionName::Of(name);
  if (!parts)
    return spellings;
  const auto &[scope, base, qualified, parameters] = *parts;
  spellings.push_back(ShortName(name));
  // With or without its outer scopes, its template arguments and its parameters.
  for (const std::string &whole :
       {fmt::format("{}::{}", scope, base), qualified, qualified + parameters}) {
    spellings.push_back(whole);
    for (size_t end = whole.find("::"); end <= scope.size(); end = whole.find("::", end + 2))
      spellings.push_back(whole.substr(end + 2));
  }
  return spellings;
}

/// The text as it is, unless it holds what a terminal would obey.
std::string Displayable(const std::string &text) {
  const auto isControl = [](unsigned char c) { return std::iscntrl(c); };
  return std::ranges::any_of(text, isControl) ? rvsdg::QuoteBytes(text) : text;
}

/// A literal match rules out the pattern, since `f(char*)` and `operator[]` look like patterns.
std::vector<const Symbol *> Matches(const std::vector<Candidate> &candidates,
                                    const std::string &name) {
  std::vector<const Symbol *> matches;
  const auto collect = [&](const auto &accepts) {
    for (const Candidate &candidate : candidates) {
      if (std::ranges::any_of(candidate.spellings, accepts))
        matches.push_back(candidate.function);
    }
  };
  collect([&](const std::string &spelling) { return spelling == name; });
  if (!matches.empty())
    return matches;
  if (const auto pattern = expectedToOptional(::llvm::GlobPattern::create(name)))
    collect([&](const std::string &spelling) { return pattern->match(spelling); });
  return matches;
}

/// Names that contain the wanted one are nearest.
std::pair<bool, unsigned> Distance(const Candidate &candidate, StringRef name) {
  std::pair nearest(true, UINT_MAX);
  for (const StringRef spelling : candidate.spellings)
    nearest = std::min(nearest, {!spelling.contains_insensitive(name.trim('*')),
                                 spelling.edit_distance_insensitive(name)});
  return nearest;
}

std::string NearestNames(const std::vector<Candidate> &candidates, const std::string &name) {
  std::vector<std::pair<std::pair<bool, unsigned>, size_t>> ranking;
  for (const auto &[index, candidate] : ::llvm::enumerate(candidates))
    ranking.emplace_back(Distance(candidate, name), index);
  std::ranges::sort(ranking);
  ranking.resize(std::min(ranking.size(), NumSuggestions));

  std::string text;
  for (const auto &[distance, index] : ranking) {
    const std::string &symbol = candidates[index].function->name;
    const std::string demangled = ::llvm::demangle(symbol);
    text += "\n  " + rvsdg::QuoteName(symbol) +
            (demangled == symbol ? "" : "  " + Displayable(demangled));
  }
  return text;
}

std::vector<Candidate> FunctionsOf(const llvm::Module &module, bool withBody) {
  std::vector<Candidate> functions;
  for (const Symbol &symbol : module.symbols()) {
    if (symbol.kind == Symbol::Kind::Function && (symbol.lambda() != nullptr) == withBody)
      functions.push_back({&symbol, SpellingsOf(symbol.name)});
  }
  return functions;
}

} // namespace

Selection::Selection(const llvm::Module &module, std::span<const std::string> names) {
  if (names.empty())
    return;
  const std::vector<Candidate> candidates = FunctionsOf(module, true);
  std::vector<const Symbol *> functions;
  for (const std::string &name : names) {
    const std::vector<const Symbol *> matches = Matches(candidates, name);
    if (matches.empty())
      throw UserError(
          fmt::format("{}; {}{}",
                      Matches(FunctionsOf(module, false), name).empty()
                          ? fmt::format("no function matches '{}'", Displayable(name))
                          : fmt::format("'{}' has no body in the graph", Displayable(name)),
                      candidates.empty() ? "the graph has no functions" : "the nearest names are:",
                      NearestNames(candidates, name)));
    ::llvm::append_range(functions, matches);
  }
  *this = Selection(std::move(functions));
}

Selection::Selection(std::vector<const Symbol *> functions)
    : chosen_(std::move(functions)), isNarrowed_(true) {
  std::ranges::sort(chosen_, {}, &Symbol::index);
  chosen_.erase(std::ranges::unique(chosen_).begin(), chosen_.end());
}

bool Selection::Contains(const Symbol &function) const {
  return !IsNarrowed() || std::ranges::binary_search(chosen_, function.index, {}, &Symbol::index);
}

std::vector<const Symbol *> Selection::In(const llvm::Module &module) const {
  std::vector<const Symbol *> functions;
  if (IsNarrowed()) {
    functions = chosen_;
  } else {
    for (const Symbol &symbol : module.symbols())
      functions.push_back(&symbol);
  }
  std::erase_if(functions, [](const Symbol *symbol) { return !symbol->lambda(); });
  return functions;
}

} // namespace jlm::driver
