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

/// The base of types and operations. Passes ask "is this a load?" all the time, and comparing class
/// numbers answers that far quicker than `dynamic_cast`, yet leaves the set of classes open.
class Classified {
public:
  virtual ~Classified() = default;

  /// \cond internal
  ClassId class_id() const { return classId_ != 0 ? classId_ : FindClassId(); }
  /// \endcond

private:
  [[gnu::cold]] ClassId FindClassId() const noexcept;

  mutable ClassId classId_ = 0;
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
