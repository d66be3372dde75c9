#include "tools/driver/inspect/Recorder.hpp"

#include "tools/driver/DumpOf.hpp"

namespace jlm::driver {

using llvm::Symbol;

/// For a function that a pass has added.
constexpr std::string_view FirstStepOfNew = "created";

Recorder::Recorder(const llvm::Module &module, const rvsdg::ChangeLog &log,
                   const Selection &selection, Timeline timeline, TextSink trace)
    : module_(module), log_(log), selection_(selection), timeline_(timeline),
      trace_(std::move(trace)) {
  for (const Symbol *function : selection.In(module))
    RecordOf(*function, "import");
}

void Recorder::BeforePass(const transforms::Pass &pass, const Symbol *function) {
  pass_ = pass.name;
  for (const Symbol *each : function ? std::vector{function} : selection_.In(module_)) {
    if (!selection_.Contains(*each))
      continue;
    open_.push_back(&RecordOf(*each, FirstStepOfNew));
    open_.back()->journal->BeginPass(pass.name);
  }
}

void Recorder::AfterPass(const transforms::Pass &pass, const Symbol * /*function*/) {
  for (Record *record : std::exchange(open_, {})) {
    record->journal->EndPass();
    if (!record->function->definition)
      record->removedBy = pass.name;
    else if (std::exchange(record->hasOpenStep, false))
      record->history->EndStep(pass.name);
  }
}

std::vector<const Recorder::Record *> Recorder::RecordsOf(const Symbol *function) const {
  const auto [begin, end] = function ? records_.equal_range(function->index)
                                     : std::pair(records_.begin(), records_.end());
  std::vector<const Record *> records;
  for (const auto &[index, record] : std::ranges::subrange(begin, end))
    records.push_back(&record);
  return records;
}

Recorder::Record &Recorder::RecordOf(const Symbol &function, std::string_view firstStep) {
  Record &record = records_[function.index];
  if (record.function)
    return record;
  record.function = &function;
  const rvsdg::Region &body = function.definition->body();
  record.journal.emplace(body.arena(), log_, trace_ != nullptr,
                         [this, &record](const rvsdg::Change &c) { OnChange(record, c); });
  if (timeline_ != Timeline::None) {
    const rvsdg::DumpOptions options = DumpOptionsFor(module_);
    record.history.emplace(body, firstStep, options.placeOf, options.symbolOf);
  }
  return record;
}

void Recorder::OnChange(Record &record, const rvsdg::Change &change) {
  if (trace_)
    trace_(ToTrace(change, record.function->name, log_.NumChanges()));
  if (!record.history)
    return;
  record.history->Note(change);
  record.hasOpenStep =
      timeline_ == Timeline::Passes || record.history->latest().nodes.size() > MaxNodesForRuleSteps;
  if (!record.hasOpenStep)
    record.history->EndStep(pass_, change.subject.node ? change.cause : "");
}

} // namespace jlm::driver
