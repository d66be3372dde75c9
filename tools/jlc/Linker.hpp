#pragma once

#include "tools/jlc/Arguments.hpp"

namespace jlm::jlc {

/// The flags with which a linker that optimizes bitcode does so with the plugin; none if the
/// command links nothing. Throws if it asks for link-time optimization by a linker that cannot load
/// it.
Words FlagsForLinker(const Arguments &arguments, const std::string &clang,
                     const std::string &plugin);

/// What the middle-end's code needs at the end of a command that links.
Words LibrariesFor(const Arguments &arguments, const std::string &clang);

} // namespace jlm::jlc
