#pragma once

// What the viewer knows of a function beyond its nodes: the answers of the analyses, and its text.

#include "rvsdg/dump/Snapshot.hpp"

#include <map>
#include <unordered_map>

namespace jlm::rvsdg {

/// Pairs of a topic and a text, by the id of a value or a node.
using FactTable = std::map<Snapshot::Id, std::vector<std::pair<std::string, std::string>>>;

/// A region of a gamma or a theta.
struct RegionKey {
  Snapshot::Id owner;
  uint32_t index;

  static RegionKey Of(const Region &region) {
    return {region.owner()->id(), static_cast<uint32_t>(region.index())};
  }
};

/// Whether two of a function's loads and stores touch the same bytes.
struct AliasTable {
  struct Answer {
    /// "no", "may" or "must".
    std::string verdict;
    std::string why;
  };
  /// In a row, this letter stands for the first answer, the next letter for the second, and so on.
  static constexpr char FirstAnswer = 'A';

  std::vector<Snapshot::Id> accesses;
  std::vector<Answer> answers;
  /// For each access, a letter for each of those after it. A row may end early.
  std::vector<std::string> rows;
};

/// Each region of a function as a function of its own. They share the lines of one text, so the
/// size does not grow with the depth.
struct RegionTexts {
  /// A region's text is that of the lines before `begin`, its head, its own lines, its tail, and
  /// the lines from `end` on.
  struct Cut {
    RegionKey region;
    std::string head;
    size_t first;
    size_t last;
    std::string tail;
  };

  size_t begin = 0;
  size_t end = 0;
  std::vector<Cut> cuts = {};
};

/// What is known of a function at one moment.
struct Findings {
  FactTable values;
  FactTable nodes;
  std::vector<std::pair<RegionKey, double>> frequencies;
  AliasTable aliases;
  /// The function, as a text that reads back.
  std::string text;
  /// The text that `regions` cuts.
  std::string textForRegions;
  RegionTexts regions;
};

/// The findings for some steps of a function's history, without what repeats from step to step.
class Insights {
public:
  /// Pairs of a first line and a count, in `lines()`.
  using Runs = std::vector<std::pair<size_t, size_t>>;

  struct Step {
    size_t step;
    /// Its tables of facts hold only what differs from the step before, and its texts are empty.
    Findings findings;
    Runs text;
    Runs textForRegions;
  };

  /// The steps must come in order.
  void Add(size_t step, Findings findings);

  const std::vector<Step> &steps() const { return steps_; }
  const std::vector<std::string> &lines() const { return lines_; }

private:
  Runs AddLines(const std::string &text);

  std::vector<Step> steps_;
  std::vector<std::string> lines_;
  std::unordered_map<std::string, size_t> lineNumbers_;
  FactTable latestValues_;
  FactTable latestNodes_;
};

} // namespace jlm::rvsdg
