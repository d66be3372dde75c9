#include "transforms/support/Preheader.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {

Preheader::Preheader(rvsdg::ThetaNode &theta) : theta_(theta), position_(theta) {
  for (const rvsdg::Argument &pre : theta.body().arguments()) {
    if (Is<MemoryStateType>(pre.type()) && pre.HasUsers())
      memoryEntries_.push_back(pre.entry());
    if (Is<IOStateType>(pre.type()) && !ioEntry_ && !IsPoison(pre.entry()->origin()))
      ioEntry_ = pre.entry();
  }
}

Output *Preheader::Outside(Output &value) const {
  Output *origin = &value;
  while (origin && Encloses(theta_.body(), origin->region()) && !ConstantOperationOf(*origin))
    origin = OuterValueOf(*origin);
  return origin;
}

bool Preheader::KnowsAtStart(Output &value, size_t depth) const {
  // Enough for `a[i * n + j].x` behind its barrier.
  constexpr size_t MaxDepth = 6;
  Node *node = value.node();
  if (!node || Outside(value))
    return true;
  return depth < MaxDepth && Is<SimpleNode>(node) && MayBeRecomputed(*node) &&
         node->noutputs() == 1 &&
         std::ranges::all_of(
             node->inputs(),
             [&](const Input &operand) { return KnowsAtStart(operand.origin(), depth + 1); });
}

Output &Preheader::AtStart(Output &value) const {
  if (Output *outside = Outside(value))
    return RouteTo(theta_.region(), *outside);
  if (!value.node())
    return theta_.operand(value.index());
  Outputs operands = value.node()->Operands();
  for (Output *&operand : operands)
    operand = &AtStart(*operand);
  return SimpleNode::Create(theta_.region(), As<SimpleNode>(value.node())->operation(), operands)
      .output(0);
}

std::optional<rvsdg::LoopValue> Preheader::OnlyMemoryState() const {
  if (memoryEntries_.size() != 1)
    return std::nullopt;
  return theta_.loop_value(memoryEntries_[0]->index());
}

Output *Preheader::OnlyMemoryStateAfter() const {
  const auto memory = OnlyMemoryState();
  const auto isOtherState = [&](const Output &output) {
    return Is<MemoryStateType>(output.type()) && output.HasUsers() && &output != &memory->output;
  };
  return memory && std::ranges::none_of(theta_.outputs(), isOtherState) ? &memory->output : nullptr;
}

SimpleNode &Preheader::AddLoad(Output &address, const Type &type, size_t alignment) {
  Outputs states;
  for (const Input *entry : memoryEntries_)
    states.push_back(&entry->origin());
  SimpleNode &load =
      LoadNonVolatileOperation::CreateNode(address, states, type.shared(), alignment);
  const auto results = LoadOperation::MemoryStateOutputs(load);
  for (size_t i = 0; i < results.size(); ++i)
    memoryEntries_[i]->SetOrigin(results[i]);
  return load;
}

Output &Preheader::AddFirstLoad(const Node &load) {
  SimpleNode &first = AddLoad(AtStart(load.operand(0)), AccessedType(load), AlignmentOf(load));
  first.annotations = ForDuplicate(load.annotations, ModuleOf(theta_.region()));
  return first.output(0);
}

} // namespace jlm::transforms
