#pragma once

#include "jlm/llvm/ir/operators/Access.hpp"

namespace jlm::llvm {

/// One of the rewrites that all accesses share, as a rule for the operation `Op`.
template <class Op>
void AddAccessRule(rvsdg::RuleSet &rules, std::string name, std::string summary,
                   Replacement (*rewrite)(const Access &)) {
  rules.Add<Op>(std::move(name), std::move(summary),
                [rewrite](const Op &operation, const Outputs &operands) {
                  return rewrite({operation, operands});
                });
}

/// The rules for an access's states, named `<access>-…`.
template <class Op>
void AddStateRules(rvsdg::RuleSet &rules, const std::string &access) {
  AddAccessRule<Op>(rules, access + "-duplicate-states", "a state is taken only once",
                    DropDuplicateStates);
  AddAccessRule<Op>(rules, access + "-merge", "an access moves ahead of a merge of states",
                    PassMerges);
}

} // namespace jlm::llvm
