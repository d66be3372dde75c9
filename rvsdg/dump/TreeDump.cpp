#include "rvsdg/dump/TreeDump.hpp"

#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Describe.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {
namespace {

std::string Counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Each `Write` gives the number of nodes in what it wrote, at any depth.
class TreeWriter {
public:
  size_t Write(const Region &region, const std::string &title, size_t depth) {
    const size_t line = lines_.size();
    lines_.emplace_back();
    const std::vector<Node *> nodes = TopDown(region);
    size_t total = nodes.size();
    for (const Node *node : nodes)
      total += Write(*node, depth + 1);
    lines_[line] = Indentation(depth) + title + ": " + Counted(nodes.size(), "node") +
                   (total == nodes.size() ? "" : fmt::format(", {} in all", total));
    return total;
  }

  size_t Write(const Node &node, size_t depth) {
    std::string title(NameOf(node.kind()));
    if (node.kind() == NodeKind::Lambda || node.kind() == NodeKind::Delta)
      title += " " + Reference(node.output(0));
    const bool hasArms = node.kind() == NodeKind::Gamma;
    if (hasArms)
      lines_.push_back(Indentation(depth) + title + ": " + Counted(RegionsOf(node).size(), "arm"));
    size_t total = 0;
    for (const Region &region : RegionsOf(node))
      total += hasArms ? Write(region, LabelOf(region), depth + 1) : Write(region, title, depth);
    return total;
  }

  std::string Text() const {
    std::string text;
    for (const std::string &line : lines_)
      text.append(line).append("\n");
    return text;
  }

private:
  static std::string Indentation(size_t depth) { return std::string(depth * 2, ' '); }

  std::vector<std::string> lines_;
};

} // namespace

std::string ToTree(const Region &region) {
  TreeWriter writer;
  writer.Write(region, region.owner() ? "region" : "root", 0);
  return writer.Text();
}

std::string ToTree(const StructuralNode &node) {
  TreeWriter writer;
  writer.Write(node, 0);
  return writer.Text();
}

} // namespace jlm::rvsdg
