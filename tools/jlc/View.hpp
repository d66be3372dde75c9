#pragma once

// What `-fjlm-view` needs of the driver. The plugin writes the page.

#include "tools/jlc/Arguments.hpp"

#include <optional>

namespace jlm::jlc {

/// The file or the folder that the flag names.
std::optional<std::string> ViewIn(const Arguments &arguments);

/// Throws if the pages of several sources would go to one file.
void CheckView(const Arguments &arguments, const std::string &clang);

} // namespace jlm::jlc
