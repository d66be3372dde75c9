#pragma once

#include "rvsdg/dump/Dump.hpp"
#include "tools/driver/Retarget.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jlm::tool {

/// What `--insert-before` or `--insert-after` was given.
struct Insertion {
  bool isBefore;
  std::string request;
};

/// What the `--pass-remarks` flags were given.
struct RemarkRequests {
  // Regular expressions for the passes whose remarks are printed.
  std::string passed;
  std::string missed;
  std::string analysis;
  std::string recordFile;
  std::string recordFormat = "yaml";
  /// A regular expression for the passes in the record; empty for all.
  std::string recorded;
};

struct CommandLine {
  /// What messages begin with.
  std::string program = "jlm-opt";
  /// If set, it takes the warnings, so that a host can treat them as its own.
  std::function<void(const std::string &message)> onWarning;
  std::vector<std::string> inputs = {"-"};
  /// Empty if each input tells.
  std::string inputFormat;
  bool internalizes = false;
  std::vector<std::string> kept;
  driver::TargetChoice target;
  bool stripsDebugInfo = false;
  std::string output = "-";
  bool writesNothing = false;
  /// Nothing for LLVM IR.
  std::optional<rvsdg::DumpFormat> dump;
  bool writesBitcode = false;
  /// What follows `-O`; empty if there is no level.
  std::string level;
  bool isBeforeLinking = false;
  bool isBeforeProfile = false;
  bool assumesBlas = false;
  bool raisesBlas = false;
  bool parallelizes = false;
  std::vector<std::string> plugins;
  /// Each is a list, as the flag was given it.
  std::vector<std::string> passes;
  std::vector<std::string> passOptions;
  std::vector<Insertion> insertions;
  std::vector<std::string> disabled;
  std::vector<std::string> specializations;
  std::optional<uint64_t> bisectLimit;
  /// How many runs of passes there may be; negative for all.
  std::optional<int64_t> passLimit;
  std::optional<uint64_t> shuffleSeed;
  /// 0 is one for each core.
  std::optional<uint64_t> numThreads;
  bool verifyEach = false;
  bool verifiesCounts = false;
  bool isStrict = false;
  bool printsStatistics = false;
  bool printsStatisticsAsJson = false;
  /// Empty unless the statistics also go to a file in it.
  std::string statisticsFolder;
  bool printsRemarks = false;
  RemarkRequests remarks;
  bool printsProvenance = false;
  /// "total", and the details that are wanted; empty without `--eval-aliases`.
  std::vector<std::string> aliasReport;
  bool printsPlans = false;
  std::optional<uint64_t> vectorWidth;
  bool printsTimes = false;
  bool listsPasses = false;
  bool listsRules = false;
  bool printsPipeline = false;

  bool checksRules = false;
  /// All if empty.
  std::vector<std::string> checkedRules;
  bool provesFunctions = false;
  bool provesRewrites = false;
  bool runs = false;
  bool checksPasses = false;
  std::vector<std::string> programArguments;
  std::vector<std::string> libraries;
  std::optional<uint64_t> maxSteps;
  std::optional<uint64_t> maxMebibytes;
  std::optional<uint64_t> maxDepth;
  bool isPedantic = false;
  bool checksFacts = false;

  /// Where the viewer's page goes beside the LLVM IR: a file or a folder. Empty for none.
  std::string view;
  std::vector<std::string> functions;
  std::vector<std::string> annotations;
  std::vector<std::string> printBefore;
  std::vector<std::string> printAfter;
  bool printsBeforeAll = false;
  bool printsAfterAll = false;
  /// The style; empty without the flag.
  std::string printChanged;
  std::vector<std::string> printedFunctions;
  std::string printFormat = "rvsdg";
  /// Empty unless what is printed around passes goes into files there.
  std::string printFolder;
  bool printsWholeModule = false;
  bool tracesRules = false;
  bool stepsThroughRules = false;
  std::vector<std::string> sourceFolders;
};

/// Nothing if it only asked for help or the version, which is then printed. Throws a `UserError`.
std::optional<CommandLine> ParseCommandLine(std::span<char *const> arguments);

/// Takes only the flags that steer and watch the passes: in the pass plugin, the host reads and
/// writes.
CommandLine ParsePassFlags(const std::vector<std::string> &flags);

} // namespace jlm::tool
