#pragma once

// One run of passes, with its statistics, remarks and dumps as data.

#include "transforms/RunOptions.hpp"

namespace jlm::driver {

/// Each field stands for the flag of `jlm-opt` with that name.
struct RunRequest {
  /// Each part is a level such as "O2" or "-O2", or else as for `--passes`.
  std::vector<std::string> pipeline;
  std::vector<std::string> disable = {};
  std::optional<size_t> bisectLimit = std::nullopt;
  bool remarks = false;
  std::vector<std::string> printBefore = {};
  std::vector<std::string> printAfter = {};
  bool printChanged = false;
  bool traceRules = false;
  /// Its handler of remarks is not used.
  transforms::RunOptions options = {};
};

struct RunReport {
  /// A `transforms::Remark` that outlives its module.
  struct Remark {
    std::string pass;
    std::string function;
    std::string place;
    transforms::Remark::Kind kind;
    std::string text;
  };

  /// For each rule and each pass, as in `--stats`.
  std::vector<std::pair<std::string, size_t>> changes;
  /// The seconds of each pass that has run.
  std::vector<std::pair<std::string, double>> times;
  double seconds = 0;
  size_t numChanges = 0;
  /// The rule or pass, and the function, of the change at which the limit was reached.
  std::optional<std::pair<std::string, std::string>> lastChange;
  std::vector<Remark> remarks;
  std::string dumps;
};

/// The passes that a `RunRequest::pipeline` stands for, one by one and with their options.
std::vector<std::string> StepsOf(std::span<const std::string> pipeline,
                                 const transforms::Registry &registry);

/// The module must be linked.
RunReport RunAndReport(llvm::Module &module, const RunRequest &request);

} // namespace jlm::driver
