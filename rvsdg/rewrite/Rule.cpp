#include "rvsdg/rewrite/Rule.hpp"

#include "rvsdg/Error.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {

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
