#include "tools/driver/inspect/RemarkRecorder.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Lifetimes.hpp"
#include "tools/driver/Demangle.hpp"

#include <llvm/ADT/StringExtras.h>

namespace jlm::driver {
namespace {

using llvm::Symbol;
using rvsdg::Lifetimes;
using rvsdg::Page;
using Heard = RemarkRecorder::Heard;
using Kind = transforms::Remark::Kind;

constexpr std::string_view NameOf(Kind kind) {
  constexpr std::array Names{"passed", "missed", "analysis"};
  return Names[static_cast<size_t>(kind)];
}

std::string WithShortNames(::llvm::StringRef text, const llvm::Module &module) {
  std::string shortened;
  for (::llvm::StringRef word : ::llvm::split(text, ' ')) {
    if (word.consume_front("@"))
      shortened += '@';
    const ::llvm::StringRef name = word.rtrim(":,");
    shortened += module.HolderOfName(name) ? ShortName(name) : name.str();
    shortened.append(word.substr(name.size())).append(" ");
  }
  shortened.pop_back();
  return shortened;
}

/// Chooses a step that has the remark's nodes, and forgets a node that no step has.
void Place(Heard &heard, const Lifetimes &lifetimes) {
  Page::Remark &remark = heard.remark;
  if (remark.node)
    remark.finalNode = lifetimes.FinalNodeFor(*remark.node, heard.tag);
  for (auto *node : {&remark.obstacle, &remark.node}) {
    if (const auto step = *node ? lifetimes.NearestStepWith(**node, remark.step) : std::nullopt)
      remark.step = *step;
    else
      node->reset();
  }
  if (remark.obstacle && lifetimes.NearestStepWith(*remark.obstacle, remark.step) != remark.step)
    remark.obstacle.reset();
}

/// Passes run again and again. This keeps the last of equal remarks on a node, and drops a refusal
/// if a later run of the pass has had something else to say of that node.
std::vector<Page::Remark> Current(std::vector<Heard> remarks, const Lifetimes &lifetimes) {
  using Subject = std::optional<rvsdg::Snapshot::Id>;
  std::map<std::pair<Subject, std::string>, size_t> lastRuns;
  std::set<std::tuple<Subject, std::string, std::string>> said;
  std::vector<Page::Remark> current;
  for (Heard &heard : std::views::reverse(remarks)) {
    Page::Remark &remark = heard.remark;
    const Subject subject = remark.node ? Subject(lifetimes.LastHeirOf(*remark.node)) : Subject();
    const size_t lastRun = lastRuns.try_emplace({subject, remark.pass}, heard.run).first->second;
    if (remark.kind == NameOf(Kind::Missed) && heard.run < lastRun)
      continue;
    Place(heard, lifetimes);
    if (said.emplace(remark.finalNode ? remark.finalNode : subject, remark.place, remark.text)
            .second)
      current.push_back(std::move(remark));
  }
  std::ranges::reverse(current);
  return current;
}

} // namespace

RemarkRecorder::RemarkRecorder(llvm::Module &module, const Recorder &recorder)
    : module_(module), recorder_(recorder), entriesAtStart_(llvm::CallGraph(module)) {}

RemarkRecorder::Function &RemarkRecorder::Refreshed(const Recorder::Record &record) {
  Function &own = functions_[record.function->index];
  const size_t numSteps = record.history->steps().size();
  if (record.function->lambda() && std::exchange(own.numSteps, numSteps) != numSteps)
    own.frequencies.emplace(*record.function->lambda());
  return own;
}

void RemarkRecorder::BeforePass(const transforms::Pass & /*pass*/, const Symbol *function) {
  ++numRuns_;
  for (const Recorder::Record *record : recorder_.RecordsOf(function))
    Refreshed(*record);
}

/// The frequencies from before the pass do not know a loop that it has made.
void RemarkRecorder::AfterPass(const transforms::Pass & /*pass*/, const Symbol *function) {
  for (const Recorder::Record *record : recorder_.RecordsOf(function)) {
    const auto positions = std::exchange(functions_[record->function->index].onChangedLoops, {});
    if (positions.empty() || !record->function->lambda())
      continue;
    Function &own = Refreshed(*record);
    ForEachNode(record->function->lambda()->body(), [&](const rvsdg::Node &node) {
      for (auto [each, end] = positions.equal_range(node.id()); each != end; ++each)
        own.remarks[each->second].remark.hotness =
            own.frequencies->Of(As<rvsdg::ThetaNode>(&node)->body());
    });
  }
}

void RemarkRecorder::Hear(const transforms::Remark &remark) {
  const rvsdg::Node *node = remark.node;
  if (!node)
    return;
  const bool isOnFunction = Is<rvsdg::LambdaNode>(node);
  const Symbol *symbol =
      isOnFunction ? module_.SymbolDefinedBy(*node) : llvm::FunctionAround(node->region());
  const auto own = symbol ? functions_.find(symbol->index) : functions_.end();
  if (own == functions_.end() || !own->second.frequencies)
    return;

  Page::Remark kept{std::string(NameOf(remark.kind)), std::string(remark.pass),
                    WithShortNames(remark.text, module_), remark.place};
  kept.step = recorder_.records().at(symbol->index).history->steps().size() - 1;
  kept.hotness = 1;
  if (!isOnFunction) {
    const auto *loop = As<rvsdg::ThetaNode>(node);
    kept.hotness = own->second.frequencies->Of(loop ? loop->body() : node->region());
    kept.node = node->id();
    if (loop && remark.kind == Kind::Passed)
      own->second.onChangedLoops.emplace(node->id(), own->second.remarks.size());
  }
  if (remark.obstacle) {
    kept.obstacle = remark.obstacle->id();
    kept.obstaclePlace = module_.source().PlaceOf(remark.obstacle->annotations);
  }
  for (const auto &[name, cost, isChosen, listing] : remark.alternatives)
    kept.alternatives.push_back({name, cost, isChosen, listing});
  own->second.remarks.push_back({std::move(kept), numRuns_, node->annotations.tag});
}

std::vector<Page::Remark> RemarkRecorder::Finish() {
  const llvm::EntryFrequencies entriesAtEnd{llvm::CallGraph(module_)};
  std::multimap<double, Page::Remark, std::greater<>> byHotness;
  size_t position = 0;
  for (const auto &[index, record] : recorder_.records()) {
    const Symbol &function = *record.function;
    const double entries = function.entryCount   ? static_cast<double>(*function.entryCount)
                           : function.definition ? entriesAtEnd.Of(function)
                                                 : entriesAtStart_.Of(function);
    for (Page::Remark &remark :
         Current(std::move(functions_[index].remarks), Lifetimes(*record.history))) {
      remark.function = position;
      remark.hotness *= entries;
      const double hotness = remark.hotness;
      byHotness.emplace(hotness, std::move(remark));
    }
    ++position;
  }
  std::vector<Page::Remark> all;
  for (auto &[hotness, remark] : byHotness)
    all.push_back(std::move(remark));
  return all;
}

} // namespace jlm::driver
