#pragma once

/// \file
/// `As` and `Is`, which ask for the class of a type or an operation.

#include <cstdint>
#include <type_traits>
#include <typeinfo>

namespace jlm::rvsdg {

/// A small dense number for a C++ class; never 0.
using ClassId = uint32_t;

/// The number of the class, which stays the same for as long as the process lives.
ClassId ClassIdOf(const std::type_info &type);

/// The same, without the search.
template <class T>
ClassId ClassIdOf() {
  static const ClassId id = ClassIdOf(typeid(T));
  return id;
}

/// The base of types and operations. Passes ask "is this a load?" all the time, and comparing class
/// numbers answers that far quicker than `dynamic_cast`, yet leaves the set of classes open.
class Classified {
public:
  virtual ~Classified() = default;

  /// \cond internal
  ClassId class_id() const {
    if (classId_ == 0)
      classId_ = ClassIdOf(typeid(*this));
    return classId_;
  }
  /// \endcond

private:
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
