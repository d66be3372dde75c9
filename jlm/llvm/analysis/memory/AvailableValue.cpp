#include "jlm/llvm/analysis/memory/AvailableValue.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;
using enum AvailableValue::Contents::Kind;

/// The states that the search for one load may visit.
constexpr size_t MaxSteps = 64;

} // namespace

AvailableValue::AvailableValue(const Node &load)
    : load_(load), wanted_(load), budget_(MaxSteps),
      contents_(&From(MemoryStateInputs(load)[0].origin(), false)) {}

const AvailableValue::Contents &AvailableValue::From(Output &start, bool staysInArm) {
  for (Output *state = &start; budget_ > 0;) {
    --budget_;
    Node *node = state->node();
    if (IsPoison(*state) || EndsTheRun(node)) {
      mayStop_ = true;
      return Add({NeverNeeded});
    }
    if (Output *outer = OuterValueOf(*state)) {
      if (staysInArm)
        return Add({.kind = AsAtEntry, .entry = outer});
      state = outer;
      continue;
    }
    if (GammaNode *gamma = As<GammaNode>(node))
      return FromGamma(*gamma, state->index(), staysInArm);
    if (!Is<SimpleNode>(node) || NumMemoryStateInputs(*node) != 1 ||
        Is<MemoryStateSplitOperation>(node))
      break;
    if (IsAccessTo(*node, wanted_.location().address, AccessedType(load_)))
      return Add({Contents::Kind::Access, node});
    if (wanted_.MayBeWrittenBy(*node))
      break;
    mayStop_ = mayStop_ || (!IsPlainAccess(node) && !BlockWrite::Of(node));
    state = &StateInputOf(*state).origin();
  }
  return Add({Unknown});
}

const AvailableValue::Contents &AvailableValue::FromGamma(GammaNode &gamma, size_t index,
                                                          bool staysInArm) {
  Contents choice{.kind = Choice, .node = &gamma, .stateIndex = index};
  Output *entry = nullptr;
  bool passes = true;
  for (const Region &arm : gamma.arms()) {
    const Contents &contents = From(arm.result(index).origin(), true);
    if (budget_ == 0)
      return Add({Unknown});
    choice.arms.push_back(&contents);
    passes = passes && (contents.kind == AsAtEntry || contents.kind == NeverNeeded);
    if (contents.entry && entry && entry != contents.entry)
      return Add({Unknown});
    entry = contents.entry ? contents.entry : entry;
  }
  if (!entry)
    return Add(std::move(choice));
  choice.before = &From(*entry, staysInArm);
  choice.entry = choice.before->entry;
  return passes ? *choice.before : Add(std::move(choice));
}

} // namespace jlm::llvm
