#include "rvsdg/text/Scope.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/text/Lines.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {
namespace {

std::string NameIn(std::string_view reference) {
  const std::string_view name = reference.substr(1);
  if (name.starts_with('"'))
    return Unquoted(name);
  if (reference.starts_with('@'))
    return std::string(name);
  const size_t last = name.find_last_not_of("0123456789");
  if (last == std::string_view::npos)
    return {};
  const bool endsInNumber = name[last] == '.' && last + 1 < name.size();
  return std::string(endsInNumber ? name.substr(0, last) : name);
}

} // namespace

void Scope::Define(std::string_view reference, Output &value) {
  const auto [known, isNew] = values_.try_emplace(reference, &value);
  const bool isRecursive = !isNew && Is<PhiNode>(region_.owner()) && value.node() &&
                           !known->second->node() && !AsArgument(*known->second)->entry();
  if (!isNew && !(isRecursive && recursiveDefinitions_.try_emplace(reference, &value).second))
    throw TextFault(reference,
                    fmt::format("{} is already defined in this region", Excerpted(reference)));
  value.SetName(NameIn(reference));
}

Output &Scope::Read(Scanner &tokens) const {
  const std::string_view reference = tokens.Peek();
  if (!IsReference(reference))
    tokens.FailExpecting("a value such as %x");
  if (const auto found = values_.find(reference); found != values_.end()) {
    tokens.Next();
    return *found->second;
  }
  for (const Scope *around = outer_; around; around = around->outer_) {
    if (around->values_.contains(reference))
      tokens.Fail(fmt::format("an edge crosses a region's border; let {0} enter through an "
                              "argument, as in ({0} = {0})",
                              Excerpted(reference)));
  }
  tokens.Fail(fmt::format("{} is not defined above in this region", Excerpted(reference)));
}

Outputs Scope::ReadAll(Scanner &tokens) const {
  Outputs values;
  while (!tokens.AtEnd()) {
    if (!values.empty())
      tokens.Expect(",");
    values.push_back(&Read(tokens));
  }
  return values;
}

void Scope::BeginResults() {
  for (const auto &[reference, definition] : recursiveDefinitions_)
    values_[reference] = definition;
}

} // namespace jlm::rvsdg
