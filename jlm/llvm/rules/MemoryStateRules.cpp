#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/rules/Rules.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::llvm {
namespace {

using Merge = MemoryStateMergeOperation;
using Join = MemoryStateJoinOperation;
using Split = MemoryStateSplitOperation;
using rvsdg::Replacement;

template <class Op>
Output *UnwrapSingleState(const Op &operation, SimpleNode &node) {
  return operation.narguments() == 1 && operation.nresults() == 1 ? &node.operand(0) : nullptr;
}

template <class Op>
Output *DropDuplicates(const Op & /*operation*/, const Outputs &states) {
  const ::llvm::SmallSetVector<Output *, 8> distinct(states.begin(), states.end());
  return distinct.size() < states.size() ? Op::Create({distinct.begin(), distinct.end()}) : nullptr;
}

/// Only the outermost node of a nest takes in all the others, so that a chain is copied just once.
template <class Op>
Output *Flatten(const Op & /*operation*/, SimpleNode &node) {
  const auto isAbsorbed = [](const Output &state) {
    return Is<Op>(state.node()) && state.OnlyUser() && Is<Op>(state.OnlyUser()->node());
  };
  if (isAbsorbed(node.output(0)) ||
      std::ranges::none_of(node.inputs(), [&](Input &state) { return isAbsorbed(state.origin()); }))
    return nullptr;
  Outputs leaves;
  for (std::vector<Output *> pending{&node.output(0)}; !pending.empty();) {
    Output *state = pending.back();
    pending.pop_back();
    if (state != &node.output(0) && !isAbsorbed(*state)) {
      leaves.push_back(state);
      continue;
    }
    const Outputs operands = state->node()->Operands();
    pending.insert(pending.end(), operands.rbegin(), operands.rend());
  }
  return Op::Create(leaves);
}

Output *UndoSplit(const Merge & /*merge*/, SimpleNode &node) {
  Node *split = node.operand(0).node();
  const auto isWholePart = [&](const Output &part) {
    return std::ranges::any_of(part.users(), [&](Input &user) { return user.node() == &node; });
  };
  if (!Is<Split>(split) || split->noutputs() != node.ninputs() ||
      !std::ranges::all_of(split->outputs(), isWholePart))
    return nullptr;
  return &split->operand(0);
}

/// `a b = split s; c d = split b  =>  a c d = split s`
bool FlattenSplits(Node &inner) {
  const Output &part = inner.operand(0);
  Node *outer = part.node();
  // Names are worth more than a node that makes no code.
  if (!Is<Split>(outer) || !part.OnlyUser() || !inner.operation().StateNames().empty())
    return false;
  const auto splice = [&](auto all, const auto &replacement) {
    const auto position = all.erase(all.begin() + static_cast<ptrdiff_t>(part.index()));
    all.insert(position, replacement.begin(), replacement.end());
    return all;
  };
  const Outputs leaves = splice(outer->Results(), inner.Results());
  const std::vector<MemoryId> &outerParts = As<Split>(outer)->parts();
  const std::vector<MemoryId> &innerParts = As<Split>(&inner)->parts();
  const Outputs flat = outerParts.empty() || innerParts.empty()
                           ? Split::Create(outer->operand(0), leaves.size())
                           : Split::Create(outer->operand(0), splice(outerParts, innerParts));
  for (size_t i = 0; i < leaves.size(); ++i)
    leaves[i]->ReplaceWith(*flat[i]);
  inner.region().Remove(inner);
  outer->region().Remove(*outer);
  return true;
}

/// The part of memory that a state stands for, if a split not far before it says so.
std::optional<MemoryId> PartOf(Output &state) {
  constexpr size_t MaxSteps = 48;
  const Output *origin = &state;
  for (size_t i = 0; i < MaxSteps && Is<SimpleNode>(origin->node()); ++i) {
    Node *node = origin->node();
    if (const auto *split = As<Split>(node))
      return split->parts().empty() ? std::nullopt : std::optional(split->parts()[origin->index()]);
    if (CombinesStates(node) || NumMemoryStateInputs(*node) == 0)
      break;
    origin = &StateInputOf(*origin).origin();
  }
  return std::nullopt;
}

Replacement UndoMerge(const Split &split, SimpleNode &node) {
  Node *merge = node.operand(0).node();
  if (!Is<Merge>(merge) || merge->ninputs() != split.parts().size())
    return std::nullopt;
  for (const Input &state : merge->inputs()) {
    if (PartOf(state.origin()) != split.parts()[state.index()])
      return std::nullopt;
  }
  return merge->Operands();
}

template <class Op>
void AddCombiningRules(RuleSet &rules, const std::string &name) {
  rules.Add<Op>(name + "-single", "a " + name + " of one state is that state",
                UnwrapSingleState<Op>);
  rules.Add<Op>(name + "-duplicates", "a " + name + " takes a state only once", DropDuplicates<Op>);
  rules.Add<Op>(name + "-nested", "nested " + name + "s become one", Flatten<Op>);
}

} // namespace

void AddMemoryStateRules(RuleSet &rules) {
  AddCombiningRules<Merge>(rules, "merge");
  AddCombiningRules<Join>(rules, "join");
  rules.Add<Merge>("merge-of-split", "a merge of all of one split is what was split", UndoSplit);
  rules.Add<Split>("split-single", "a split into one state is that state",
                   UnwrapSingleState<Split>);
  rules.AddInPlace<Split>("split-nested", "nested splits become one", FlattenSplits);
  rules.Add<Split>("split-of-merge", "a split into the parts that were merged gives those parts",
                   UndoMerge);
}

} // namespace jlm::llvm
