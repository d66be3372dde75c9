#include "transforms/Registry.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/text/DialectOfOperation.hpp"
#include "transforms/manager/Counterparts.hpp"
#include "transforms/manager/PassTable.hpp"
#include "transforms/manager/PipelineText.hpp"
#include "transforms/manager/Placement.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

namespace jlm::transforms {
namespace {

using rvsdg::Error;

/// A pass that owns its texts.
struct AddedPass : Pass {
  explicit AddedPass(Pass pass) : Pass(std::move(pass)), ownName(name), ownSummary(summary) {
    name = ownName;
    summary = ownSummary;
    original = nullptr;
  }

  std::string ownName;
  std::string ownSummary;
};

[[noreturn]] void Refuse(std::string_view name, std::vector<std::string_view> known) {
  if (const Counterpart *counterpart = FindCounterpart(name))
    throw Error(fmt::format(
        "'{}' is LLVM's name; here it takes one of ours, such as '{}'", name,
        (counterpart->passes.empty() ? counterpart->rules : counterpart->passes).front()));
  for (const Counterpart &counterpart : AllCounterparts())
    known.push_back(counterpart.llvmName);
  const auto distance = [&](std::string_view candidate) {
    return ::llvm::StringRef(candidate).edit_distance_insensitive(name);
  };
  throw Error(fmt::format("there is no pass or rule '{}'; did you mean '{}'?", name,
                          std::ranges::min(known, {}, distance)));
}

void CheckIsPlainName(std::string_view name, std::string_view what) {
  const auto isAllowed = [](char c) {
    return ::llvm::isAlnum(c) || ::llvm::StringRef("-_.").contains(c);
  };
  if (name.empty() || !std::ranges::all_of(name, isAllowed))
    throw Error(
        fmt::format("'{}' cannot name {} on a command line; use letters, digits, '-', '_' and '.'",
                    name, what));
}

void CheckOptions(const Pass &pass) {
  std::set<std::string_view> names;
  for (const OptionSetting &option : pass.options) {
    CheckIsPlainName(option.name, "an option");
    if (!names.insert(option.name).second)
      throw Error(fmt::format("the pass '{}' lists the option '{}' twice", pass.name, option.name));
  }
}

} // namespace

Registry::Registry() {
  for (const Pass &pass : BuiltInPasses())
    passes_.push_back(&pass);
  for (const auto &[name, summary] : RuleSummaries())
    AddPassOfRule(name, summary);
}

const Registry &Registry::BuiltIn() {
  static const Registry registry;
  return registry;
}

const Pass &Registry::AddPass(Pass pass) {
  CheckNewName(pass.name);
  CheckOptions(pass);
  if (!pass.run || pass.scope == Pass::Scope::Import)
    throw Error(fmt::format("the pass '{}' would never run; give it a function, and a scope other "
                            "than Import",
                            pass.name));
  addedPasses_.push_back(std::make_shared<AddedPass>(std::move(pass)));
  return *passes_.emplace_back(addedPasses_.back().get());
}

void Registry::AddRules(const rvsdg::RuleSet &rules) {
  if (!rules_)
    rules_ = AllRules();
  for (const rvsdg::Rule &rule : rules.rules()) {
    if (!rule.isFurtherCase) {
      CheckNewName(rule.name);
      AddPassOfRule(rule.name, rule.summary);
    }
    rules_->Add(rule);
  }
}

void Registry::ReplaceRule(const rvsdg::RuleSet &cases) {
  const std::string &name = cases.rules().front().name;
  if (std::ranges::count(rules().rules(), name, &rvsdg::Rule::name) == 0)
    return AddRules(cases);
  rvsdg::RuleSet all;
  for (const rvsdg::Rule &rule : rules().rules()) {
    if (rule.name != name)
      all.Add(rule);
    else if (!rule.isFurtherCase)
      std::ranges::for_each(cases.rules(), [&](const rvsdg::Rule &each) { all.Add(each); });
  }
  rules_ = std::move(all);
}

void Registry::AddPassOfRule(std::string_view name, std::string_view summary) {
  const auto apply = [](PassContext &context) {
    context.rewriter.RunOnly(context.changes.name(), context.body());
  };
  passesOfRules_.push_back(
      std::make_shared<AddedPass>(Pass{name, summary, Pass::Scope::Function, apply}));
}

void Registry::AddAnalysis(Pass pass, rvsdg::ClassId id, decltype(AnalysisRow::make) make) {
  if (const auto known = analyses_.find(id); known != analyses_.end())
    throw Error(fmt::format("the class of the analysis '{}' is already that of '{}'; add it once",
                            pass.name, known->second.pass->name));
  pass.run = [id](PassContext &context) { context.analyses.ResultOf(id, context); };
  analyses_.emplace(id, AnalysisRow{&AddPass(std::move(pass)), std::move(make)});
}

void Registry::AddAliasAnalysis(AliasAnalysis analysis) {
  if (analysis.name.empty() || !analysis.areApart)
    throw Error("an alias analysis needs a name and a function");
  aliasAnalyses_.push_back(std::move(analysis));
}

void Registry::AddOperation(const rvsdg::SimpleOperation &operation) {
  const auto own =
      std::static_pointer_cast<const rvsdg::SimpleOperation>(std::shared_ptr(operation.copy()));
  AddDialect(std::make_shared<rvsdg::DialectOfOperation>(own));
  if (operation.IsPure() && operation.nresults() == 1)
    operations_.push_back(own);
}

void Registry::AddDialect(std::shared_ptr<rvsdg::Dialect> dialect) {
  if (!dialect)
    throw Error("expected a dialect, but got a null pointer");
  dialects_.push_back(std::move(dialect));
}

void Registry::RunAfter(std::string_view anchor, std::string_view passes) {
  Place(anchor,
        {*this, Placement::Side::After, anchor, ParsePipeline(passes, *this, addedPasses_)});
}

void Registry::RunBefore(std::string_view anchor, std::string_view passes) {
  Place(anchor,
        {*this, Placement::Side::Before, anchor, ParsePipeline(passes, *this, addedPasses_)});
}

void Registry::Place(std::string_view anchor, Placement placement) {
  if (std::ranges::none_of(AllLevels,
                           [&](Level level) { return placement.Fits(PipelineFor(level)); }))
    throw Error(fmt::format("no level has the place '{}'; --print-pipeline shows what a level runs",
                            anchor));
  placements_.push_back(std::make_shared<Placement>(std::move(placement)));
}

const rvsdg::RuleSet &Registry::rules() const {
  return rules_ ? *rules_ : AllRules();
}

std::vector<std::pair<std::string_view, std::string_view>> Registry::RuleSummaries() const {
  std::vector<std::pair<std::string_view, std::string_view>> summaries{
      {rvsdg::Rewriter::DeadNode, "a node or port that nothing depends on disappears"},
      {rvsdg::Rewriter::EqualNode, "pure nodes with the same operation and operands become one"}};
  for (const rvsdg::Rule &rule : rules().rules()) {
    if (!rule.isFurtherCase)
      summaries.emplace_back(rule.name, rule.summary);
  }
  return summaries;
}

const Pass *Registry::FindPassOrRule(std::string_view name) const {
  if (const auto found = std::ranges::find(passes_, name, &Pass::name); found != passes_.end())
    return *found;
  const auto found = std::ranges::find(passesOfRules_, name, &Pass::name);
  return found == passesOfRules_.end() ? nullptr : found->get();
}

const Pass &Registry::PassNamed(std::string_view name) const {
  const Pass *pass = FindPassOrRule(name);
  if (!pass)
    Refuse(name, Names());
  return *pass;
}

void Registry::CheckPassOrRuleName(std::string_view name) const {
  PassNamed(name);
}

Pipeline Registry::PipelineFor(Level level) const {
  Pipeline pipeline;
  for (const std::string_view name : PassNamesOf(level))
    pipeline.push_back(&PassNamed(name));
  for (const auto &placement : placements_)
    placement->ApplyTo(pipeline);
  return pipeline;
}

std::vector<std::string_view> Registry::Names() const {
  std::vector<std::string_view> names;
  names.reserve(passes_.size());
  for (const Pass *pass : passes_)
    names.push_back(pass->name);
  for (const auto &[rule, summary] : RuleSummaries())
    names.push_back(rule);
  return names;
}

void Registry::CheckNewName(std::string_view name) const {
  CheckIsPlainName(name, "a pass or a rule");
  if (HasPassOrRule(name))
    throw Error(fmt::format("there is already a pass or rule '{}'; choose another name", name));
}

} // namespace jlm::transforms
