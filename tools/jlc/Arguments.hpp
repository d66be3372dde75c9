#pragma once

#include <span>
#include <string>
#include <vector>

namespace jlm::jlc {

using Words = std::vector<std::string>;

/// A command line, with our flags taken out of it.
struct Arguments {
  /// Ours, as `jlm-opt` spells them: `-fjlm-stats` is `--stats` here.
  Words ours;
  /// The rest, to hand on. A response file stays one, unless it holds a flag of ours or is a pipe.
  Words forClang;
  /// The rest with all response files expanded, to look at.
  Words expanded;
};

Arguments SplitArguments(std::span<char *const> arguments);

} // namespace jlm::jlc
