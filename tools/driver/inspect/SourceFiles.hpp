#pragma once

#include "rvsdg/dump/Page.hpp"

#include <set>

namespace llvm {
class DIFile;
class Module;
} // namespace llvm

namespace jlm::driver {

/// The files that debug info names. Each is read when it is first needed.
class SourceFiles {
public:
  void Add(const ::llvm::DIFile &file);

  /// The lines around some places, each of which is "file:line:column".
  std::vector<rvsdg::Excerpt> Around(const std::set<std::string_view> &places);

private:
  struct File {
    const ::llvm::DIFile *description;
    std::optional<rvsdg::Excerpt> whole = std::nullopt;
  };

  std::map<std::string, File, std::less<>> files_;
};

/// Gives the locals and parameters that have no name in the IR the name that debug info has.
void NameValuesAfterVariables(::llvm::Module &module);

} // namespace jlm::driver
