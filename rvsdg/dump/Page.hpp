#pragma once

#include "rvsdg/dump/History.hpp"
#include "rvsdg/dump/Insights.hpp"

#include <set>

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
  /// A load or a store of a local that became a value on the way into the graph.
  struct PromotedAccess {
    bool isStore;
    std::string variable;
    /// Its line in the input.
    uint32_t tag;
    std::string place;
    /// What it stores or reads, in the first step.
    Snapshot::Id value;
  };

  /// What a pass did to a node, or why it did not.
  struct Remark {
    struct Alternative {
      std::string name;
      double cost;
      bool isChosen;
      std::string listing;
    };

    /// "passed", "missed" or "analysis".
    std::string kind;
    std::string pass;
    std::string text;
    std::string place;
    /// How often the node is expected to run.
    double hotness = 0;
    /// A position in `functions`, and a step that has the node and the obstacle.
    size_t function = 0;
    size_t step = 0;
    std::optional<Snapshot::Id> node = std::nullopt;
    /// What stands for the node after the last step.
    std::optional<Snapshot::Id> finalNode = std::nullopt;
    /// The node that stood in the way.
    std::optional<Snapshot::Id> obstacle = std::nullopt;
    std::string obstaclePlace = {};
    std::vector<Alternative> alternatives = {};
  };

  /// What the source calls a symbol, without and with its types.
  struct Name {
    std::string brief;
    std::string full;
  };

  struct Function {
    /// Those of all steps.
    std::set<std::string> Callees() const;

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
    std::vector<PromotedAccess> promoted = {};
    Insights insights = {};
  };

  /// For all symbols that the page shows, and that the options demangle.
  void AddNames(const DumpOptions &options);

  std::string title;
  std::vector<Function> functions;
  /// The root region, unless the page is narrowed to some functions.
  std::optional<History> module;
  /// A line about each pass and rule, by name.
  std::map<std::string, std::string> summaries;
  /// The hottest first.
  std::vector<Remark> remarks = {};
  std::map<std::string, Name> names = {};
};

} // namespace jlm::rvsdg
