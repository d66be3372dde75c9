#pragma once

/// \file
/// The graph as readable text.

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// The region and all below it as readable text, nested by region. docs/graph.md has the notation.
std::string ToText(const Region &region);

/// The node and all in it. A lambda is shown without the context variables that it does not use.
std::string ToText(const Node &node);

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
