#include "tools/jlc/Linker.hpp"

#include "tools/jlc/Installation.hpp"
#include "tools/jlc/Plan.hpp"
#include "tools/pass-plugin/CacheKey.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace jlm::jlc {
namespace {

using llvm::StringRef;

bool AsksForLinkTimeOptimization(const Words &words) {
  for (const std::string &word : llvm::reverse(words)) {
    if (word == "-flto" || word.starts_with("-flto=") || word == "-fno-lto")
      return word != "-fno-lto";
  }
  return false;
}

bool ChoosesLinker(const std::string &word) {
  return word.starts_with("-fuse-ld=") || word.starts_with("--ld-path=");
}

bool Distributes(const std::string &word) {
  return word.starts_with("-fthinlto-distributor=") ||
         StringRef(word).contains("--thinlto-distributor=");
}

/// Clang names itself for the back ends, earlier in the linker's command.
void AddRemoteCompiler(const Arguments &arguments, Words &flags) {
  flags.insert(flags.end(), {"-Xlinker", "--thinlto-remote-compiler=" + OwnPath()});
  for (const std::string &flag : arguments.ours)
    flags.insert(flags.end(),
                 {"-Xlinker", "--thinlto-remote-compiler-arg=-fjlm-" + flag.substr(2)});
}

/// Only clang's driver knows which inputs need linking, and where it finds the program for that.
std::optional<std::string> LinkerIn(StringRef plan) {
  for (StringRef line : llvm::split(plan, '\n')) {
    if (!line.consume_front(" \""))
      continue;
    const StringRef program = line.split('"').first;
    const StringRef name = llvm::sys::path::filename(program);
    if (name.contains("ld") || name.contains("link"))
      return program.str();
  }
  return std::nullopt;
}

/// Under its other names, lld is a linker for other systems.
bool LoadsPassPlugins(StringRef linker) {
  return llvm::sys::path::filename(linker).starts_with("ld.lld") &&
         llvm::sys::fs::equivalent(linker, LlvmProgram("ld.lld"));
}

} // namespace

Words FlagsForLinker(const Arguments &arguments, const std::string &clang,
                     const std::string &plugin) {
  const Words &words = arguments.expanded;
  const bool optimizes = AsksForLinkTimeOptimization(words);
  const bool isChosen = std::ranges::any_of(words, ChoosesLinker);
  // lld optimizes the bitcode among its inputs even without -flto.
  if ((!optimizes && !isChosen) || llvm::is_contained(words, "-c"))
    return {};

  Words flags;
  if (!isChosen)
    flags.emplace_back("-fuse-ld=lld");
  Words command = flags;
  llvm::append_range(command, arguments.forClang);
  const std::optional<std::string> linker = LinkerIn(PlanOf(clang, command));
  if (linker && LoadsPassPlugins(*linker)) {
    const std::string key =
        std::string(plugin::LinkerKeyOption) + plugin::CacheKey(arguments.ours, {plugin});
    flags.insert(flags.end(), {"-Xlinker", "--load-pass-plugin=" + plugin, "-Wl,-mllvm," + key});
    if (std::ranges::any_of(words, Distributes))
      AddRemoteCompiler(arguments, flags);
    return flags;
  }
  if (linker && optimizes)
    throw std::runtime_error("-flto is not supported with the linker " + *linker +
                             ", which cannot load jlm; only " + LlvmProgram("ld.lld") + " can");
  return {};
}

void AddOpenMP(const Arguments &arguments, const std::string &clang, Words &command) {
  const Words &words = arguments.expanded;
  const auto has = [&](std::initializer_list<StringRef> flags) {
    return std::ranges::any_of(
        words, [&](StringRef word) { return llvm::is_contained(flags, word.split('=').first); });
  };
  // With `-fopenmp`, clang links the runtime that the user has chosen.
  bool hasRuntime = false;
  for (const StringRef word : words)
    hasRuntime = word.split('=').first == "-fopenmp" || (hasRuntime && word != "-fno-openmp");
  if (!llvm::is_contained(arguments.ours, "--parallelize") || hasRuntime || has({"-c", "-r"}) ||
      !LinkerIn(PlanOf(clang, arguments.forClang)))
    return;
  // Debian has LLVM's only as a shared library, and only for this machine.
  const bool needsGccs = has({"-static", "-static-pie", "-m32", "-target", "--target"});
  const Words library = needsGccs ? Words{"-lgomp"} : Words{"-L" JLM_LLVM_LIBRARIES, "-lomp"};
  // What follows `--` is files, and a library before them must be kept even if nothing needs it
  // yet.
  const auto files = std::ranges::find(command, "--");
  Words flags{files == command.end() ? "-Wl,--push-state,--as-needed"
                                     : "-Wl,--push-state,--no-as-needed"};
  llvm::append_range(flags, library);
  flags.emplace_back("-Wl,--pop-state");
  command.insert(files, flags.begin(), flags.end());
}

} // namespace jlm::jlc
