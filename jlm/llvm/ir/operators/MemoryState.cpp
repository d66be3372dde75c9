#include "jlm/llvm/ir/operators/MemoryState.hpp"

#include "rvsdg/Error.hpp"

#include <fmt/core.h>

namespace jlm::llvm {
namespace {

Types SomeStates(size_t count) {
  if (count == 0)
    throw rvsdg::Error("expected at least one memory state, but got none");
  return States::Memory(count).After({});
}

template <class Op>
Output *Combine(const Outputs &states) {
  const Op operation(states.size());
  return &SimpleNode::Create(states[0]->region(), operation, states).output(0);
}

} // namespace

MemoryStateMergeOperation::MemoryStateMergeOperation(size_t numOperands)
    : Declared(SomeStates(numOperands), SomeStates(1)) {}

Output *MemoryStateMergeOperation::Create(const Outputs &states) {
  return Combine<MemoryStateMergeOperation>(states);
}

MemoryStateJoinOperation::MemoryStateJoinOperation(size_t numOperands)
    : Declared(SomeStates(numOperands), SomeStates(1)) {}

Output *MemoryStateJoinOperation::Create(const Outputs &states) {
  return Combine<MemoryStateJoinOperation>(states);
}

MemoryStateSplitOperation::MemoryStateSplitOperation(size_t numResults, std::vector<MemoryId> parts)
    : Declared(SomeStates(1), SomeStates(numResults)), parts_(std::move(parts)) {
  if (!parts_.empty() && parts_.size() != numResults)
    throw rvsdg::Error(fmt::format("split: expected a part for each of {} results, but got {}",
                                   numResults, parts_.size()));
}

MemoryStateSplitOperation MemoryStateSplitOperation::Named(std::vector<std::string> names) {
  MemoryStateSplitOperation split(names.size());
  split.names_ = std::move(names);
  return split;
}

Outputs MemoryStateSplitOperation::Create(Output &state, size_t numResults) {
  return SimpleNode::Create(state.region(), MemoryStateSplitOperation(numResults), {&state})
      .Results();
}

Outputs MemoryStateSplitOperation::Create(Output &state, const std::vector<MemoryId> &parts) {
  return SimpleNode::Create(state.region(), MemoryStateSplitOperation(parts.size(), parts),
                            {&state})
      .Results();
}

std::string MemoryStateSplitOperation::debug_string() const {
  std::string text = "split";
  for (const MemoryId part : parts_)
    text += " #" + std::to_string(part);
  for (const std::string &name : names_)
    text += " {" + name + "}";
  return text;
}

} // namespace jlm::llvm
