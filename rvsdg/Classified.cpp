#include "rvsdg/Classified.hpp"

#include <mutex>
#include <typeindex>
#include <unordered_map>

namespace jlm::rvsdg {

ClassId ClassIdOf(const std::type_info &type) {
  static std::mutex mutex;
  static std::unordered_map<std::type_index, ClassId> ids;
  const std::scoped_lock lock(mutex);
  return ids.try_emplace(type, ids.size() + 1).first->second;
}

ClassId CacheClassId(const std::type_info &type, std::atomic<ClassId> &cache) noexcept {
  return cache = ClassIdOf(type);
}

ClassId Classified::FindClassId() const noexcept {
  return CacheClassId(typeid(*this), classId_);
}

} // namespace jlm::rvsdg
