#include "rvsdg/dump/PageJson.hpp"

#include "rvsdg/dump/JsonDump.hpp"

#include <nlohmann/json.hpp>

namespace jlm::rvsdg {
namespace {

Json Encode(const std::string &bytes) {
  return Readable(bytes);
}

template <class Elements>
Json EncodeAll(const Elements &elements);

void AddIfKnown(Json &json, const char *field, const std::optional<Snapshot::Id> &id) {
  if (id)
    json[field] = *id;
}

void AddIfKnown(Json &json, const char *field, const std::string &text) {
  if (!text.empty())
    json[field] = Readable(text);
}

Json Encode(const History::Event &event) {
  Json json;
  json["node"] = event.node;
  json["cause"] = event.cause;
  AddIfKnown(json, "replacement", event.replacement);
  if (!event.trail.empty())
    json["trail"] = event.trail;
  AddIfKnown(json, "unusedAfter", event.unusedAfter);
  return json;
}

Json Encode(const History::Step &step) {
  return ToJson(step.changed, {{"pass", step.pass},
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

Json Encode(const Page::PromotedAccess &access) {
  Json json{{"kind", access.isStore ? "store" : "load"},
            {"variable", Readable(access.variable)},
            {"tag", access.tag},
            {"value", access.value}};
  AddIfKnown(json, "place", access.place);
  return json;
}

Json Encode(const Page::Remark::Alternative &alternative) {
  return {{"name", Readable(alternative.name)},
          {"cost", alternative.cost},
          {"chosen", alternative.isChosen},
          {"listing", Readable(alternative.listing)}};
}

Json Encode(const Page::Remark &remark) {
  Json json{{"function", remark.function},   {"step", remark.step},
            {"kind", remark.kind},           {"pass", Readable(remark.pass)},
            {"text", Readable(remark.text)}, {"hotness", remark.hotness}};
  AddIfKnown(json, "place", remark.place);
  AddIfKnown(json, "node", remark.node);
  AddIfKnown(json, "finalNode", remark.finalNode);
  AddIfKnown(json, "obstacle", remark.obstacle);
  AddIfKnown(json, "obstaclePlace", remark.obstaclePlace);
  if (!remark.alternatives.empty())
    json["alternatives"] = EncodeAll(remark.alternatives);
  return json;
}

Json Encode(const std::pair<std::string, std::string> &fact) {
  return Json::array({fact.first, Readable(fact.second)});
}

Json Encode(const FactTable::value_type &row) {
  return Json::array({row.first, EncodeAll(row.second)});
}

Json Encode(const std::pair<RegionKey, double> &frequency) {
  return Json::array({frequency.first.owner, frequency.first.index, frequency.second});
}

Json Encode(const AliasTable::Answer &answer) {
  return {{"verdict", answer.verdict}, {"why", Readable(answer.why)}};
}

Json Encode(const RegionTexts::Cut &cut) {
  return {{"owner", cut.region.owner}, {"index", cut.region.index}, {"head", Readable(cut.head)},
          {"first", cut.first},        {"last", cut.last},          {"tail", Readable(cut.tail)}};
}

Json Encode(const Insights::Step &step) {
  const Findings &found = step.findings;
  Json json{{"step", step.step}, {"text", step.text}, {"regionText", nullptr}};
  json["values"] = EncodeAll(found.values);
  json["nodes"] = EncodeAll(found.nodes);
  json["regions"] = EncodeAll(found.frequencies);
  json["aliases"] = {{"accesses", found.aliases.accesses},
                     {"answers", EncodeAll(found.aliases.answers)},
                     {"rows", found.aliases.rows}};
  if (!found.regions.cuts.empty())
    json["regionText"] = {{"lines", step.textForRegions},
                          {"begin", found.regions.begin},
                          {"end", found.regions.end},
                          {"regions", EncodeAll(found.regions.cuts)}};
  return json;
}

template <class Elements>
Json EncodeAll(const Elements &elements) {
  Json array = Json::array();
  for (const auto &element : elements)
    array.push_back(Encode(element));
  return array;
}

} // namespace

std::string IndexToJson(const Page &page) {
  Json functions = Json::array();
  for (const Page::Function &function : page.functions)
    functions.push_back({{"name", Readable(function.name)},
                         {"demangled", Readable(function.demangled)},
                         {"size", function.history.latest().nodes.size()},
                         {"removedBy", function.removedBy},
                         {"callees", EncodeAll(function.Callees())}});
  std::map<std::string, Json> names;
  for (const auto &[symbol, name] : page.names)
    names[Readable(symbol)] = {{"short", Readable(name.brief)}, {"full", Readable(name.full)}};
  return Json{{"title", Readable(page.title)},
              {"functions", std::move(functions)},
              {"hasModule", page.module.has_value()},
              {"summaries", page.summaries},
              {"names", names}}
      .dump();
}

std::string RemarksToJson(const Page &page) {
  return EncodeAll(page.remarks).dump();
}

std::string ToJson(const Page::Function &function) {
  return Json{
      {"steps", EncodeAll(function.history.steps())}, {"source", EncodeAll(function.source)},
      {"input", EncodeAll(function.input)},           {"output", EncodeAll(function.output)},
      {"outputNodes", function.outputNodes},          {"promoted", EncodeAll(function.promoted)}}
      .dump();
}

std::string ToJson(const Insights &insights) {
  return Json{{"lines", EncodeAll(insights.lines())}, {"steps", EncodeAll(insights.steps())}}
      .dump();
}

} // namespace jlm::rvsdg
