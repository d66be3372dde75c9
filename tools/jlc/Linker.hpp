#pragma once

#include "tools/jlc/Arguments.hpp"

namespace jlm::jlc {

/// The flags with which a linker that optimizes bitcode does so with the plugin; none if the
/// command links nothing. Throws if it asks for link-time optimization by a linker that cannot load
/// it.
Words FlagsForLinker(const Arguments &arguments, const std::string &clang,
                     const std::string &plugin);

/// Adds an OpenMP runtime to a command that links with `--parallelize`.
void AddOpenMP(const Arguments &arguments, const std::string &clang, Words &command);

} // namespace jlm::jlc
