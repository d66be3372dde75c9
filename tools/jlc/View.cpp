#include "tools/jlc/View.hpp"

#include "tools/jlc/Plan.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <set>

namespace jlm::jlc {

std::optional<std::string> ViewIn(const Arguments &arguments) {
  for (llvm::StringRef word : llvm::reverse(arguments.ours)) {
    if (word.consume_front("--view="))
      return word.str();
  }
  return std::nullopt;
}

void CheckView(const Arguments &arguments, const std::string &clang) {
  const std::optional<std::string> view = ViewIn(arguments);
  if (!view || llvm::sys::fs::is_directory(*view))
    return;
  const std::string plan = PlanOf(clang, arguments.forClang);
  // With -save-temps, one source takes several commands.
  std::set<llvm::StringRef> sources;
  for (const llvm::StringRef command : llvm::split(plan, '\n')) {
    if (const llvm::StringRef rest = command.split(R"("-main-file-name" )").second; !rest.empty())
      sources.insert(rest.split(R"(" ")").first);
  }
  if (sources.size() > 1)
    throw std::runtime_error("the pages of several sources cannot all go to " + *view +
                             "; give -fjlm-view a folder");
}

} // namespace jlm::jlc
