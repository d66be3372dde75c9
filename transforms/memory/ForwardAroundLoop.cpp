#include "transforms/memory/ForwardAroundLoop.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Preheader.hpp"

namespace jlm::transforms {
namespace {

/// Loads are compared in pairs.
constexpr size_t MaxLoads = 16;
/// As many as a search among a heap's children has.
constexpr size_t MaxSelectDepth = 3;

/// A load whose address follows one loop value, the position.
class Follower {
public:
  Follower(rvsdg::ThetaNode &theta, size_t index, Node &load, std::span<Node *const> loads)
      : theta_(theta), preheader_(theta), position_(theta.loop_value(index)), load_(load),
        loads_(loads) {}

  bool IsAvailable() const {
    Output &address = load_.operand(0);
    return preheader_.HasMemoryState() && preheader_.KnowsAtStart(address) &&
           !preheader_.Outside(address) && Corresponds(address, address, position_.pre) &&
           HasLoadsFor(position_.post.origin(), 0) && !MayBeWritten();
  }

  void Carry() {
    const rvsdg::LoopValue carried = theta_.AddLoopValue(preheader_.AddFirstLoad(load_));
    carried.post.SetOrigin(ValueAt(position_.post.origin()));
    load_.output(0).ReplaceWith(carried.pre);
    BypassAndRemove(load_);
  }

private:
  /// The load from where ours would read, if the position were that value; or null.
  Node *LoadAt(Output &place) const {
    const auto found = std::ranges::find_if(loads_, [&](Node *other) {
      return !other->IsRemoved() && &other->operation() == &load_.operation() &&
             Corresponds(load_.operand(0), other->operand(0), place);
    });
    return found == loads_.end() ? nullptr : *found;
  }

  bool HasLoadsFor(Output &place, size_t depth) const {
    const Node *select = Is<SelectOperation>(place.node()) ? place.node() : nullptr;
    return LoadAt(place) || (select && depth < MaxSelectDepth &&
                             HasLoadsFor(SelectOperation::IfTrue(*select), depth + 1) &&
                             HasLoadsFor(SelectOperation::IfFalse(*select), depth + 1));
  }

  Output &ValueAt(Output &place) const {
    if (Node *load = LoadAt(place)) {
      load->annotations.IntersectWith(load_.annotations, theta_.region().graph());
      return load->output(0);
    }
    const Node &select = *place.node();
    Output &ifTrue = ValueAt(SelectOperation::IfTrue(select));
    return SelectOperation::Create(SelectOperation::Condition(select), ifTrue,
                                   ValueAt(SelectOperation::IfFalse(select)));
  }

  /// Whether `other` is what `own` would be, were the position at that place.
  bool Corresponds(Output &own, Output &other, const Output &place) const {
    if (&own == &position_.pre)
      return &other == &place;
    // The I/O state only holds the loads back, and the one that stands in has run.
    if (own.type().IsState())
      return true;
    if (preheader_.Outside(own))
      return IsSameValue(own, other);
    const Node *node = own.node();
    return node && other.node() && &node->operation() == &other.node()->operation() &&
           std::ranges::all_of(node->inputs(), [&](const Input &operand) {
             return Corresponds(operand.origin(), other.node()->operand(operand.index()), place);
           });
  }

  bool MayBeWritten() const {
    // Without a size, the offsets within one iteration decide nothing.
    const AliasQuery query =
        AliasQuery(load_, {Address(load_.operand(0)), std::nullopt}).Within(theta_.region());
    return AnyNode(theta_.body(), [&](Node &node) {
      return Is<SimpleNode>(&node) && NumMemoryStateInputs(node) > 0 && query.MayBeWrittenBy(node);
    });
  }

  rvsdg::ThetaNode &theta_;
  Preheader preheader_;
  rvsdg::LoopValue position_;
  Node &load_;
  std::span<Node *const> loads_;
};

std::vector<Node *> LoadsIn(const Region &body) {
  std::vector<Node *> loads;
  for (Node &node : body.nodes()) {
    if (Is<LoadNonVolatileOperation>(&node) && loads.size() < MaxLoads)
      loads.push_back(&node);
  }
  return loads;
}

} // namespace

void ForwardAroundLoop(rvsdg::ThetaNode &theta, Counter &changes) {
  std::optional<std::vector<Node *>> loads;
  for (size_t i = 0, count = theta.NumLoopValues(); i < count; ++i) {
    // Without a choice the addresses are affine as a rule, and vectors do better with the loads.
    if (!Is<SelectOperation>(theta.loop_value(i).post.origin().node()))
      continue;
    if (!loads)
      loads = LoadsIn(theta.body());
    for (Node *load : *loads) {
      if (load->IsRemoved())
        continue;
      if (Follower follower(theta, i, *load, *loads); follower.IsAvailable() && changes.TryChange())
        follower.Carry();
    }
  }
}

} // namespace jlm::transforms
