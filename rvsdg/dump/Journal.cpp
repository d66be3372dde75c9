#include "rvsdg/dump/Journal.hpp"

#include "rvsdg/TextDump.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {

Journal::Journal(Arena &arena, const ChangeLog &log, bool keepsText, Handler onChange)
    : arena_(arena), log_(log), keepsText_(keepsText), onChange_(std::move(onChange)) {
  arena_.SetWitness(this);
}

void Journal::BeginPass(std::string_view name) {
  pass_ = name;
  numChangesSeen_ = log_.NumChanges();
}

void Journal::OnRemove(Node &node) {
  // A sweep, like a pass, records its change before it makes it.
  if (!pending_.subject.node && HasLogGrown() && log_.latest()->name() == Rewriter::DeadNode)
    pending_.swept.push_back(Describe(node));
  else
    pending_.removed.push_back(&node);
}

void Journal::BeforeRules(Node &node) {
  ReportWorkOfPass();
  pending_.subject = Describe(node);
}

void Journal::AfterRules() {
  if (HasLogGrown())
    Report(log_.latest()->name());
  pending_.subject.node = nullptr;
}

Change::Described Journal::Describe(Node &node) const {
  return {&node, keepsText_ ? ToLine(node) : std::string()};
}

void Journal::ReportWorkOfPass() {
  if (HasLogGrown())
    Report(pass_);
}

void Journal::Report(std::string_view cause) {
  pending_.cause = cause;
  numChangesSeen_ = log_.NumChanges();
  onChange_(std::exchange(pending_, {}));
}

std::string ToTrace(const Change &change, std::string_view function, size_t number) {
  std::string text;
  if (!change.swept.empty())
    text += fmt::format("sweep: {} in @{}\n", Rewriter::DeadNode, QuoteName(function));
  for (const Change::Described &dead : change.swept)
    text += fmt::format("  - {}\n", dead.text);

  const Node *subject = change.subject.node;
  if (!subject)
    return text;
  text += fmt::format("change {}: {} in @{}\n  - {}\n", number, change.cause, QuoteName(function),
                      change.subject.text);
  for (const Node *made : change.made) {
    if (!made->IsRemoved())
      text += fmt::format("  + {}\n", ToLine(*made));
  }
  if (!subject->IsRemoved())
    text += fmt::format("  + {}\n", ToLine(*subject));
  for (const auto &[old, replacement] : change.replaced)
    text += fmt::format("    {} => {}\n", Reference(*old), Reference(*replacement));
  return text;
}

} // namespace jlm::rvsdg
