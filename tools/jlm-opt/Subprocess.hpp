#pragma once

#include <functional>
#include <string>

namespace jlm::tool {

/// What became of some work in a copy of this process.
struct SubprocessResult {
  /// What the work gave; empty if it did not finish.
  std::string report;
  /// What it wrote to standard output.
  std::string output;
  /// Such as "Segmentation fault"; empty if the work finished.
  std::string accident;
  bool wasKilled = false;
};

/// Nothing that the work does changes this process. Its standard error is dropped. It reads
/// standard input from the start if that is a file, and else reads nothing.
SubprocessResult InSubprocess(const std::function<std::string()> &work);

} // namespace jlm::tool
