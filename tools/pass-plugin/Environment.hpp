#pragma once

namespace jlm::plugin {

/// The environment variable with flags for the plugin. lld refuses `-mllvm` options that it does
/// not know before it loads a plugin, so nothing else reaches every host.
constexpr const char *FlagsVariable = "JLM_FLAGS";

} // namespace jlm::plugin
