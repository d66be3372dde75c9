#pragma once

#include "tools/jlc/Arguments.hpp"

#include <optional>

namespace jlm::jlc {

/// Runs clang's command if that is a back end of distributed ThinLTO, with jlm as its optimizer,
/// and gives the exit status. Nothing if clang is to run the command as it is.
std::optional<int> RunThinBackend(Words command, const Arguments &arguments,
                                  const std::string &plugin);

} // namespace jlm::jlc
