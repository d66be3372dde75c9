#include "tools/jlc/Plan.hpp"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

namespace jlm::jlc {

std::string PlanOf(const std::string &clang, const Words &arguments) {
  llvm::SmallString<128> path;
  if (const std::error_code error = llvm::sys::fs::createTemporaryFile("jlc", "plan", path))
    throw std::system_error(error, "cannot make a temporary file");
  const llvm::FileRemover remover(path);
  std::vector<llvm::StringRef> command{clang, "-###"};
  llvm::append_range(command, arguments);
  // If clang objects to the arguments, it says so again in the real run.
  llvm::sys::ExecuteAndWait(clang, command, std::nullopt, {"", "", path.str()});
  const auto plan = llvm::MemoryBuffer::getFile(path);
  if (!plan)
    throw std::system_error(plan.getError(), "cannot read " + std::string(path));
  return (*plan)->getBuffer().str();
}

} // namespace jlm::jlc
