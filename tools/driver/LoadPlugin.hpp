#pragma once

/// \file
/// Plugins for a program of your own.

#include "transforms/Registry.hpp"

namespace jlm::driver {

/// Loads a shared object that has a `JLM_PLUGIN`, for good, and lets it add to the registry. The
/// plugin takes jlm's code from the program, which `jlm_host_plugins` in CMake arranges. Throws a
/// `UserError` that names the file. `jlm-opt` and `jlc` also load a Python file this way.
void LoadPlugin(const std::string &path, transforms::Registry &registry);

} // namespace jlm::driver
