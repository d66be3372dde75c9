#include "rvsdg/dump/Journal.hpp"

#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Describe.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {
namespace {

std::string RemovalLine(const Change::Described &removed) {
  return fmt::format("  - {}{}\n", removed.isInner ? "  " : "", removed.text);
}

/// Without the sweep.
std::string LinesOf(const Change &change) {
  const Node *subject = change.subject.node;
  std::string text = subject ? RemovalLine(change.subject) : "";
  for (const Node *made : change.made) {
    if (!made->IsRemoved())
      text += fmt::format("  + {}\n", ToLine(*made));
  }
  if (subject && !subject->IsRemoved())
    text += fmt::format("  + {}\n", ToLine(*subject));
  for (const auto &[old, replacement, isBypass] : change.replaced)
    text += fmt::format("    {} => {}{}\n", Reference(*old), Reference(*replacement),
                        isBypass ? " (bypassed)" : "");
  for (const Change::Described &removed : change.removed) {
    if (removed.node != subject)
      text += RemovalLine(removed);
  }
  return text;
}

} // namespace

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
  const bool isSwept =
      !pending_.subject.node && HasLogGrown() && log_.latest()->name() == Rewriter::DeadNode;
  std::vector<Change::Described> &list = isSwept ? pending_.swept : pending_.removed;
  list.push_back(Describe(node));
  for (const Input &input : node.inputs()) {
    if (const Node *producer = input.IsConnected() ? input.origin().node() : nullptr)
      list.back().producers.push_back(producer);
  }
  for (const Region &region : RegionsOf(node))
    ForEachNode(region, [&](Node &inner) { list.emplace_back(Describe(inner)).isInner = true; });
}

void Journal::OnReplace(const Output &old, Output &replacement) {
  const bool isBypass = old.node() && old.type().IsState() &&
                        std::ranges::any_of(replacement.users(), [&](const Input &user) {
                          return user.node() == old.node();
                        });
  pending_.replaced.push_back({&old, &replacement, isBypass});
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
  // A pass may go on with one change after it has had the rules tidy up.
  if (HasLogGrown() || !pending_.made.empty() || !pending_.removed.empty() ||
      !pending_.replaced.empty())
    Report(pass_);
}

void Journal::Report(std::string_view cause) {
  pending_.cause = cause;
  numChangesSeen_ = log_.NumChanges();
  onChange_(std::exchange(pending_, {}));
}

std::string ToTrace(const Change &change, std::string_view function, size_t number) {
  const std::string name = QuoteName(function);
  std::string text = LinesOf(change);
  if (change.subject.node)
    text.insert(0, fmt::format("change {}: {} in @{}\n", number, change.cause, name));
  else if (!text.empty())
    text.insert(0, fmt::format("pass: {} in @{}\n", change.cause, name));
  if (!change.swept.empty())
    text += fmt::format("sweep: {} in @{}\n", Rewriter::DeadNode, name);
  for (const Change::Described &dead : change.swept)
    text += RemovalLine(dead);
  return text;
}

} // namespace jlm::rvsdg
