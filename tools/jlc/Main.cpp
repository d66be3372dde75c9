// jlc runs clang with the pass plugin. Clang's driver reads the command line; all that happens here
// is to take our own flags out of it, and to bring the plugin to the linker.

#include "rvsdg/Version.hpp"
#include "tools/jlc/Ccache.hpp"
#include "tools/jlc/Installation.hpp"
#include "tools/jlc/Linker.hpp"
#include "tools/jlc/ThinBackend.hpp"
#include "tools/jlc/View.hpp"
#include "tools/pass-plugin/Environment.hpp"

#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/TargetParser/Triple.h>
#include <unistd.h>

#include <csignal>
#include <span>

namespace jlm::jlc {
namespace {

constexpr std::string_view Help = R"(
JLM OPTIONS:
  -fjlm-<flag>            Give jlm-opt's --<flag> to the middle-end, as in -fjlm-stats or
                          -fjlm-disable=inline. See jlm-opt --help
  -fjlm-view=<path>       Also write a page that shows every pass, to a file or into a folder
)";

/// What the variable held before is dropped: ccache and distcc see only the command line.
void HandToPlugin(const Words &flags) {
  setenv(plugin::FlagsVariable, Quoted(flags).c_str(), /*overwrite=*/1);
}

/// As with clang, a link named `aarch64-linux-gnu-jlc` compiles for that target.
std::optional<std::string> TargetIn(llvm::StringRef name) {
  const llvm::StringRef prefix = name.rsplit("-jlc").first;
  if (prefix == name || llvm::Triple(prefix).getArch() == llvm::Triple::UnknownArch)
    return std::nullopt;
  return "--target=" + prefix.str();
}

Words CommandFor(const Arguments &arguments, const std::string &clang, const std::string &plugin) {
  Words command{clang, "--start-no-unused-arguments", "-fpass-plugin=" + plugin,
                "--end-no-unused-arguments"};
  llvm::append_range(command, FlagsForLinker(arguments, clang, plugin));
  llvm::append_range(command, arguments.forClang);
  AddOpenMP(arguments, clang, command);
  return command;
}

/// It follows clang's own answer, from whose first line build systems read the kind of compiler.
std::string Postscript(const Words &words) {
  // Here the flag is a question to another program.
  if (std::ranges::any_of(words, [](const std::string &word) { return word.starts_with("-X"); }))
    return "";
  if (llvm::is_contained(words, "--help"))
    return std::string(Help);
  if (llvm::is_contained(words, "--version"))
    return "Middle-end: jlm " JLM_VERSION " (" + std::string(Fingerprint) + ")\n";
  return "";
}

[[noreturn]] void Become(Words &command) {
  std::vector<char *> words;
  for (std::string &word : command)
    words.push_back(word.data());
  words.push_back(nullptr);
  execv(words[0], words.data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + command[0]);
}

/// LLVM's programs take the signal for a crash, unless they have loaded the plugin. Without it, a
/// write past the limit fails as any other does. They would undo `SIG_IGN`, but keep the mask.
void BlockFileSizeSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
}

int Main(std::span<char *const> words) {
  BlockFileSizeSignal();
  const llvm::StringRef name = llvm::sys::path::filename(words[0]);
  const std::string clang = LlvmProgram(name.contains("++") ? "clang++" : "clang");
  Words given(words.begin() + 1, words.end());
  if (const std::optional<std::string> target = TargetIn(name))
    given.insert(given.begin(), *target);
  const Arguments arguments = SplitArguments(given, clang);
  CheckView(arguments, clang);
  const std::string plugin = PassPlugin();
  Words command = CommandFor(arguments, clang, plugin);
  HandToPlugin(arguments.ours);
  if (const std::optional<int> status = RunThinBackend(command, arguments, plugin))
    return *status;
  const std::string postscript = Postscript(arguments.expanded);
  const std::optional<std::string> forCcache = OutputForCcache(given);
  if (postscript.empty() && !forCcache)
    Become(command);
  const int status =
      llvm::sys::ExecuteAndWait(command[0], llvm::to_vector_of<llvm::StringRef>(command));
  if (status != 0)
    return status;
  if (forCcache)
    AddKeyForCcache(*forCcache, arguments, plugin);
  if (std::fputs(postscript.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  return 0;
}

} // namespace
} // namespace jlm::jlc

int main(int argc, char **argv) {
  try {
    return jlm::jlc::Main({argv, static_cast<size_t>(argc)});
  } catch (const std::exception &error) {
    std::fprintf(stderr, "jlc: error: %s\n", error.what());
    return 1;
  }
}
