#pragma once

// The wording of what the program tells its user.

#include "tools/driver/Optimizer.hpp"
#include "tools/jlm-opt/CommandLine.hpp"

namespace jlm::tool {

std::string PassList(const transforms::Registry &registry);
std::string RuleList(const transforms::Registry &registry);
/// A line for each rule and pass: the count, then the name.
std::string Statistics(driver::Optimizer &optimizer);
std::string Times(const driver::Optimizer &optimizer);
/// One object, as `opt -stats-json` prints it.
std::string StatisticsAsJson(driver::Optimizer &optimizer, bool withTimes);

void PrintPlans(const transforms::Remark &plans);
void PrintProvenance(const llvm::Module &graph);

/// How messages refer to the module.
std::string NameOfInputs(const CommandLine &line);

void Warn(const CommandLine &line, const std::string &message);

/// Writes `<first input>-<name>.txt` into the folder for statistics.
void WriteReport(const CommandLine &line, const std::string &name, std::string_view text);

/// The file that `--view` names, or the input's own in the folder that it names.
std::string PathOfView(const CommandLine &line);

} // namespace jlm::tool
