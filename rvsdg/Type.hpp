#pragma once

/// \file
/// What an edge carries. Derive a new type from `DeclaredType`.

#include "rvsdg/Classified.hpp"
#include "rvsdg/Hash.hpp"

#include <memory>
#include <string>
#include <vector>

namespace jlm::rvsdg {

class Type;
/// A type for a signature. Ports hold plain references, to interned types.
using TypePtr = std::shared_ptr<const Type>;
/// The types of some operands or results.
using Types = std::vector<TypePtr>;

/// What an edge carries. The types in a graph are interned, so there `&a == &b` decides equality.
class Type : public Classified, public std::enable_shared_from_this<Type> {
public:
  Type() = default;
  Type(const Type &) = delete;
  Type &operator=(const Type &) = delete;
  ~Type() override = default;

  virtual bool operator==(const Type &other) const = 0;
  /// Its name in dumps and messages.
  virtual std::string debug_string() const = 0;
  virtual size_t Hash() const { return 0; }

  /// A state holds no data: its edges only order effects.
  virtual bool IsState() const { return false; }
  /// A gamma or theta that takes such a state waits for it, even if nothing inside uses it: a
  /// branch on poison or a loop without end must not come before a call that does not return.
  virtual bool HoldsBackBranches() const { return false; }
  /// Whether a gamma or theta can branch on it. Its values must fit in 64 bits.
  virtual bool IsPredicate() const { return false; }

  /// An interned type lives for ever, so its pointers keep no count for threads to fight over.
  TypePtr shared() const { return isInterned_ ? TypePtr(TypePtr(), this) : shared_from_this(); }

private:
  friend TypePtr Intern(const TypePtr &type);
  mutable bool isInterned_ = false;
};

/// The one instance that stands for all types equal to this one. It lives as long as the process.
TypePtr Intern(const TypePtr &type);

/// Gives a type its equality and hash from `Derived::Key()`, a tuple of what sets it apart.
template <class Derived, class Base = Type>
class DeclaredType : public Base {
public:
  template <class... Arguments>
  static std::shared_ptr<const Derived> Create(Arguments &&...arguments) {
    const auto make = [&] {
      return std::static_pointer_cast<const Derived>(
          Intern(std::make_shared<const Derived>(std::forward<Arguments>(arguments)...)));
    };
    if constexpr (sizeof...(Arguments) == 0) {
      static const auto only = make();
      return only;
    } else {
      return make();
    }
  }

  bool operator==(const Type &other) const final {
    return typeid(other) == typeid(Derived) &&
           self().Key() == static_cast<const Derived &>(other).Key();
  }
  size_t Hash() const final { return HashOf(self().Key()); }

  static std::tuple<> Key() { return {}; }

private:
  const Derived &self() const { return static_cast<const Derived &>(*this); }
};

} // namespace jlm::rvsdg
