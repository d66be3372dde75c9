#include "rvsdg/dump/DotDump.hpp"

#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Describe.hpp"
#include "rvsdg/dump/ShownTypes.hpp"

#include <fmt/format.h>

#include <array>

namespace jlm::rvsdg {
namespace {

/// Graphviz refuses very long strings, and a wide node spoils the picture long before that.
constexpr size_t MaxLabelLength = 60;

/// By `EdgeKind`, and by `NodeKind`; both as in the viewer.
constexpr std::array EdgeStyles{R"(color="#566178")", R"(color="#d9620f" style=dashed penwidth=2)",
                                R"(color="#0a84c6" style=dotted penwidth=2)",
                                R"(color="#8146e6" arrowhead=empty)"};
constexpr std::array Fills{"#ffffff", "#f0eafd", "#dff4f0", "#e8ebf2", "#e8ebf2", "#e8ebf2"};

/// The text must be printable ASCII, as all that `QuoteName` has seen is.
std::string Escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text.substr(0, MaxLabelLength)) {
    if (c == '\\')
      escaped += R"(\\)";
    else if (std::string_view("<>&\"[]").find(c) != std::string_view::npos)
      escaped += fmt::format("&#{};", static_cast<int>(c));
    else
      escaped += c;
  }
  return text.size() > MaxLabelLength ? escaped + "..." : escaped;
}

/// A row of cells that edges can attach to. It is empty if there are no ports.
template <class PortType>
std::string PortRow(const auto &ports, char side, const auto &describe) {
  std::string cells;
  for (const PortType &port : ports)
    cells += fmt::format("<td port=\"{}{}\"><font point-size=\"9\">{}</font></td>\n", side,
                         port.index(), Escaped(describe(port)));
  if (cells.empty())
    return {};
  return R"(<tr><td><table border="0" cellborder="1" cellspacing="0" color="#c3c9d6"><tr>)" +
         cells + "</tr></table></td></tr>";
}

std::string InputRow(const auto &inputs) {
  return PortRow<Input>(inputs, 'i',
                        [](const Input &input) { return std::to_string(input.index()); });
}

/// The Graphviz node that holds a row of ports is named after their owner, with a suffix.
class DotWriter {
public:
  explicit DotWriter(Commentator *commentator) : commentator_(commentator) {}

  void WriteNode(const Node &node, const std::string &scope) {
    const std::string name = NameIn(scope, node);
    if (node.kind() == NodeKind::Simple) {
      WriteBox(name, InputRow(node.inputs()) + R"(<tr><td cellpadding="4">)" +
                         Escaped(OperationText(node)) + "</td></tr>" + CommentRows(node) +
                         OutputRow(node.outputs()));
      return;
    }
    const bool isNamed = node.kind() == NodeKind::Lambda || node.kind() == NodeKind::Delta;
    OpenCluster(name, OperationText(node) + (isNamed ? " " + Reference(node.output(0)) : ""),
                Fills[static_cast<size_t>(node.kind())]);
    if (&node != top_)
      WriteBox(name + "_in", InputRow(node.inputs()));
    for (const Region &region : RegionsOf(node)) {
      if (node.kind() == NodeKind::Lambda)
        types_.Add(region);
      const std::string regionName = fmt::format("{}_r{}", name, region.index());
      OpenCluster(regionName, LabelOf(region), "#ffffff");
      WriteContents(region, regionName, node.kind() == NodeKind::Lambda ? name : scope);
      text_ += "}\n";
      WriteBorderEdges(node, name, region, regionName);
    }
    WriteBox(name + "_out", CommentRows(node) + OutputRow(node.outputs()));
    text_ += "}\n";
  }

  /// Ids are unique only within a lambda, so `scope` names the one that the region is in.
  void WriteContents(const Region &region, const std::string &name, const std::string &scope) {
    const auto connect = [&](const Input &input, const std::string &target) {
      if (!input.IsConnected())
        return;
      const Node *producer = input.origin().node();
      const std::string source = producer ? BoxOf(*producer, scope, "_out") : name + "_arguments";
      WriteEdge(source, 'o', input.origin().index(), target, 'i', input.index(), EdgeKindOf(input));
    };
    WriteBox(name + "_arguments", CommentRows(region) + OutputRow(ShownArguments(region)));
    for (const Node *node : TopDown(region)) {
      WriteNode(*node, scope);
      for (const Input &input : node->inputs())
        connect(input, BoxOf(*node, scope, "_in"));
    }
    WriteBox(name + "_results", InputRow(region.results()));
    for (const Input &result : region.results())
      connect(result, name + "_results");
  }

