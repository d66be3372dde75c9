#include "rvsdg/Graph.hpp"

namespace jlm::rvsdg {

Graph::Graph() : root_(std::make_unique<Region>(AddArena(), nullptr)) {}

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
  const size_t hash = MixHash(HashOf(&typeid(operation)), operation.Hash());
  for (auto [candidate, end] = operationsByHash_.equal_range(hash); candidate != end; ++candidate) {
    if (*candidate->second == operation)
      return *candidate->second;
  }
  Operation &interned = *operationsByHash_.emplace(hash, operation.copy())->second;
  interned.internedBy_ = this;
  return interned;
}

bool Graph::HasOperation(const std::function<bool(const Operation &)> &accepts) const {
  return std::ranges::any_of(operationsByHash_,
                             [&](const auto &entry) { return accepts(*entry.second); });
}

const Metadata *Graph::Intern(const Metadata &metadata) {
  return metadata.empty() ? nullptr : &*metadata_.insert(metadata).first;
}

} // namespace jlm::rvsdg
