#include "rvsdg/dump/JsonDump.hpp"

#include <boost/locale/utf.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace jlm::rvsdg {
namespace {

using Json = nlohmann::ordered_json;

/// JSON holds only Unicode, so each byte that is not UTF-8 becomes `\XX`.
std::string Readable(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  std::string text;
  for (const char *start = bytes.data(), *end = start + bytes.size(); start != end;) {
    const char *next = start;
    const utf::code_point decoded = utf::utf_traits<char>::decode(next, end);
    if (decoded == utf::illegal || decoded == utf::incomplete)
      text += fmt::format("\\{:02X}", static_cast<unsigned char>(*start++));
    else
      text.append(std::exchange(start, next), next);
  }
  return text;
}

Json Encode(const std::optional<uint32_t> &number) {
  return number ? Json(*number) : Json();
}

Json Encode(const std::string &bytes) {
  return Readable(bytes);
}

template <class T>
Json EncodeAll(const std::vector<T> &elements);

Json Encode(const Snapshot::Value &value) {
  Json json;
  json["id"] = value.id;
  json["type"] = Readable(value.type->debug_string());
  json["kind"] = NameOf(EdgeKindOf(*value.type));
  if (!value.name.empty())
    json["name"] = Readable(value.name);
  return json;
}

Json Encode(const Snapshot::Node &node) {
  Json json;
  json["id"] = node.id;
  json["kind"] = NameOf(node.kind);
  json["operation"] = Readable(node.operation);
  json["inputs"] = EncodeAll(node.inputs);
  json["outputs"] = node.outputs;
  if (!node.place.empty())
    json["place"] = Readable(node.place);
  if (node.tag != 0)
    json["tag"] = node.tag;
  if (!node.facts.empty())
    json["facts"] = EncodeAll(node.facts);
  return json;
}

Json Encode(const Snapshot::Region &region) {
  Json json;
  json["owner"] = Encode(region.owner);
  json["index"] = region.index;
  json["label"] = region.label;
  json["arguments"] = region.arguments;
  json["entries"] = EncodeAll(region.entries);
  json["nodes"] = region.nodes;
  json["results"] = EncodeAll(region.results);
  if (!region.facts.empty())
    json["facts"] = EncodeAll(region.facts);
  return json;
}

Json Encode(const Snapshot &snapshot, Json json = Json::object()) {
  json["regions"] = EncodeAll(snapshot.regions);
  json["nodes"] = EncodeAll(snapshot.nodes);
  json["values"] = EncodeAll(snapshot.values);
  return json;
}

Json Encode(const History::Event &event) {
  Json json;
  json["node"] = event.node;
  json["cause"] = event.cause;
  if (event.replacement)
    json["replacement"] = *event.replacement;
  return json;
}

Json Encode(const History::Step &step) {
  return Encode(step.changed, {{"pass", step.pass},
                               {"rule", step.rule},
                               {"rules", step.rules},
                               {"made", EncodeAll(step.made)},
                               {"removed", EncodeAll(step.removed)}});
}

Json Encode(const Excerpt &excerpt) {
  return {{"title", Readable(excerpt.title)},
          {"firstLine", excerpt.firstLine},
          {"lines", EncodeAll(excerpt.lines)},
          {"caveat", Readable(excerpt.caveat)}};
}

template <class T>
Json EncodeAll(const std::vector<T> &elements) {
  Json array = Json::array();
  for (const T &element : elements)
    array.push_back(Encode(element));
  return array;
}

} // namespace

std::string ToJson(const Graph &graph, const DumpOptions &options) {
  const Json module =
      options.functions ? Json() : Encode(TakeSnapshot(graph.root(), options.placeOf));
  // A function on each line keeps the memory low, and suits `grep` and `diff`.
  std::string functions;
  for (const LambdaNode *function : options.functions.value_or(LambdasIn(graph.root()))) {
    const std::string name(function->name());
    const Json head{{"name", Readable(name)},
                    {"demangled", Readable(options.demangle ? options.demangle(name) : name)},
                    {"node", function->id()}};
    functions += functions.empty() ? "\n" : ",\n";
    functions +=
        Encode(TakeSnapshot(function->body(), options.placeOf, options.commentator), head).dump();
  }
  return fmt::format("{{\"format\":\"jlm-rvsdg\",\"version\":{},\n\"module\":{},\n"
                     "\"functions\":[{}\n]}}\n",
                     JsonVersion, module.dump(), functions);
}

std::string IndexToJson(const Page &page) {
  Json functions = Json::array();
  for (const Page::Function &function : page.functions)
    functions.push_back({{"name", Readable(function.name)},
                         {"demangled", Readable(function.demangled)},
                         {"size", function.history.latest().nodes.size()},
                         {"removedBy", function.removedBy}});
  return Json{{"title", Readable(page.title)},
              {"functions", std::move(functions)},
              {"hasModule", page.module.has_value()},
              {"summaries", page.summaries}}
      .dump();
}

std::string ToJson(const Page::Function &function) {
  return Json{{"steps", EncodeAll(function.history.steps())},
              {"source", EncodeAll(function.source)},
              {"input", EncodeAll(function.input)},
              {"output", EncodeAll(function.output)},
              {"outputNodes", function.outputNodes}}
      .dump();
}

} // namespace jlm::rvsdg
