#include "jlm/llvm/ir/operators/States.hpp"

namespace jlm::llvm {

Types States::After(Types values) const {
  if (hasIO)
    values.push_back(IOStateType::Create());
  values.insert(values.end(), numMemoryStates, MemoryStateType::Create());
  return values;
}

size_t NumMemoryStateInputs(const Node &node) {
  size_t first = node.ninputs();
  while (first > 0 && Is<MemoryStateType>(node.input(first - 1).type()))
    --first;
  return node.ninputs() - first;
}

void BypassStates(const Node &node) {
  for (Output &output : node.outputs()) {
    if (output.type().IsState())
      output.ReplaceWith(StateInputOf(output).origin());
  }
}

} // namespace jlm::llvm
