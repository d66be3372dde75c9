#pragma once

/// \file
/// The graph as readable text.

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// Adds comments to a dump. It is asked about a function's region before anything in that.
class Commentator {
public:
  using Comments = std::vector<std::string>;
  virtual ~Commentator() = default;

  /// In the text, these stand at the end of the node's last line.
  virtual Comments On(Node & /*node*/) { return {}; }
  /// And these are the first lines in the region.
  virtual Comments On(Region & /*region*/) { return {}; }
};

/// The region and all below it as readable text, nested by region. docs/graph.md has the notation.
std::string ToText(const Region &region, Commentator *commentator = nullptr);

/// The node and all in it. A lambda is shown without the context variables that it does not use.
std::string ToText(const Node &node, Commentator *commentator = nullptr);

/// The node on one line, without its regions.
std::string ToLine(const Node &node);

/// How dumps refer to the value: `%7`, `%total.7` or `@main`.
std::string Reference(const Output &value);

/// \cond internal
/// The name as it is, or in quotes and with escapes if it holds anything but the usual characters.
std::string QuoteName(std::string_view name);

/// The bytes in quotes, with `\XX` for each that is not printable ASCII.
std::string QuoteBytes(std::string_view bytes);
/// \endcond

} // namespace jlm::rvsdg
