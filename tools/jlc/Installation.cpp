#include "tools/jlc/Installation.hpp"

#include <llvm/Support/FileSystem.h>

#include <filesystem>

namespace jlm::jlc {
namespace {

std::string Existing(const std::filesystem::path &part) {
  if (!exists(part))
    throw std::runtime_error(part.string() + " is missing, and jlc needs it");
  return part;
}

} // namespace

std::string LlvmProgram(std::string_view name) {
  return Existing(std::filesystem::path(JLM_LLVM_PROGRAMS) / name);
}

std::string PassPlugin(const char *invokedAs) {
  const std::filesystem::path self =
      llvm::sys::fs::getMainExecutable(invokedAs, reinterpret_cast<void *>(&PassPlugin));
  return Existing(self.parent_path().parent_path() / JLM_PASS_PLUGIN);
}

} // namespace jlm::jlc
