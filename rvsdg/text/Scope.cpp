#include "rvsdg/text/Scope.hpp"

#include "rvsdg/text/DetailedDialect.hpp"
#include "rvsdg/text/Lines.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {

void Scope::Define(std::string_view reference, Output &value) {
  Output *&known = values_[reference];
  const bool isRecursive = known && Is<PhiNode>(region_.owner()) && value.node() &&
                           !known->node() && !AsArgument(*known)->entry();
  if (!known)
    known = &value;
  else if (!isRecursive || !recursiveDefinitions_.try_emplace(reference, &value).second)
    throw TextFault(reference,
                    fmt::format("{} is already defined in this region", Excerpted(reference)));
  const ReferenceParts parts(reference);
  if (parts.number)
    numbering_.Request(*parts.number, value);
  // In a lambda or a delta, an `@name` only repeats that of the value outside.
  const bool isInside = region_.owner() && !Is<PhiNode>(region_.owner());
  if (!parts.stem.empty() && !(isInside && reference[0] == '@'))
    value.SetName(parts.name());
}

Output *Scope::Find(std::string_view reference) const {
  Output *const *value = values_.Find(reference);
  return value ? *value : nullptr;
}

Output &Scope::Read(Scanner &tokens) {
  const std::string_view reference = tokens.Peek();
  if (!IsReference(reference))
    tokens.FailExpecting("a value such as %x");
  Output *value = Find(reference);
  if (!value && reference[0] == '@')
    value = dialect_.GlobalIn(region_, reference);
  if (value) {
    tokens.Next();
    return *value;
  }
  for (const Scope *around = outer_; around; around = around->outer_) {
    if (around->Find(reference))
      tokens.Fail(fmt::format("an edge crosses a region's border; let {0} enter through an "
                              "argument, as in ({0} = {0})",
                              Excerpted(reference)));
  }
  tokens.Fail(fmt::format("{} is not defined above in this region", Excerpted(reference)));
}

void Scope::ReadAll(Scanner &tokens, Outputs &values) {
  values.clear();
  while (!tokens.AtEnd()) {
    if (!values.empty())
      tokens.Expect(",");
    values.push_back(&Read(tokens));
  }
}

void Scope::Mention(Scanner &tokens, Output *&slot) const {
  const std::string_view reference = tokens.Next();
  for (const Scope *scope = this; scope && &scope->numbering_ == &numbering_ && !slot;
       scope = scope->outer_)
    slot = scope->Find(reference);
  if (!slot)
    numbering_.Mention(reference, slot);
}

void Scope::BeginResults() {
  for (const auto &[reference, definition] : recursiveDefinitions_)
    values_[reference] = definition;
}

} // namespace jlm::rvsdg
