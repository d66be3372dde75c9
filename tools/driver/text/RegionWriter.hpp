#pragma once

#include "rvsdg/dump/Insights.hpp"
#include "tools/driver/text/DetailWriter.hpp"

namespace jlm::driver::text {

/// Writes a function, and after it the lines that make a function of each region in it. The
/// region's arguments become the parameters, and its results are returned.
class RegionWriter final : rvsdg::TextDetails {
public:
  RegionWriter(LlvmPartWriter &part, DetailWriter &details, std::string &nodes)
      : part_(part), details_(details), nodes_(nodes) {}

  void WriteAllOf(const Symbol &function);
  /// For the finished text, in which `nodes` has come to stand from that line on.
  rvsdg::RegionTexts Cut(std::string_view text, size_t firstLine) const;

private:
  /// Offsets in `nodes`, and in the end its lines.
  struct Span {
    size_t begin = 0;
    size_t end = 0;
  };
  struct Pieces {
    const Region *region;
    Span contents;
    Span head = {};
    Span tail = {};
  };

  std::string Spell(const Type &type) override { return details_.Spell(type); }
  std::string Spell(const rvsdg::Operation &operation) override {
    return details_.Spell(operation);
  }
  void AddDetails(const Node &node, rvsdg::DetailList details) override {
    details_.AddDetails(node, details);
  }
  bool IsIdle(const Node &node) const override;
  void NoteContents(const Region &region, size_t begin, size_t end) override;

  void WriteHead(const Region &region);
  void WriteStandIn(Output &argument, const Output *io, const Region &region);
  void WriteTail(const Region &region);
  void CountLines();

  LlvmPartWriter &part_;
  DetailWriter &details_;
  std::string &nodes_;
  /// The new function's name with its `@`, and the number of its attributes.
  std::string name_;
  size_t attributes_ = 0;
  std::vector<Pieces> pieces_;
  size_t numLines_ = 0;
};

} // namespace jlm::driver::text
