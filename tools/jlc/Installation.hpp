#pragma once

// Where the parts are that jlc puts together.

#include <string>
#include <string_view>
#include <vector>

namespace jlm::jlc {

/// A hash of the pass plugin. ccache tells compilers apart by the program that it starts, so jlc
/// has to change whenever the plugin does.
extern const std::string_view Fingerprint;

/// A program of the LLVM that the plugin was built for. Throws if it is missing.
std::string LlvmProgram(std::string_view name);

/// Clang's program, and the libraries that do its work.
std::vector<std::string> PartsOfClang();

/// Whether there is any configuration file where clang looks by itself.
bool HasDefaultConfiguration();

/// Found from the running program, so an installation can be moved. Throws if it is missing.
std::string PassPlugin();

/// The program that imports and optimizes for distributed ThinLTO. Throws if it is missing.
std::string ThinBackendBeside(const std::string &plugin);

/// The running program.
std::string OwnPath();

} // namespace jlm::jlc
