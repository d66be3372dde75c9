#pragma once

#include "tools/driver/processes/Child.hpp"

namespace jlm::driver {

/// A file of C or C++, or the text of one.
struct SourceCode {
  /// Empty for text.
  std::string path = {};
  std::string text = {};
  /// As for clang's `-x`. Empty if the file's suffix tells.
  std::string language = {};
};

struct Compilation {
  std::string bitcode;
  std::string warnings;
};

/// Runs clang's front end as for `-O2`, but no pass. The flags come after ours. Throws a
/// `UserError` with clang's messages.
Compilation CompileWithClang(const SourceCode &source, std::span<const std::string> flags,
                             const CancelCheck &checkCancelled = nullptr);

} // namespace jlm::driver
