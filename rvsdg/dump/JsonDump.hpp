#pragma once

#include "rvsdg/dump/JsonExtension.hpp"
#include "rvsdg/dump/Snapshot.hpp"

namespace jlm::rvsdg {

/// Grows when a field is removed or changes its meaning, but not when one is added.
constexpr int JsonVersion = 1;

/// docs/json.md has the schema.
std::string ToJson(const Graph &graph, const DumpOptions &options);

/// Adds the three tables to an object.
Json ToJson(const Snapshot &snapshot, Json head);

} // namespace jlm::rvsdg
