#include "tools/jlc/Installation.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>

namespace jlm::jlc {
namespace {

std::string Existing(const std::filesystem::path &part) {
  if (!exists(part))
    throw std::runtime_error(part.string() + " is missing, and jlc needs it");
  return part;
}

/// Sorted. A folder that is missing has none.
std::vector<std::string> FilesIn(llvm::StringRef folder,
                                 llvm::function_ref<bool(llvm::StringRef name)> isWanted) {
  std::vector<std::string> files;
  std::error_code missing;
  for (const auto &entry : std::filesystem::directory_iterator(folder.str(), missing)) {
    if (isWanted(entry.path().filename().native()))
      files.push_back(entry.path());
  }
  llvm::sort(files);
  return files;
}

} // namespace

std::string LlvmProgram(std::string_view name) {
  return Existing(std::filesystem::path(JLM_LLVM_PROGRAMS) / name);
}

std::vector<std::string> PartsOfClang() {
  std::vector<std::string> parts = FilesIn(JLM_LLVM_LIBRARIES, [](llvm::StringRef name) {
    return name.starts_with("libclang-cpp.so") || name.starts_with("libLLVM.so");
  });
  parts.push_back(LlvmProgram("clang"));
  return parts;
}

bool HasDefaultConfiguration() {
  return llvm::any_of(llvm::split(JLM_LLVM_PROGRAMS ":" JLM_CLANG_CONFIGURATIONS, ':'),
                      [](llvm::StringRef folder) {
                        return !FilesIn(folder, [](llvm::StringRef name) {
                                  return name.ends_with(".cfg");
                                }).empty();
                      });
}

std::string PassPlugin() {
  return Existing(std::filesystem::path(OwnPath()).parent_path().parent_path() / JLM_PASS_PLUGIN);
}

std::string ThinBackendBeside(const std::string &plugin) {
  return Existing(std::filesystem::path(plugin).replace_filename("jlm-thin-backend"));
}

std::string OwnPath() {
  return llvm::sys::fs::getMainExecutable("jlc", reinterpret_cast<void *>(&OwnPath));
}

} // namespace jlm::jlc
