#pragma once

/// \file
/// Where passes, rules and analyses get their names.

#include "transforms/Pass.hpp"

namespace jlm::rvsdg {
class Dialect;
}

namespace jlm::transforms {

/// Passes in the order in which they run. They belong to a `Registry`.
using Pipeline = std::vector<const Pass *>;

/// \cond internal
class Placement;
/// \endcond

/// As in `-O2`. `O0` does only what a correct program needs.
enum class Level : uint8_t { O0, O1, O2, O3, Os, Oz };

/// The passes, rules and analyses that can run, by name: the built-in ones, and those that a
/// program or a plugin adds. All have the same statistics, switches and dumps.
///
/// A name is made of letters, digits, `-`, `_` and `.`, and is used once. A registry must outlive
/// the pipelines and runs that come from it, and must not change during a run.
class Registry {
public:
  /// Starts with all that is built in.
  Registry();
  /// One to which nothing is added.
  static const Registry &BuiltIn();

  /// Keeps a copy of the pass, with its name, its summary and its options.
  const Pass &AddPass(Pass pass);
  /// `normalize` and `simplify` try them after the rules that are already here.
  void AddRules(const rvsdg::RuleSet &rules);
  /// Lets passes `Ask` for a `T`, which derives from `Analysis` and is constructed from a
  /// `const PassContext &`. With the scope `Module` there is one result, else one for each
  /// function.
  template <class T>
  void AddAnalysis(std::string_view name, std::string_view summary,
                   Pass::Scope scope = Pass::Scope::Function) {
    AddAnalysis({name, summary, scope, nullptr}, rvsdg::ClassIdOf<T>(),
                [](const PassContext &context) { return std::make_shared<T>(context); });
  }
  /// Every alias query then asks it about a pair of plain accesses that ours cannot keep apart. So
  /// it counts in all passes, in `split-states` and in `--eval-aliases`. Several threads may call
  /// it at once.
  void AddAliasAnalysis(AliasAnalysis analysis);
  /// Lets the graph's text use an operation of yours, and the types of its operands and results. If
  /// it is pure and has one result, `--check-rules` also builds expressions with it, and so checks
  /// the rules on it. Passes and dumps need no such call.
  void AddOperation(const rvsdg::SimpleOperation &operation);
  /// Lets the graph's text use the types and operations that this reads. It is for those with
  /// parameters, of which there are too many for `AddOperation`.
  void AddDialect(std::shared_ptr<rvsdg::Dialect> dialect);
  /// Each level that runs the pass `anchor` then runs `passes` after the last run of it. An anchor
  /// such as `inline#first`, `inline#2`, `inline#last` or `inline#every` chooses other runs.
  /// `passes` is as for `--passes`, with options. Throws if no level has that place.
  void RunAfter(std::string_view anchor, std::string_view passes);
  /// The same before the first run, or before those that the anchor chooses.
  void RunBefore(std::string_view anchor, std::string_view passes);

  /// An analysis is among them too, as a pass that computes it.
  const std::vector<const Pass *> &passes() const { return passes_; }
  /// What `normalize` applies.
  const rvsdg::RuleSet &rules() const;
  /// For `RuleCheckOptions::operations`.
  const auto &operations() const { return operations_; }
  /// Every rule's name and summary, with those that are built into the rewriter.
  std::vector<std::pair<std::string_view, std::string_view>> RuleSummaries() const;

  /// A rule's name gives a pass that applies that rule alone. Throws an error that gives the
  /// nearest right name if there is neither.
  const Pass &PassNamed(std::string_view name) const;
  /// Throws likewise unless the name is that of a pass or a rule.
  void CheckPassOrRuleName(std::string_view name) const;
  /// \cond internal
  bool HasPassOrRule(std::string_view name) const { return FindPassOrRule(name) != nullptr; }
  /// Puts one rule, with all its cases, in the place of the rule with its name, or else adds it.
  void ReplaceRule(const rvsdg::RuleSet &cases);
  const auto &dialects() const { return dialects_; }
  const auto &alias_analyses() const { return aliasAnalyses_; }
  /// \endcond
  /// The passes of a level. Those of `O0` begin every one.
  Pipeline PipelineFor(Level level) const;

private:
  friend class AnalysisCache;

  struct AnalysisRow {
    const Pass *pass;
    std::function<std::shared_ptr<const Analysis>(const PassContext &)> make;
  };

  void AddAnalysis(Pass pass, rvsdg::ClassId id, decltype(AnalysisRow::make) make);
  void Place(std::string_view anchor, Placement placement);
  void AddPassOfRule(std::string_view name, std::string_view summary);
  const Pass *FindPassOrRule(std::string_view name) const;
  std::vector<std::string_view> Names() const;
  void CheckNewName(std::string_view name) const;

  std::vector<const Pass *> passes_;
  /// Shared, so that the copy of a registry has the very same passes. Those that are placed with
  /// options are here too.
  std::vector<std::shared_ptr<const Pass>> addedPasses_;
  /// One for each rule.
  std::vector<std::shared_ptr<const Pass>> passesOfRules_;
  /// Nothing while there are only the built-in ones.
  std::optional<rvsdg::RuleSet> rules_;
  std::vector<std::shared_ptr<const rvsdg::SimpleOperation>> operations_;
  std::vector<std::shared_ptr<rvsdg::Dialect>> dialects_;
  std::vector<AliasAnalysis> aliasAnalyses_;
  std::map<rvsdg::ClassId, AnalysisRow> analyses_;
  std::vector<std::shared_ptr<const Placement>> placements_;
};

} // namespace jlm::transforms
