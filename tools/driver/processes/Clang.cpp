#include "tools/driver/processes/Clang.hpp"

#include "tools/driver/MemoryFile.hpp"
#include "tools/driver/UserError.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/FileSystem.h>
#include <unistd.h>

namespace jlm::driver {
namespace {

std::vector<std::string> CommandFor(const SourceCode &source, std::span<const std::string> flags) {
  std::vector<std::string> command{JLM_CLANG, "-O2", "-Xclang", "-disable-llvm-passes",
                                   "-fno-discard-value-names"};
  command.insert(command.end(), flags.begin(), flags.end());
  command.insert(command.end(), {"-emit-llvm", "-c", "-o", "-"});
  if (!source.language.empty())
    command.insert(command.end(), {"-x", source.language});
  // Clang would take such a name for a flag, or for a file of flags.
  const bool isMistakable = source.path.starts_with('-') || source.path.starts_with('@');
  command.push_back(source.path.empty() ? "-" : (isMistakable ? "./" : "") + source.path);
  return command;
}

} // namespace

Compilation CompileWithClang(const SourceCode &source, std::span<const std::string> flags,
                             const CancelCheck &checkCancelled) {
  const std::string name = source.path.empty() ? "<stdin>" : source.path;
  if (const std::error_code error =
          ::llvm::sys::fs::access(source.path, ::llvm::sys::fs::AccessMode::Exist);
      error && !source.path.empty())
    throw UserError(name + ": cannot read it: " + error.message());

  const MemoryFile input(source.text);
  lseek(input.descriptor(), 0, SEEK_SET);
  const MemoryFile messages;
  Child clang(CommandFor(source, flags), STDOUT_FILENO,
              {{input.descriptor(), STDIN_FILENO}, {messages.descriptor(), STDERR_FILENO}});
  Compilation result{Channel(clang.socket(), checkCancelled).ReceiveRest(), {}};
  const int status = clang.Wait();
  result.warnings = ::llvm::StringRef(messages.Read()).rtrim();

  const auto *bytes = reinterpret_cast<const unsigned char *>(result.bitcode.c_str());
  if (status != 0 || result.bitcode.size() < sizeof(uint32_t) ||
      !::llvm::isBitcode(bytes, bytes + result.bitcode.size()))
    throw UserError(name + ": clang cannot compile it" + (result.warnings.empty() ? "" : ":\n") +
                    result.warnings);
  return result;
}

} // namespace jlm::driver
