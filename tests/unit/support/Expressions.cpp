#include "tests/unit/support/Expressions.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// What a node's output is computed from.
Outputs SourcesOf(const Output &value) {
  if (const auto *gamma = As<GammaNode>(value.node())) {
    if (gamma->arms().size() > 2) {
      Outputs sources{&gamma->predicate().origin()};
      for (const rvsdg::Region &arm : gamma->arms())
        sources.push_back(&arm.result(value.index()).origin());
      return sources;
    }
    const auto resultIf = [&](bool holds) {
      return &gamma->arm(gamma->selector().ArmFor(holds ? 1 : 0).value())
                  .result(value.index())
                  .origin();
    };
    return {&gamma->predicate().origin(), resultIf(true), resultIf(false)};
  }
  if (const auto *theta = As<ThetaNode>(value.node())) {
    const rvsdg::LoopValue carried = theta->loop_value(value.index());
    return {&carried.input.origin(), &carried.post.origin(), &theta->predicate().origin()};
  }
  return value.node()->Operands();
}

/// The reader makes one for a lambda with several memory states.
bool IsPartOfEntryState(const Output &value) {
  return Is<MemoryStateSplitOperation>(value.node()) && !value.name().empty();
}

std::string SpellValue(Output &value);

std::string SpellArgument(rvsdg::Argument &argument) {
  if (!argument.entry())
    return argument.name().empty() ? argument.type().debug_string() : std::string(argument.name());
  const auto *theta = As<ThetaNode>(argument.region().owner());
  if (theta && !theta->loop_value(argument.index()).IsInvariant())
    return "the loop's value";
  Output &outer = argument.entry()->origin();
  const Output &origin = TraceOrigin(outer);
  return origin.node() && !IsPartOfEntryState(origin) ? "(outer " + SpellValue(outer) + ")"
                                                      : SpellValue(outer);
}

std::string SpellValue(Output &value) {
  Node *node = value.node();
  if (!node)
    return SpellArgument(*AsArgument(value));
  if (IsPartOfEntryState(value) || (Is<AllocaOperation>(node) && !value.name().empty()))
    return std::string(value.name());

  std::string suffix = ":" + value.type().debug_string();
  if (node->noutputs() > 1 && Is<SimpleNode>(node))
    suffix.insert(0, "." + std::to_string(value.index()) + "/" + std::to_string(node->noutputs()));
  std::string head = node->operation().debug_string();
  head += node->operation().DescribeFlags(node->annotations.flags);
  if (const auto *theta = As<ThetaNode>(node))
    head = theta->selector().ArmFor(1) == ThetaNode::Repeat ? "while" : "until";
  const Outputs sources = SourcesOf(value);
  return (sources.empty() ? head : "(" + head + " " + Spell(sources) + ")") + suffix;
}

} // namespace

std::string Spell(const Outputs &values) {
  std::string text;
  for (Output *value : values)
    text += (text.empty() ? "" : " ") + SpellValue(*value);
  return text;
}

std::string Spell(const Region &region) {
  Outputs results;
  for (const Input &result : region.results())
    results.push_back(&result.origin());
  return Spell(results);
}

} // namespace jlm::tests
