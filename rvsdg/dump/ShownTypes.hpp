#pragma once

#include "rvsdg/FlatMap.hpp"
#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// The types that a dump shows. A state that has a name gets a type such as `mem{@A}`.
class ShownTypes {
public:
  /// Finds the names in a function's body, or in the functions of any other region.
  void Add(const Region &region);

  const Type &Of(const Output &value) const {
    const Type *const *named = named_.Find(&value);
    return named ? **named : value.type();
  }

private:
  void Continue(const Output &state, const Input &input);
  void AddSimple(const Node &node);

  FlatMap<const Output *, const Type *> named_;
};

} // namespace jlm::rvsdg
