#pragma once

/// \file
/// The type and the constants that every dialect has.

#include "rvsdg/Node.hpp"

namespace jlm::rvsdg {

/// The type of helper predicates, which say where control is heading. They exist only to give the
/// flow its structure, and a back end turns them into direct jumps again.
class ControlType final : public DeclaredType<ControlType> {
public:
  std::string debug_string() const override { return "ctl"; }
  bool IsPredicate() const override { return true; }
};

/// A constant helper predicate.
class LabelOperation final : public Declared<LabelOperation> {
public:
  explicit LabelOperation(uint32_t label) : Declared({}, {ControlType::Create()}), label_(label) {}

  static Output &Create(Region &region, uint32_t label) {
    return CreateValue(region, LabelOperation(label));
  }

  uint32_t label() const { return label_; }
  std::optional<uint64_t> PredicateValue() const override { return label_; }
  std::string debug_string() const override { return "label " + std::to_string(label_); }
  auto Key() const { return std::tie(label_); }

private:
  uint32_t label_;
};

/// A value that no correct run depends on, so that any other may replace it. It also fills the
/// result of an arm in which a value does not exist.
class PoisonOperation final : public Declared<PoisonOperation> {
public:
  explicit PoisonOperation(const Type &type) : Declared({}, {type.shared()}) {}

  static Output &Create(Region &region, const Type &type) {
    return CreateValue(region, PoisonOperation(type));
  }

  std::string debug_string() const override { return "poison"; }
};

/// Whether the value comes straight from a `PoisonOperation`.
inline bool IsPoison(const Output &value) {
  return Is<PoisonOperation>(value.node());
}

} // namespace jlm::rvsdg
