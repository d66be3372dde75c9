#include "rvsdg/dump/Insights.hpp"

#include <sstream>

namespace jlm::rvsdg {
namespace {

/// Makes `latest` the table, and the table what has changed. Facts that are gone become an empty
/// list.
void KeepChanges(FactTable &table, FactTable &latest) {
  FactTable changes;
  for (const auto &[id, facts] : latest) {
    if (!table.contains(id))
      changes[id] = {};
  }
  for (const auto &[id, facts] : table) {
    if (const auto old = latest.find(id); old == latest.end() || old->second != facts)
      changes[id] = facts;
  }
  latest = std::exchange(table, std::move(changes));
}

} // namespace

void Insights::Add(size_t step, Findings findings) {
  KeepChanges(findings.values, latestValues_);
  KeepChanges(findings.nodes, latestNodes_);
  Runs text = AddLines(std::exchange(findings.text, {}));
  Runs textForRegions = AddLines(std::exchange(findings.textForRegions, {}));
  steps_.push_back({step, std::move(findings), std::move(text), std::move(textForRegions)});
}

Insights::Runs Insights::AddLines(const std::string &text) {
  Runs runs;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    const auto [known, isNew] = lineNumbers_.try_emplace(line, lines_.size());
    if (isNew)
      lines_.push_back(line);
    if (!runs.empty() && runs.back().first + runs.back().second == known->second)
      ++runs.back().second;
    else
      runs.emplace_back(known->second, 1);
  }
  return runs;
}

} // namespace jlm::rvsdg
