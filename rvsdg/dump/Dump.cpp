#include "rvsdg/dump/Dump.hpp"

#include "rvsdg/dump/DotDump.hpp"
#include "rvsdg/dump/HtmlDump.hpp"
#include "rvsdg/dump/JsonDump.hpp"
#include "rvsdg/dump/TreeDump.hpp"

namespace jlm::rvsdg {
namespace {

/// For a format in which functions simply follow each other.
std::string Concatenated(const Graph &graph, const DumpOptions &options, const auto &write) {
  if (!options.functions)
    return write(graph.root());
  std::string text;
  for (const LambdaNode *function : *options.functions)
    text += write(*function);
  return text;
}

Page StillPage(const Graph &graph, const DumpOptions &options) {
  Page page;
  for (const LambdaNode *function : options.functions.value_or(LambdasIn(graph.root()))) {
    const std::string name(function->name());
    page.functions.push_back(
        {name, options.demangle ? options.demangle(name) : name,
         History(function->body(), "graph", options.placeOf, options.symbolOf)});
  }
  if (!options.functions || page.functions.empty())
    page.module.emplace(graph.root(), "graph", options.placeOf, options.symbolOf);
  page.AddNames(options);
  return page;
}

} // namespace

std::string Dump(const Graph &graph, DumpFormat format, const DumpOptions &options) {
  switch (format) {
  case DumpFormat::Text:
    return Concatenated(graph, options,
                        [&](const auto &part) { return ToText(part, options.commentator); });
  case DumpFormat::Tree:
    return Concatenated(graph, options, [](const auto &part) { return ToTree(part); });
  case DumpFormat::Dot:
    return options.functions ? ToDot(*options.functions, options.commentator)
                             : ToDot(graph.root(), options.commentator);
  case DumpFormat::Json: return ToJson(graph, options);
  case DumpFormat::Html: return ToHtml(StillPage(graph, options));
  }
  return {};
}

} // namespace jlm::rvsdg
