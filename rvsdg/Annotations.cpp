#include "rvsdg/Annotations.hpp"

#include "rvsdg/Graph.hpp"

#include <algorithm>

namespace jlm::rvsdg {

void Annotations::IntersectWith(const Annotations &other, Graph &graph) {
  flags &= other.flags;
  if (!metadata || metadata == other.metadata)
    return;
  Metadata common = *metadata;
  std::erase_if(common, [&](const auto &entry) { return other.Find(entry.first) != entry.second; });
  metadata = graph.Intern(common);
}

Handle Annotations::Find(uint32_t kind) const {
  if (metadata) {
    for (const auto &[entryKind, handle] : *metadata) {
      if (entryKind == kind)
        return handle;
    }
  }
  return nullptr;
}

void Annotations::Set(uint32_t kind, Handle handle, Graph &graph) {
  if (Find(kind) == handle)
    return;
  Metadata entries = metadata ? *metadata : Metadata();
  std::erase_if(entries, [&](const auto &entry) { return entry.first == kind; });
  if (handle) {
    const auto later = std::ranges::find_if(entries, [&](auto &e) { return e.first > kind; });
    entries.emplace(later, kind, handle);
  }
  metadata = graph.Intern(entries);
}

} // namespace jlm::rvsdg
