#pragma once

/// \file
/// How a predicate chooses an arm.

#include "rvsdg/Operation.hpp"

namespace jlm::rvsdg {

/// Maps a predicate's value to an arm, as a `switch` does. Gammas and thetas branch on an integer
/// itself through a selector, so a pass inside an arm can see what is known about that integer.
class Selector {
public:
  using Value = uint64_t;
  /// A value and its arm.
  using Case = std::pair<Value, uint32_t>;

  /// Without a default arm, a value that has no case must not occur.
  Selector(size_t numArms, std::vector<Case> cases, std::optional<uint32_t> defaultArm);
  /// `if` and `else`: 1 takes arm 0, and 0 takes arm 1.
  static const Selector &IfElse();
  /// One arm for every value, for a gamma that only serves as a container.
  static Selector Always() { return {1, {}, 0}; }

  size_t NumArms() const { return numArms_; }
  /// In the order given, which branch weights rely on.
  const std::vector<Case> &cases() const { return cases_; }
  std::optional<uint32_t> default_arm() const { return defaultArm_; }
  /// The default arm; without one any arm would do, and this is that of the last case.
  uint32_t FallbackArm() const { return defaultArm_ ? *defaultArm_ : cases_.back().second; }

  /// Nothing if the value must not occur.
  std::optional<uint32_t> ArmFor(Value value) const;
  /// The values that lead to `arm` through a case.
  std::vector<Value> ValuesOf(size_t arm) const;
  /// \cond internal
  /// The arm that this selector must take for a value that took `outerArm` of `outer`.
  std::optional<uint32_t> ArmImpliedBy(const Selector &outer, size_t outerArm) const;
  /// A selector that takes `newArms[a]` where this one takes arm `a`.
  Selector Redirected(const std::vector<uint32_t> &newArms, size_t numArms) const;

  /// The values that lead to `arm`, such as "1, 5, default".
  std::string DescribeArm(size_t arm) const;
  /// \endcond
  auto Key() const { return std::tie(numArms_, cases_, defaultArm_); }

private:
  size_t numArms_;
  std::vector<Case> cases_;
  std::vector<Case> casesByValue_;
  std::vector<Case> casesByArm_;
  std::optional<uint32_t> defaultArm_;
};

/// The operation of a node that branches: a gamma or a theta.
class BranchOperation : public Operation {
public:
  explicit BranchOperation(Selector selector) : selector_(std::move(selector)) {}

  const Selector &selector() const { return selector_; }

protected:
  /// Throws unless a node can branch on a value of that type.
  void CheckPredicate(const Type &type) const;

private:
  Selector selector_;
};

} // namespace jlm::rvsdg
