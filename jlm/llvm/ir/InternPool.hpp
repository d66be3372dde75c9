#pragma once

#include "rvsdg/Classified.hpp"
#include "rvsdg/Hash.hpp"

#include <memory>
#include <mutex>
#include <unordered_map>

namespace jlm::llvm {

/// Keeps one instance of each value, of any class that has a `Key()` as operations do. Several
/// threads may use it.
class InternPool {
public:
  template <class T>
  const T &Intern(T value) {
    const rvsdg::ClassId id = rvsdg::ClassIdOf<T>();
    const size_t hash = rvsdg::MixHash(id, rvsdg::HashOf(value.Key()));
    const std::scoped_lock lock(mutex_);
    for (auto [entry, end] = entries_.equal_range(hash); entry != end; ++entry) {
      const auto *known = static_cast<const T *>(entry->second.value.get());
      if (entry->second.id == id && known->Key() == value.Key())
        return *known;
    }
    const auto added = std::make_shared<const T>(std::move(value));
    entries_.emplace(hash, Entry{id, added});
    return *added;
  }

private:
  struct Entry {
    rvsdg::ClassId id;
    std::shared_ptr<const void> value;
  };

  std::mutex mutex_;
  std::unordered_multimap<size_t, Entry> entries_;
};

} // namespace jlm::llvm
