#pragma once

#include "tools/jlc/Arguments.hpp"

namespace jlm::jlc {

/// What `clang -###` prints: its configuration files, and the commands that it would run.
std::string PlanOf(const std::string &clang, const Words &arguments);

} // namespace jlm::jlc
