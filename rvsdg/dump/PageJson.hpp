#pragma once

// The parts of a page, as rvsdg/dump/viewer/data.js declares them.

#include "rvsdg/dump/Page.hpp"

namespace jlm::rvsdg {

std::string IndexToJson(const Page &page);
std::string RemarksToJson(const Page &page);
std::string ToJson(const Page::Function &function);
std::string ToJson(const Insights &insights);

} // namespace jlm::rvsdg
