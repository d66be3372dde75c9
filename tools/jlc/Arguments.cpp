#include "tools/jlc/Arguments.hpp"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>

namespace jlm::jlc {
namespace {

/// Each flag is one word with a dash, so that ccache and distcc take it for neither input nor
/// output.
constexpr std::string_view OurPrefix = "-fjlm-";

/// The words of a response file, or else the argument itself. Clang reports a faulty file.
Words Expand(const char *argument) {
  llvm::BumpPtrAllocator storage;
  llvm::SmallVector<const char *> words{argument};
  llvm::cl::ExpansionContext expansion(storage, llvm::cl::TokenizeGNUCommandLine);
  if (errorToBool(expansion.expandResponseFiles(words)))
    return {argument};
  return {words.begin(), words.end()};
}

/// Whether the last of `-fNAME`, `-fno-NAME` and GCC's spellings of them says no.
bool IsSwitchedOff(const Words &words, std::string_view name) {
  for (llvm::StringRef word : llvm::reverse(words)) {
    if (!word.consume_front("-f"))
      continue;
    const bool isNegated = word.consume_front("no-");
    word.consume_front("tree-");
    if (std::string_view(word) == name)
      return isNegated;
  }
  return false;
}

} // namespace

Arguments SplitArguments(std::span<char *const> arguments) {
  Arguments split;
  for (const char *argument : arguments) {
    const size_t numOursBefore = split.ours.size();
    Words others;
    for (const std::string &word : Expand(argument)) {
      if (word.starts_with(OurPrefix))
        split.ours.push_back("--" + word.substr(OurPrefix.size()));
      else
        others.push_back(word);
    }
    llvm::append_range(split.expanded, others);
    const bool isFile = argument[0] == '@' && llvm::sys::fs::is_regular_file(argument + 1);
    if (isFile && split.ours.size() == numOursBefore)
      split.forClang.emplace_back(argument);
    else
      llvm::append_range(split.forClang, others);
  }
  // Clang tells these to LLVM's pipeline alone; they leave no mark in the IR.
  if (IsSwitchedOff(split.expanded, "vectorize"))
    split.ours.emplace_back("--disable=vectorize");
  if (IsSwitchedOff(split.expanded, "slp-vectorize"))
    split.ours.emplace_back("--disable=slp");
  return split;
}

} // namespace jlm::jlc
