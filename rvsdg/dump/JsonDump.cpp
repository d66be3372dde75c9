#include "rvsdg/dump/JsonDump.hpp"

#include "rvsdg/Selector.hpp"

#include <boost/locale/utf.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace jlm::rvsdg {
namespace {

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
  if (!node.symbol.name.empty())
    json[node.symbol.isCalled ? "callee" : "symbol"] = Readable(node.symbol.name);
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
  return json;
}

template <class T>
Json EncodeAll(const std::vector<T> &elements) {
  Json array = Json::array();
  for (const T &element : elements)
    array.push_back(Encode(element));
  return array;
}

Json Encode(const Selector &selector) {
  return {{"cases", selector.cases()}, {"default", Encode(selector.default_arm())}};
}

void AddOperation(Json &row, const Node &node) {
  const std::string text = node.operation().debug_string();
  row["opcode"] = Readable(text.substr(0, text.find_first_of(" [")));
  std::istringstream flags(node.operation().DescribeFlags(node.annotations.flags));
  row["flags"] = EncodeAll<std::string>({std::istream_iterator<std::string>(flags), {}});
  if (const auto *branch = dynamic_cast<const BranchOperation *>(&node.operation()))
    row["selector"] = Encode(branch->selector());
}

template <class Part>
void AddFactsAndExtend(const JsonRows &rows, const Part &part, const DumpOptions &options) {
  if (const auto facts = CommentsOn(part, options.commentator); !facts.empty())
    rows.Of(part)["facts"] = EncodeAll(facts);
  // The analyses take values that they could change, and change none.
  if (options.extension)
    options.extension->Extend(rows, const_cast<Part &>(part));
}

/// Adds what the viewer does without, and a snapshot therefore lacks.
void AddDetails(const JsonRows &rows, const Region &region, const DumpOptions &options) {
  AddFactsAndExtend(rows, region, options);
  for (const Node &node : region.nodes()) {
    AddOperation(rows.Of(node), node);
    AddFactsAndExtend(rows, node, options);
    for (const Region &inner : RegionsOf(node)) {
      if (&inner.arena() == &region.arena())
        AddDetails(rows, inner, options);
    }
  }
}

std::string TablesOf(const Region &region, const DumpOptions &options, Json head = Json::object()) {
  Json tables = ToJson(TakeSnapshot(region, options.placeOf), std::move(head));
  AddDetails(JsonRows(tables, region), region, options);
  return tables.dump();
}

} // namespace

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

JsonRows::JsonRows(Json &tables, const Region &outermost)
    : outermost_(outermost), outermostRow_(tables["regions"][0]) {
  for (Json &row : tables["nodes"])
    nodes_.emplace(row["id"], &row);
  for (Json &row : tables["values"])
    values_.emplace(row["id"], &row);
  for (Json &row : tables["regions"]) {
    if (&row != &outermostRow_)
      regions_.emplace(std::pair<uint32_t, uint32_t>(row["owner"], row["index"]), &row);
  }
}

Json &JsonRows::Of(const Region &region) const {
  return &region == &outermost_ ? outermostRow_
                                : *regions_.at({region.owner()->id(), region.index()});
}

Json ToJson(const Snapshot &snapshot, Json head) {
  head["regions"] = EncodeAll(snapshot.regions);
  head["nodes"] = EncodeAll(snapshot.nodes);
  head["values"] = EncodeAll(snapshot.values);
  return head;
}

std::string ToJson(const Graph &graph, const DumpOptions &options) {
  const std::string module = options.functions ? "null" : TablesOf(graph.root(), options);
  // A function on each line keeps the memory low, and suits `grep` and `diff`.
  std::string functions;
  for (const LambdaNode *function : options.functions.value_or(LambdasIn(graph.root()))) {
    const std::string name(function->name());
    Json head{{"name", Readable(name)},
              {"demangled", Readable(options.demangle ? options.demangle(name) : name)},
              {"node", function->id()}};
    if (options.extension)
      options.extension->ExtendHead(head, *function);
    functions += functions.empty() ? "\n" : ",\n";
    functions += TablesOf(function->body(), options, std::move(head));
  }
  return fmt::format("{{\"format\":\"jlm-rvsdg\",\"version\":{},\n\"module\":{},\n"
                     "\"functions\":[{}\n]}}\n",
                     JsonVersion, module, functions);
}

} // namespace jlm::rvsdg
