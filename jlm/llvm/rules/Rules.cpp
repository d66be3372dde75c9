#include "jlm/llvm/rules/Rules.hpp"

#include "rvsdg/rewrite/StructuralRules.hpp"

namespace jlm::llvm {

const RuleSet &AllRules() {
  static const RuleSet all = [] {
    RuleSet rules;
    for (const auto add : {rvsdg::AddStructuralRules,
                           AddStoreRules,
                           AddLoadRules,
                           AddMemoryStateRules,
                           AddObjectRules,
                           AddEffectRules,
                           AddFoldingRules,
                           AddElementRules,
                           AddFreezeRules,
                           AddArithmeticRules,
                           AddDivisionRules,
                           AddBitwiseRules,
                           AddShiftRules,
                           AddFloatRules,
                           AddCompareRules,
                           AddBoundRules,
                           AddRangeRules,
                           AddCastRules,
                           AddNarrowingRules,
                           AddSelectRules,
                           AddSaturationRules,
                           AddAddressRules,
                           AddBranchRules,
                           AddOutcomeRules,
                           AddIntrinsicRules,
                           AddLibraryRules,
                           AddBlasRules})
      add(rules);
    return rules;
  }();
  return all;
}

} // namespace jlm::llvm
