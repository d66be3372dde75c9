#include "tools/jlc/ThinBackend.hpp"

#include "tools/jlc/Installation.hpp"
#include "tools/jlc/Plan.hpp"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

namespace jlm::jlc {
namespace {

bool NamesIndex(const std::string &word) {
  return word.starts_with("-fthinlto-index=");
}

/// The commands that clang would run, each with its program first.
std::vector<Words> JobsIn(llvm::StringRef plan) {
  std::vector<Words> jobs;
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  for (const llvm::StringRef line : llvm::split(plan, '\n')) {
    llvm::SmallVector<const char *> words;
    if (line.starts_with(" \""))
      llvm::cl::TokenizeGNUCommandLine(line, saver, words);
    if (!words.empty())
      jobs.emplace_back(words.begin(), words.end());
  }
  return jobs;
}

int Run(const Words &command) {
  std::string cause;
  const int status = llvm::sys::ExecuteAndWait(
      command[0], llvm::to_vector_of<llvm::StringRef>(command), std::nullopt, {}, 0, 0, &cause);
  if (status < 0)
    throw std::runtime_error(command[0] + " has failed: " + cause);
  return status;
}

/// The input is the last word of the job.
int RunBackend(Words job, const std::string &plugin) {
  llvm::SmallString<64> optimized;
  if (const std::error_code error = llvm::sys::fs::createTemporaryFile("jlc", "bc", optimized))
    throw std::system_error(error, "cannot make a temporary file");
  const llvm::scope_exit removal([&] { std::ignore = llvm::sys::fs::remove(optimized); });
  Words optimizing{ThinBackendBeside(plugin), std::string(optimized), plugin};
  llvm::append_range(optimizing, job);
  if (const int status = Run(optimizing); status != 0)
    return status;
  if (uint64_t size = 0; !llvm::sys::fs::file_size(optimized, size) && size > 0) {
    job.back() = optimized.str();
    std::erase_if(job, NamesIndex);
    job.emplace_back("-disable-llvm-passes");
  }
  return Run(job);
}

} // namespace

std::optional<int> RunThinBackend(const Words &command, const Arguments &arguments,
                                  const std::string &plugin) {
  if (llvm::none_of(arguments.expanded, NamesIndex) ||
      llvm::is_contained(arguments.expanded, "-###"))
    return std::nullopt;
  const std::string plan = PlanOf(command[0], Words(command.begin() + 1, command.end()));
  const std::vector<Words> jobs = JobsIn(plan);
  if (jobs.empty() || llvm::StringRef(plan).contains(": error: "))
    return std::nullopt;
  for (const Words &job : jobs) {
    if (const int status = llvm::any_of(job, NamesIndex) ? RunBackend(job, plugin) : Run(job);
        status != 0)
      return status;
  }
  return 0;
}

} // namespace jlm::jlc