  /// Writes a function without the edges from its surroundings.
  void WriteAlone(const LambdaNode &function) {
    top_ = &function;
    WriteNode(function, "g");
  }

  std::string Text() const {
    return "digraph rvsdg {\n"
           "graph [fontname=Helvetica fontsize=11 labeljust=l ranksep=0.3 newrank=true]\n"
           "node [fontname=Helvetica fontsize=11 shape=plain]\n"
           "edge [arrowsize=0.6]\n" +
           text_ + edges_ + "}\n";
  }

private:
  std::string OutputRow(const auto &outputs) const {
    return PortRow<Output>(outputs, 'o', [&](const Output &value) {
      const Type &shown = types_.Of(value);
      return Reference(value) + (&shown == &value.type() ? "" : ": " + shown.debug_string());
    });
  }

  static std::string NameIn(const std::string &scope, const Node &node) {
    return fmt::format("{}_n{}", scope, node.id());
  }

  static std::string BoxOf(const Node &node, const std::string &scope, const char *side) {
    return NameIn(scope, node) + (node.kind() == NodeKind::Simple ? "" : side);
  }

  template <class Part>
  std::string CommentRows(const Part &part) const {
    std::string rows;
    for (const std::string &comment : CommentsOn(part, commentator_))
      rows += R"(<tr><td><font point-size="9" color="#566178">)" + Escaped(comment) +
              "</font></td></tr>";
    return rows;
  }

  std::vector<std::reference_wrapper<const Output>> ShownArguments(const Region &region) const {
    std::vector<std::reference_wrapper<const Output>> shown;
    for (const Argument &argument : region.arguments()) {
      if (region.owner() != top_ || !IsIdleContext(argument))
        shown.emplace_back(argument);
    }
    return shown;
  }

  void WriteBorderEdges(const Node &node, const std::string &name, const Region &region,
                        const std::string &regionName) {
    for (const Argument &argument : region.arguments()) {
      if (argument.entry() && &node != top_)
        WriteEdge(name + "_in", 'i', argument.entry()->index(), regionName + "_arguments", 'o',
                  argument.index(), EdgeKindOf(argument.type()));
    }
    // A lambda's or delta's output is the definition itself, and not one of its results.
    if (node.kind() == NodeKind::Lambda || node.kind() == NodeKind::Delta) {
      if (region.nresults() > 0)
        edges_ += fmt::format("{}_results -> {}_out [style=invis]\n", regionName, name);
      return;
    }
    const size_t firstResult = node.kind() == NodeKind::Theta ? 1 : 0;
    for (const Output &output : node.outputs())
      WriteEdge(regionName + "_results", 'i', firstResult + output.index(), name + "_out", 'o',
                output.index(), EdgeKindOf(output.type()));
  }

  void OpenCluster(const std::string &name, const std::string &label, std::string_view fill) {
    text_ += fmt::format("subgraph cluster_{} {{\nlabel=<{} > style=\"rounded,filled\" "
                         "color=\"#9aa3b5\" fillcolor=\"{}\"\n",
                         name, Escaped(label), fill);
  }

  void WriteBox(const std::string &name, const std::string &rows) {
    if (!rows.empty())
      text_ += fmt::format("{} [label=<<table cellborder=\"0\" cellspacing=\"0\" cellpadding=\"0\" "
                           "color=\"#566178\" bgcolor=\"white\">{}</table>>]\n",
                           name, rows);
  }

  void WriteEdge(const std::string &source, char sourceSide, size_t sourceIndex,
                 const std::string &target, char targetSide, size_t targetIndex, EdgeKind kind) {
    edges_ += fmt::format("{}:{}{}:s -> {}:{}{}:n [{}]\n", source, sourceSide, sourceIndex, target,
                          targetSide, targetIndex, EdgeStyles[static_cast<size_t>(kind)]);
  }

  Commentator *commentator_;
  ShownTypes types_;
  std::string text_;
  /// They come last, since an edge would draw a node into the cluster that it is written in.
  std::string edges_;
  const Node *top_ = nullptr;
};

} // namespace

std::string ToDot(const Region &region, Commentator *commentator) {
  DotWriter writer(commentator);
  writer.WriteContents(region, "g", "g");
  return writer.Text();
}

std::string ToDot(std::span<const LambdaNode *const> functions, Commentator *commentator) {
  DotWriter writer(commentator);
  for (const LambdaNode *function : functions)
    writer.WriteAlone(*function);
  return writer.Text();
}

} // namespace jlm::rvsdg
