#pragma once

#include "transforms/check/CheckRules.hpp"

namespace jlm::transforms::check {

/// Normalizes a random program with some of the rules, and runs it before and after in shuffled
/// schedules. Gives a report for each rule that applied; a counterexample is with the first rule
/// after which the program differs.
std::vector<RuleReport> CheckOnProgram(const rvsdg::RuleSet &rules, uint64_t seed);

} // namespace jlm::transforms::check
