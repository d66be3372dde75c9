#pragma once

#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::llvm {

using rvsdg::RuleSet;

/// Every normalization of the dialect and of the structural nodes.
const RuleSet &AllRules();

// The rules by subject, each in a file of that name.
void AddStoreRules(RuleSet &rules);
void AddLoadRules(RuleSet &rules);
void AddMemoryStateRules(RuleSet &rules);
void AddEffectRules(RuleSet &rules);
void AddObjectRules(RuleSet &rules);
void AddFoldingRules(RuleSet &rules);
void AddElementRules(RuleSet &rules);
void AddFreezeRules(RuleSet &rules);
void AddArithmeticRules(RuleSet &rules);
void AddDivisionRules(RuleSet &rules);
void AddBitwiseRules(RuleSet &rules);
void AddShiftRules(RuleSet &rules);
void AddFloatRules(RuleSet &rules);
void AddCompareRules(RuleSet &rules);
void AddBoundRules(RuleSet &rules);
void AddRangeRules(RuleSet &rules);
void AddCastRules(RuleSet &rules);
void AddNarrowingRules(RuleSet &rules);
void AddSelectRules(RuleSet &rules);
void AddSaturationRules(RuleSet &rules);
void AddAddressRules(RuleSet &rules);
void AddBranchRules(RuleSet &rules);
void AddOutcomeRules(RuleSet &rules);
void AddIntrinsicRules(RuleSet &rules);
void AddLibraryRules(RuleSet &rules);
void AddBlasRules(RuleSet &rules);

} // namespace jlm::llvm
