#include "rvsdg/Type.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/ThreadCache.hpp"

#include <mutex>
#include <unordered_set>

namespace jlm::rvsdg {
namespace {

struct ByContent {
  size_t operator()(const TypePtr &type) const { return MixHash(type->class_id(), type->Hash()); }
  bool operator()(const TypePtr &a, const TypePtr &b) const { return *a == *b; }
};

} // namespace

TypePtr Intern(const TypePtr &type) {
  if (!type)
    throw Error("expected a type, but got a null pointer");
  if (type->isInterned_)
    return type->shared();

  const auto lookUp = [&] {
    static std::mutex mutex;
    static std::unordered_set<TypePtr, ByContent, ByContent> types;
    const std::scoped_lock lock(mutex);
    const auto [interned, isNew] = types.insert(type);
    if (isNew)
      type->isInterned_ = true;
    return interned->get();
  };
  static const uint64_t tableId = NewTableId();
  static thread_local ThreadCache<size_t, const Type *> recent;
  const size_t hash = ByContent()(type);
  return recent
      .Get(tableId, hash, hash, lookUp, [&](const Type *known) { return *known == *type; })
      ->shared();
}

} // namespace jlm::rvsdg
