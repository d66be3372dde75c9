#pragma once

#include "tools/driver/Optimizer.hpp"

namespace jlm::tool {

std::string PassList();
std::string RuleList();
/// A line for each rule and pass: the count, then the name.
std::string Statistics(driver::Optimizer &optimizer);
std::string Times(const driver::Optimizer &optimizer);

} // namespace jlm::tool
