#pragma once

#include "rvsdg/dump/Page.hpp"

namespace jlm::rvsdg {

/// Grows when a field is removed or changes its meaning, but not when one is added.
constexpr int JsonVersion = 1;

/// docs/json.md has the schema.
std::string ToJson(const Graph &graph, const DumpOptions &options);

// The parts of a page, as rvsdg/dump/viewer/data.js declares them.
std::string IndexToJson(const Page &page);
std::string ToJson(const Page::Function &function);

} // namespace jlm::rvsdg
