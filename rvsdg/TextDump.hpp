#pragma once

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// The region and all below it as readable text, nested by region. docs/graph.md has the notation.
std::string ToText(const Region &region);

/// The name as it is, or in quotes and with escapes if it holds anything but the usual characters.
std::string QuoteName(std::string_view name);

/// The bytes in quotes, with `\XX` for each that is not printable ASCII.
std::string QuoteBytes(std::string_view bytes);

} // namespace jlm::rvsdg
