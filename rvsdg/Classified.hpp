#pragma once

/// \file
/// `As` and `Is`, which ask for the class of a type or an operation.

#include <atomic>
#include <cstdint>
#include <type_traits>
#include <typeinfo>

namespace jlm::rvsdg {

/// A small dense number for a C++ class; never 0.
using ClassId = uint32_t;

/// The number of the class, which stays the same for as long as the process lives.
ClassId ClassIdOf(const std::type_info &type);

/// \cond internal
/// The same, and keeps it in `cache`.
[[gnu::cold]] ClassId CacheClassId(const std::type_info &type,
                                   std::atomic<ClassId> &cache) noexcept;
/// \endcond

/// The same, without the search.
template <class T>
ClassId ClassIdOf() {
  // The guard of an ordinary static would keep `As` from being inlined.
  static constinit std::atomic<ClassId> cache = 0;
  const ClassId id = cache.load(std::memory_order_relaxed);
  return id != 0 ? id : CacheClassId(typeid(T), cache);
}

/// The base of types, operations and graphs. Passes ask "is this a load?" all the time, and class
/// numbers answer that far quicker than `dynamic_cast`, yet leave the set of classes open.
class Classified {
public:
  Classified() = default;
  /// The copy may be part of an object of another class, so it finds its own.
  Classified(const Classified & /*other*/) {}
  Classified &operator=(const Classified &) = delete;
  virtual ~Classified() = default;

  /// \cond internal
  ClassId class_id() const {
    const ClassId id = classId_.load(std::memory_order_relaxed);
    return id != 0 ? id : FindClassId();
  }
  /// \endcond

private:
  [[gnu::cold]] ClassId FindClassId() const noexcept;

  /// Found on the first question, which several threads may ask at once.
  mutable std::atomic<ClassId> classId_ = 0;
};

/// The type or operation as a `T`, or null if it is none.
template <class T>
const T *As(const Classified &object) {
  if constexpr (std::is_final_v<T>)
    return object.class_id() == ClassIdOf<T>() ? static_cast<const T *>(&object) : nullptr;
  else
    return dynamic_cast<const T *>(&object);
}

/// Whether the type or operation is a `T`.
template <class T>
bool Is(const Classified &object) {
  return As<T>(object) != nullptr;
}

} // namespace jlm::rvsdg
