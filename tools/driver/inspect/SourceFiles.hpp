#pragma once

#include "rvsdg/dump/Page.hpp"

#include <set>

namespace llvm {
class DIFile;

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

} // namespace jlm::driver
