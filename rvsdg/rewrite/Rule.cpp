#include "rvsdg/rewrite/Rule.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/Routing.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {

Outline Outline::Of(const Node &node) {
  const auto headOf = [](const Node *producer) {
    return producer ? Head(producer->classId, producer->operation().variant()) : Head();
  };
  Outline outline{headOf(&node), {}};
  for (size_t i = 0; i < std::min(node.ninputs(), NumOperands); ++i)
    outline.operands[i] = headOf(TraceOrigin(node.operand(i)).node());
  return outline;
}

size_t hash_value(const Outline &outline) {
  const auto packed = [](const Outline::Head &head) {
    return (size_t{head.first} << 8U) + head.second;
  };
  size_t hash = packed(outline.root);
  for (const Outline::Head &operand : outline.operands)
    hash = (hash << 16U) + packed(operand);
  return hash;
}

void ReplaceNode(Node &node, OutputSpan replacements) {
  if (replacements.size() != node.noutputs())
    throw Error(fmt::format("{}: expected {} replacements, but got {}",
                            node.operation().debug_string(), node.noutputs(), replacements.size()));
  for (const Output &output : node.outputs()) {
    const Output *replacement = replacements[output.index()];
    if (!replacement || (replacement->node() == &node && output.HasUsers()))
      throw Error(fmt::format("{}: expected another value for output {}, but got {}; a rule that "
                              "does not apply gives nothing",
                              node.operation().debug_string(), output.index(),
                              replacement ? "one of its own" : "a null pointer"));
  }
  for (Output &output : node.outputs()) {
    Output &replacement = *replacements[output.index()];
    output.ReplaceWith(replacement);
    const bool inheritsName = replacement.node() && !ConstantOperationOf(replacement);
    if (const auto name = output.name();
        !name.empty() && inheritsName && replacement.name().empty())
      replacement.SetName(name);
  }
  node.region().Remove(node);
}

bool RuleSet::Commit(Node &node, const Replacement &replacement) {
  if (replacement)
    ReplaceNode(node, *replacement);
  return replacement.has_value();
}

bool RuleSet::Commit(Node &node, Output *replacement) {
  if (replacement)
    ReplaceNode(node, {&replacement, 1});
  return replacement != nullptr;
}

} // namespace jlm::rvsdg
