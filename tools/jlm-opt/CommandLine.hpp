#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jlm::tool {

enum class Format : uint8_t { Bitcode, Text, Graph };

struct CommandLine {
  std::string input = "-";
  std::string output = "-";
  Format format = Format::Text;
  /// What follows `-O`; empty if there is no level.
  std::string level;
  std::vector<std::string> passes;
  std::vector<std::string> disabled;
  std::optional<uint64_t> bisectLimit;
  std::optional<uint64_t> shuffleSeed;
  bool verifyEach = false;
  bool isStrict = false;
  bool printsStatistics = false;
  /// Empty unless the statistics also go to a file in it.
  std::string statisticsFolder;
  bool printsRemarks = false;
  bool printsTimes = false;
  bool listsPasses = false;
  bool listsRules = false;
};

/// Nothing if it only asked for help or the version, which is then printed. Throws a `UserError`.
std::optional<CommandLine> ParseCommandLine(std::span<char *const> arguments);

} // namespace jlm::tool
