#include "jlm/llvm/analysis/values/ConditionalConstants.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/SideTable.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// After so many corrections, a theta's values are all taken to vary. That bounds the work.
constexpr size_t MaxCorrectionsPerTheta = 4;
/// A correction goes through all the loops inside again, so deeper ones start out that way.
constexpr size_t MaxLoopDepth = 3;

/// What an integer or a helper predicate has been seen to be. It only ever gets less certain.
struct Lattice {
  enum class Kind : uint8_t { Unseen, Constant, Varies };

  static Lattice Varying() { return {Kind::Varies, APInt()}; }
  static Lattice Of(std::optional<APInt> value) {
    return value ? Lattice{Kind::Constant, *value} : Varying();
  }

  /// Says whether this changed.
  bool Include(const Lattice &other) {
    if (other.kind == Kind::Unseen || kind == Kind::Varies ||
        (kind == other.kind && value == other.value))
      return false;
    *this = kind == Kind::Unseen ? other : Varying();
    return true;
  }

  Kind kind = Kind::Unseen;
  APInt value = APInt();
};

} // namespace

class ConditionalConstants::Solver {
public:
  explicit Solver(const Region &body) {
    for (const Output &argument : body.arguments())
      states_[argument] = Lattice::Varying();
    Visit(body);
  }

  const APInt *ConstantOf(const Output &value) {
    const Lattice &state = states_[value];
    return state.kind == Lattice::Kind::Constant ? &state.value : nullptr;
  }

private:
  bool Include(const Output &value, const Output &source) {
    const Lattice incoming = states_.Get(source);
    return states_[value].Include(incoming);
  }

  std::optional<uint32_t> ArmTaken(const Input &predicate, const rvsdg::Selector &selector) {
    const APInt *value = ConstantOf(predicate.origin());
    return value ? selector.ArmFor(value->getZExtValue()) : std::nullopt;
  }

  void Visit(const Region &region) {
    for (Node *node : TopDown(region)) {
      if (const GammaNode *gamma = As<GammaNode>(node))
        Visit(*gamma);
      else if (const ThetaNode *theta = As<ThetaNode>(node))
        Visit(*theta);
      else if (!Is<rvsdg::PoisonOperation>(node))
        std::ranges::for_each(node->outputs(), [&](const Output &o) {
          const Lattice state = Evaluate(*node);
          states_[o].Include(state);
        });
    }
  }

  void Visit(const GammaNode &gamma) {
    const auto taken = ArmTaken(gamma.predicate(), gamma.selector());
    for (const Region &arm : taken ? gamma.arms().subspan(*taken, 1) : gamma.arms()) {
      for (const rvsdg::Argument &argument : arm.arguments())
        Include(argument, argument.entry()->origin());
      Visit(arm);
      for (const Input &result : arm.results())
        Include(gamma.output(result.index()), result.origin());
    }
  }

  void Visit(const ThetaNode &theta) {
    for (rvsdg::Argument &pre : theta.body().arguments()) {
      Include(pre, pre.entry()->origin());
      if (loopDepth_ >= MaxLoopDepth && !OuterValueOf(pre))
        states_[pre] = Lattice::Varying();
    }
    for (bool changed = true; std::exchange(changed, false);) {
      ++loopDepth_;
      Visit(theta.body());
      --loopDepth_;
      if (ArmTaken(theta.predicate(), theta.selector()) == ThetaNode::Exit)
        break;
      for (size_t i = 0; i < theta.NumLoopValues(); ++i)
        changed |= Include(theta.loop_value(i).pre, theta.loop_value(i).post.origin());
      if (changed && ++numCorrections_[theta] >= MaxCorrectionsPerTheta)
        std::ranges::for_each(theta.body().arguments(),
                              [&](const Output &pre) { states_[pre] = Lattice::Varying(); });
    }
    for (size_t i = 0; i < theta.NumLoopValues(); ++i)
      Include(theta.output(i), theta.loop_value(i).post.origin());
  }

  Lattice Evaluate(Node &node) {
    if (const auto *label = As<rvsdg::LabelOperation>(&node))
      return Lattice::Of(APInt(32, label->label()));
    if (const auto *constant = As<IntegerConstantOperation>(&node))
      return Lattice::Of(constant->value());
    // The operand that a select chooses may not have been seen yet.
    if (const APInt *condition =
            Is<SelectOperation>(&node) ? ConstantOf(SelectOperation::Condition(node)) : nullptr)
      return states_.Get(condition->isOne() ? SelectOperation::IfTrue(node)
                                            : SelectOperation::IfFalse(node));
    return Lattice::Of(EvaluateInteger(node, [&](Output &value) { return ConstantOf(value); }));
  }

  rvsdg::SideTable<Output, Lattice> states_;
  rvsdg::SideTable<Node, size_t> numCorrections_;
  size_t loopDepth_ = 0;
};

ConditionalConstants::ConditionalConstants(const Region &body)
    : solver_(std::make_unique<Solver>(body)) {}

ConditionalConstants::~ConditionalConstants() = default;

const APInt *ConditionalConstants::Of(const Output &value) const {
  return solver_->ConstantOf(value);
}

std::optional<APInt> EvaluateInteger(const Node &node,
                                     ::llvm::function_ref<const APInt *(Output &)> valueOf) {
  const APInt *known =
      node.ninputs() > 0 && node.noutputs() == 1 && Is<IntegerType>(node.output(0).type())
          ? valueOf(node.operand(0))
          : nullptr;
  if (!known)
    return std::nullopt;
  // The next question may move it.
  const APInt first = *known;
  if (const auto *cast = As<CastOperation>(&node))
    return cast->Evaluate(first);
  if (Is<SelectOperation>(&node)) {
    const APInt *chosen =
        valueOf(first.isOne() ? SelectOperation::IfTrue(node) : SelectOperation::IfFalse(node));
    return chosen ? std::optional(*chosen) : std::nullopt;
  }
  const APInt *second = node.ninputs() == 2 ? valueOf(node.operand(1)) : nullptr;
  if (const auto *binary = As<BinaryOperation>(&node); binary && second)
    return binary->Evaluate(first, *second);
  if (const auto *compare = As<CompareOperation>(&node); compare && second)
    return APInt(1, Holds(compare->relation(), first, *second));
  return std::nullopt;
}

} // namespace jlm::llvm
