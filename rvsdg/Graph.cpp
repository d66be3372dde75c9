#include "rvsdg/Graph.hpp"

#include "rvsdg/ThreadCache.hpp"

namespace jlm::rvsdg {

Graph::Graph()
    : tableId_(NewTableId()), root_(std::make_unique<Region>(AddArena(), nullptr)),
      lastingRegion_(std::make_unique<Region>(AddArena(), nullptr)) {}

Graph::~Graph() = default;

Argument &Graph::AddImport(const TypePtr &type, std::string_view name) {
  Argument &import = root_->AddArgument(*rvsdg::Intern(type));
  import.SetName(name);
  return import;
}

Input &Graph::AddExport(Output &origin) {
  Input &result = root_->AddResult();
  result.SetOrigin(origin);
  return result;
}

const Operation &Graph::InternCopy(const Operation &operation) {
  static thread_local ThreadCache<size_t, const Operation *, 2048> recent;
  const size_t hash = MixHash(HashOf(&typeid(operation)), operation.Hash());
  return *recent.Get(
      tableId_, hash, hash, [&] { return &InternShared(operation, hash); },
      [&](const Operation *known) { return *known == operation; });
}

const Operation &Graph::InternShared(const Operation &operation, size_t hash) {
  const std::scoped_lock lock(mutex_);
  for (auto [candidate, end] = operationsByHash_.equal_range(hash); candidate != end; ++candidate) {
    if (*candidate->second == operation)
      return *candidate->second;
  }
  Operation &interned = *operationsByHash_.emplace(hash, operation.copy())->second;
  interned.internedBy_ = this;
  if (!interned.StateNames().empty())
    namesStates_ = true;
  return interned;
}

bool Graph::HasOperation(const std::function<bool(const Operation &)> &accepts) const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(operationsByHash_,
                             [&](const auto &entry) { return accepts(*entry.second); });
}

Output &Graph::LastingValueOf(const SimpleOperation &constant) {
  const SimpleOperation &interned = Intern(constant);
  const std::scoped_lock lock(mutex_);
  Output *&value = lastingValues_[&interned];
  if (!value)
    value = &CreateValue(*lastingRegion_, interned);
  return *value;
}

const Metadata *Graph::Intern(const Metadata &metadata) {
  if (metadata.empty())
    return nullptr;
  const std::scoped_lock lock(mutex_);
  return &*metadata_.insert(metadata).first;
}

} // namespace jlm::rvsdg
