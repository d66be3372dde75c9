#include "tools/jlc/Ccache.hpp"

#include "tools/jlc/Installation.hpp"
#include "tools/jlc/View.hpp"
#include "tools/pass-plugin/CacheKey.hpp"

#include <llvm/ADT/STLExtras.h>

#include <chrono>
#include <filesystem>
#include <fstream>

namespace jlm::jlc {

std::optional<std::string> OutputForCcache(const Words &arguments) {
  // ccache sets this for all that it starts, and ends its question with `-E -o OUTPUT INPUT`.
  const auto last = arguments.rbegin();
  if (!std::getenv("CCACHE_DISABLE") || arguments.size() < 4 || last[3] != "-E" || last[2] != "-o")
    return std::nullopt;
  return last[1];
}

void AddKeyForCcache(const std::string &output, const Arguments &arguments,
                     const std::string &plugin) {
  if (!std::filesystem::is_regular_file(output))
    return;
  std::fstream file(output);
  // Output without line markers is the user's own, which ccache only passes on.
  if (std::string first; !std::getline(file, first) || !first.starts_with("# 1 \""))
    return;
  Words flags = arguments.ours;
  llvm::append_range(flags, arguments.configured);
  // ccache does not keep the page, so it must miss.
  if (ViewIn(arguments))
    flags.push_back(std::to_string(std::chrono::system_clock::now().time_since_epoch().count()));
  Words programs = PartsOfClang();
  programs.push_back(plugin);
  file.seekp(0, std::ios::end);
  file << "# 1 \"jlm-" << plugin::CacheKey(flags, programs) << "\"\n" << std::flush;
  if (!file)
    throw std::system_error(errno, std::generic_category(), "cannot write " + output);
}

} // namespace jlm::jlc
