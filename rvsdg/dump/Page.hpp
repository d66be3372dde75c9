#pragma once

#include "rvsdg/dump/History.hpp"

namespace jlm::rvsdg {

/// Lines that follow each other in some text. They may hold any bytes.
struct Excerpt {
  /// A file or a function.
  std::string title;
  uint32_t firstLine = 1;
  std::vector<std::string> lines = {};
  /// Why the lines are missing, or not to be trusted.
  std::string caveat = {};
};

/// All that the viewer shows.
struct Page {
  struct Function {
    std::string name;
    std::string demangled;
    History history;
    /// A node's place names a title and a line of these.
    std::vector<Excerpt> source = {};
    /// A node's tag is a line of these.
    std::vector<Excerpt> input = {};
    std::vector<Excerpt> output = {};
    /// Pairs of a line of the output and the node that it came from.
    std::vector<std::pair<uint32_t, Snapshot::Id>> outputNodes = {};
    /// The pass that removed the whole function, if one did.
    std::string removedBy = {};
  };

  std::string title;
  std::vector<Function> functions;
  /// The root region, unless the page is narrowed to some functions.
  std::optional<History> module;
  /// A line about each pass and rule, by name.
  std::map<std::string, std::string> summaries;
};

} // namespace jlm::rvsdg
