#include "transforms/reorder/Reductions.hpp"

#include "jlm/llvm/analysis/loops/Reduction.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"

namespace jlm::transforms {

Reductions::Reductions(const Nest &nest) : nest_(nest) {
  for (const NestLoop &loop : nest.loops()) {
    CountUses(loop.theta->body());
    ++numUses_[&nest.OriginOf(loop.theta->predicate().origin())];
    for (size_t i = 0; i < loop.theta->NumLoopValues(); ++i) {
      if (const rvsdg::LoopValue value = loop.theta->loop_value(i); !value.IsInvariant()) {
        ++numUses_[&nest.OriginOf(value.input.origin())];
        ++numUses_[&nest.OriginOf(value.post.origin())];
      }
    }
  }
  for (const Region *arm : nest.guards())
    CountUses(*arm);
}

void Reductions::CountUses(const Region &region) {
  for (Node &node : region.nodes()) {
    if (nest_.IdOf(&node) || nest_.TakenArm(&node))
      continue;
    for (const Input &input : node.inputs())
      ++numUses_[&nest_.OriginOf(input.origin())];
  }
}

std::vector<rvsdg::LoopValue> Reductions::ChainFrom(const rvsdg::LoopValue &value) const {
  std::vector chain{value};
  for (;;) {
    const Output &pre = chain.back().pre;
    const Output &post = nest_.OriginOf(chain.back().post.origin());
    if (numUses_.lookup(&pre) != 1 || numUses_.lookup(&post) != 1 || !post.node())
      return {};
    const auto *inner = nest_.IdOf(post.node()) ? As<rvsdg::ThetaNode>(post.node()) : nullptr;
    if (!inner)
      return Gathers(*post.node(), pre) ? chain : std::vector<rvsdg::LoopValue>();
    if (&nest_.OriginOf(inner->operand(post.index())) != &pre)
      return {};
    chain.push_back(inner->loop_value(post.index()));
  }
}

bool Reductions::Gathers(const Node &node, const Output &accumulator) const {
  // Even a minimum of floats may depend on the order, in the sign of a zero.
  if (!Is<IntegerType>(accumulator.type()) && !(node.annotations.flags & flag::Reassociate))
    return false;
  return std::ranges::any_of(node.inputs(), [&](const Input &input) {
    return &nest_.OriginOf(input.origin()) == &accumulator &&
           Combiner::AppliedBy(&node, input.index() - (Is<CallOperation>(&node) ? 1 : 0));
  });
}

} // namespace jlm::transforms
