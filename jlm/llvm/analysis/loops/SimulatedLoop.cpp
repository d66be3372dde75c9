#include "jlm/llvm/analysis/loops/SimulatedLoop.hpp"

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/values/ConditionalConstants.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"

#include <map>

namespace jlm::llvm {
namespace {

/// The nodes from a loop value to its next value, or to the test.
constexpr size_t MaxDepth = 6;

/// The integers of one iteration. Only those that are asked for are computed.
class Iteration {
public:
  Iteration(const rvsdg::ThetaNode &theta, Iteration *previous)
      : theta_(theta), previous_(previous) {}

  const APInt *ValueOf(Output &routed, size_t depth = 0) {
    if (const APInt *constant = IntegerValueOf(routed))
      return constant;
    Output &value = TraceOrigin(routed);
    if (&value.region() != &theta_.body() || depth == MaxDepth)
      return nullptr;
    const auto [known, isNew] = values_.try_emplace(value.id());
    if (isNew && value.node())
      known->second = EvaluateInteger(*value.node(),
                                      [&](Output &operand) { return ValueOf(operand, depth + 1); });
    else if (const APInt *carried = isNew ? CarriedIn(theta_.loop_value(value.index())) : nullptr)
      known->second = *carried;
    return known->second ? &*known->second : nullptr;
  }

private:
  const APInt *CarriedIn(const rvsdg::LoopValue &value) const {
    return previous_ ? previous_->ValueOf(value.post.origin())
                     : IntegerValueOf(value.input.origin());
  }

  const rvsdg::ThetaNode &theta_;
  Iteration *previous_;
  /// By id.
  std::map<uint32_t, std::optional<APInt>> values_;
};

} // namespace

std::optional<size_t> TripCountBySimulation(const rvsdg::ThetaNode &theta, size_t limit) {
  if (const auto counted = CountedLoop::Of(theta))
    return counted->SimulatedTripCount(limit);
  std::deque<Iteration> iterations;
  while (iterations.size() < limit) {
    Iteration &current =
        iterations.emplace_back(theta, iterations.empty() ? nullptr : &iterations.back());
    const APInt *predicate = current.ValueOf(theta.predicate().origin());
    if (!predicate || predicate->getBitWidth() > 64)
      break;
    if (theta.selector().ArmFor(predicate->getZExtValue()) == rvsdg::ThetaNode::Exit)
      return iterations.size();
  }
  return std::nullopt;
}

} // namespace jlm::llvm
