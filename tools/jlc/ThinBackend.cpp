#include "tools/jlc/ThinBackend.hpp"

#include "tools/jlc/Installation.hpp"
#include "tools/jlc/Plan.hpp"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <filesystem>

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

/// Gives the optimized file the name of the input, from which clang may take that of its output.
int Optimize(const Words &job, const std::string &plugin, const std::filesystem::path &folder,
             Words &command) {
  const std::filesystem::path input = job.back();
  const std::string optimized = folder / input.filename();
  Words optimizing{ThinBackendBeside(plugin), optimized, plugin};
  llvm::append_range(optimizing, job);
  const int status = Run(optimizing);
  if (status == 0 && std::filesystem::exists(optimized)) {
    std::erase_if(command, NamesIndex);
    std::ranges::replace(command, input.string(), optimized);
    command.insert(command.begin() + 1, {"-Xclang", "-disable-llvm-passes", "-x", "ir"});
  }
  return status;
}

} // namespace

std::optional<int> RunThinBackend(Words command, const Arguments &arguments,
                                  const std::string &plugin) {
  if (llvm::none_of(arguments.expanded, NamesIndex) ||
      llvm::is_contained(arguments.expanded, "-###"))
    return std::nullopt;
  std::vector<Words> jobs = JobsIn(PlanOf(command[0], Words(command.begin() + 1, command.end())));
  std::erase_if(jobs, [](const Words &job) { return llvm::none_of(job, NamesIndex); });
  if (jobs.empty())
    return std::nullopt;
  if (jobs.size() > 1 || llvm::count(arguments.expanded, jobs[0].back()) > 1)
    throw std::runtime_error("-fthinlto-index is for one input, which is not the output too");
  // The index and the input may be named in a response file.
  command.resize(command.size() - arguments.forClang.size());
  llvm::append_range(command, llvm::drop_begin(arguments.expanded, arguments.configured.size()));

  llvm::SmallString<64> folder;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("jlc", folder))
    throw std::system_error(error, "cannot make a temporary folder");
  const llvm::scope_exit removal([&] { std::ignore = llvm::sys::fs::remove_directories(folder); });
  const int status = Optimize(jobs[0], plugin, folder.c_str(), command);
  return status == 0 ? Run(command) : status;
}

} // namespace jlm::jlc
