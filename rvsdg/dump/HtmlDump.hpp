#pragma once

#include "rvsdg/dump/Page.hpp"

namespace jlm::rvsdg {

/// The viewer with its data, as one page that needs no server or network.
std::string ToHtml(const Page &page);

} // namespace jlm::rvsdg
