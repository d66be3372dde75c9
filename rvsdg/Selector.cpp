#include "rvsdg/Selector.hpp"

#include "rvsdg/Error.hpp"

#include <algorithm>

namespace jlm::rvsdg {

Selector::Selector(size_t numArms, std::vector<Case> cases, std::optional<uint32_t> defaultArm)
    : numArms_(numArms), cases_(std::move(cases)), casesByValue_(cases_), casesByArm_(cases_),
      defaultArm_(defaultArm) {
  std::ranges::sort(casesByValue_);
  std::ranges::sort(casesByArm_, {}, [](const Case &c) { return std::pair(c.second, c.first); });
  if (cases_.empty() && !defaultArm_)
    throw Error("selector: expected a case or a default arm, but got neither");
  if (std::ranges::adjacent_find(casesByValue_, {}, &Case::first) != casesByValue_.end())
    throw Error("selector: expected distinct case values, but one is repeated");
  if (defaultArm_ >= numArms_ || (!cases_.empty() && casesByArm_.back().second >= numArms_))
    throw Error("selector: expected arms below " + std::to_string(numArms_));
}

const Selector &Selector::IfElse() {
  static const Selector selector(2, {{1, 0}, {0, 1}}, std::nullopt);
  return selector;
}

std::optional<uint32_t> Selector::ArmFor(Value value) const {
  const auto found = std::ranges::lower_bound(casesByValue_, value, {}, &Case::first);
  return found != casesByValue_.end() && found->first == value ? found->second : defaultArm_;
}

std::vector<Selector::Value> Selector::ValuesOf(size_t arm) const {
  std::vector<Value> values;
  for (auto at = std::ranges::lower_bound(casesByArm_, arm, {}, &Case::second);
       at != casesByArm_.end() && at->second == arm; ++at)
    values.push_back(at->first);
  return values;
}

std::optional<uint32_t> Selector::ArmImpliedBy(const Selector &outer, size_t outerArm) const {
  if (outer.defaultArm_ == outerArm) {
    const bool reachesOnlyDefault = std::ranges::all_of(cases_, [&](const Case &c) {
      return c.second == defaultArm_ || outer.ArmFor(c.first) != outerArm;
    });
    return reachesOnlyDefault ? defaultArm_ : std::nullopt;
  }
  const std::vector<Value> values = outer.ValuesOf(outerArm);
  if (values.empty())
    return std::nullopt;
  const auto arm = ArmFor(values.front());
  const bool agree = std::ranges::all_of(values, [&](Value v) { return ArmFor(v) == arm; });
  return agree ? arm : std::nullopt;
}

Selector Selector::Redirected(const std::vector<uint32_t> &newArms, size_t numArms) const {
  std::vector<Case> cases = cases_;
  for (Case &redirected : cases)
    redirected.second = newArms[redirected.second];
  return {numArms, std::move(cases),
          defaultArm_ ? std::optional(newArms[*defaultArm_]) : std::nullopt};
}

std::string Selector::DescribeArm(size_t arm) const {
  std::string text;
  const auto add = [&](const std::string &word) { text += (text.empty() ? "" : ", ") + word; };
  for (const Value value : ValuesOf(arm))
    add(std::to_string(value));
  if (defaultArm_ == arm)
    add("default");
  return text.empty() ? "never" : text;
}

void BranchOperation::CheckPredicate(const Type &type) const {
  if (!type.IsPredicate())
    throw Error(debug_string() + ": expected a predicate, but got " + type.debug_string());
}

} // namespace jlm::rvsdg
