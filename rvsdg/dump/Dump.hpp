#pragma once

/// \file
/// A whole graph in any format.

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Graph.hpp"
#include "rvsdg/TextDump.hpp"

namespace jlm::rvsdg {

/// docs/dumps.md describes each.
enum class DumpFormat : uint8_t { Text, Tree, Dot, Json, Html };

/// Gives "file:line:column" for a node, or nothing.
using PlaceFinder = std::function<std::string(const Annotations &)>;

/// \cond internal
class JsonExtension;

/// The symbol that a node calls, or whose address it is. The name is empty for any other node.
struct NamedSymbol {
  std::string name = {};
  bool isCalled = false;
  bool operator==(const NamedSymbol &) const = default;
};
using SymbolFinder = std::function<NamedSymbol(const Node &)>;
/// \endcond

/// What a dump shows.
struct DumpOptions {
  /// Only these, in place of the whole graph.
  std::optional<std::vector<const LambdaNode *>> functions = std::nullopt;
  /// Gives the name that a symbol has in the source.
  std::function<std::string(std::string_view)> demangle = nullptr;
  PlaceFinder placeOf = nullptr;
  /// For `Text`, `Dot` and `Json`.
  Commentator *commentator = nullptr;
  /// \cond internal
  JsonExtension *extension = nullptr;
  /// These two are for `Html`. The second is like `demangle`, and leaves out all types.
  SymbolFinder symbolOf = nullptr;
  std::function<std::string(std::string_view)> shorten = nullptr;
  /// \endcond
};

/// The graph as it is now. A page that also shows the passes comes from `jlm-opt --emit=html`.
std::string Dump(const Graph &graph, DumpFormat format, const DumpOptions &options = {});

} // namespace jlm::rvsdg
