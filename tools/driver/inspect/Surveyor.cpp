#include "tools/driver/inspect/Surveyor.hpp"

#include "rvsdg/Traversal.hpp"
#include "tools/driver/inspect/AccessPairs.hpp"
#include "tools/driver/inspect/Fact.hpp"
#include "tools/driver/text/WriteGraph.hpp"

namespace jlm::driver {
namespace {

using llvm::Symbol;
using rvsdg::Findings;

size_t SizeOf(const Recorder::Record &record) {
  return record.history->latest().nodes.size();
}

size_t LastStepOf(const Recorder::Record &record) {
  return record.history->steps().size() - 1;
}

/// What is said of a loop's body is shown at its theta.
void AddToTables(Findings &findings, std::vector<Fact> facts, const rvsdg::Node &node) {
  for (Fact &fact : facts) {
    auto &row = fact.subject ? findings.values[fact.subject->number()] : findings.nodes[node.id()];
    row.emplace_back(fact.topic, std::move(fact.text));
  }
}

void AddFacts(Findings &findings, rvsdg::Region &region, Annotator &annotator,
              const llvm::Frequencies &frequencies) {
  AddToTables(findings, annotator.FactsOf(region), *region.owner());
  for (rvsdg::Node &node : region.nodes()) {
    AddToTables(findings, annotator.FactsOf(node), node);
    for (rvsdg::Region &inner : RegionsOf(node)) {
      findings.frequencies.emplace_back(rvsdg::RegionKey::Of(inner), frequencies.Of(inner));
      AddFacts(findings, inner, annotator, frequencies);
    }
  }
}

Findings FindingsOf(const llvm::Module &module, const Symbol &function) {
  rvsdg::Region &body = function.definition->body();
  Findings findings;
  Annotator annotator(
      {.values = true, .loops = true, .memory = true, .objects = true, .isForTable = true});
  AddFacts(findings, body, annotator, llvm::Frequencies(*function.lambda()));
  findings.aliases = AliasTableOf(body);
  findings.text = text::WriteFunctions(module, std::array{&function});
  if (!findings.frequencies.empty())
    findings.textForRegions = text::WriteRegions(module, function, findings.regions);
  return findings;
}

} // namespace

Surveyor::Surveyor(const llvm::Module &module, const Recorder &recorder)
    : module_(module), recorder_(recorder) {
  size_t numNodes = 0;
  for (const auto &[index, record] : recorder.records()) {
    numNodes += SizeOf(record);
    Survey(record);
  }
  followsPasses_ = numNodes <= MaxNodesOnPage;
}

void Surveyor::AfterPass(const transforms::Pass & /*pass*/, const Symbol *function) {
  if (!followsPasses_)
    return;
  for (const Recorder::Record *record : recorder_.RecordsOf(function)) {
    const Surveys &surveys = surveys_[record->function->index];
    if (SizeOf(*record) <= MaxNodesInFunction &&
        (!surveys.latest || surveys.latestStep != LastStepOf(*record)))
      Survey(*record);
  }
}

void Surveyor::Survey(const Recorder::Record &record) {
  if (!record.function->lambda())
    return;
  Surveys &surveys = surveys_[record.function->index];
  if (surveys.latest && surveys.latestStep != LastStepOf(record))
    surveys.earlier.Add(surveys.latestStep, std::move(*surveys.latest));
  surveys.latest = FindingsOf(module_, *record.function);
  surveys.latestStep = LastStepOf(record);
}

rvsdg::Insights Surveyor::Take(const Recorder::Record &record) {
  Survey(record);
  Surveys surveys = std::exchange(surveys_[record.function->index], {});
  if (surveys.latest)
    surveys.earlier.Add(surveys.latestStep, std::move(*surveys.latest));
  return std::move(surveys.earlier);
}

} // namespace jlm::driver
