#include "tools/check/SmallGraphs.hpp"

#include "rvsdg/TextDump.hpp"
#include "rvsdg/rewrite/RuleWatcher.hpp"
#include "tools/check/Cases.hpp"
#include "tools/check/solver/Functions.hpp"

namespace jlm::transforms::check {
namespace {

using solver::Verdict;

constexpr size_t NumProofs = 20;
constexpr size_t MaxUndecided = 4;
/// It is quicker to take another graph than to insist on a hard one.
constexpr unsigned MaxSteps = solver::UsualSteps / 4;

struct SmallProgram {
  explicit SmallProgram(uint64_t seed) : program(module, seed, RandomProgram::Size::Small) {}
  SmallProgram(uint64_t seed, const rvsdg::RuleSet &rules, size_t numChanges) : SmallProgram(seed) {
    log.SetLimit(numChanges);
    program.Normalize(rules, log);
  }

  Module module;
  RandomProgram program;
  rvsdg::ChangeLog log;
};

class Recorder final : rvsdg::RuleWatcher {
public:
  explicit Recorder(const SmallProgram &subject) : subject_(subject) {}

  bool Try(const rvsdg::Rule &rule, Node &node) override {
    if (!rule.apply(node))
      return false;
    size_t numNodes = 0;
    ForEachNode(subject_.program.function->definition->body(), [&](Node &) { ++numNodes; });
    latest[rule.name] = {rule.name, subject_.program.seed, subject_.log.NumChanges(), numNodes};
    return true;
  }

  std::map<std::string, SmallRewrite> latest;

private:
  const SmallProgram &subject_;
};

Verdict Prove(solver::Solver &solver, const RandomProgram &before, const RandomProgram &after) {
  return CompareFunctions(solver, *before.function, *after.function, {.maxSteps = MaxSteps},
                          {.areVersions = true,
                           .sourceObserver = before.observe,
                           .targetObserver = after.observe,
                           .needsDefinedSource = true});
}

} // namespace

std::vector<SmallRewrite> RewritesOfSmallProgram(const rvsdg::RuleSet &rules, uint64_t seed) {
  SmallProgram subject(seed);
  Recorder recorder(subject);
  subject.program.Normalize(rules, subject.log);
  std::vector<SmallRewrite> rewrites;
  rewrites.reserve(recorder.latest.size());
  for (auto &[name, rewrite] : recorder.latest)
    rewrites.push_back(std::move(rewrite));
  return rewrites;
}

RuleReport ProveOnSmallGraphs(const rvsdg::RuleSet &rules, std::vector<SmallRewrite> rewrites) {
  std::ranges::sort(rewrites, {},
                    [](const SmallRewrite &one) { return std::pair(one.numNodes, one.seed); });
  RuleReport report{.rule = rewrites.at(0).rule};
  solver::Solver solver;
  // The very smallest would all be alike.
  const size_t step = std::max<size_t>(1, rewrites.size() / (4 * NumProofs));
  size_t numUndecided = 0;
  for (size_t i = 0;
       i < rewrites.size() && report.numCases < NumProofs && numUndecided < MaxUndecided;
       i += step) {
    const SmallProgram before(rewrites[i].seed, rules, rewrites[i].numChanges);
    const SmallProgram after(rewrites[i].seed, rules, rewrites[i].numChanges + 1);
    const Verdict verdict = Prove(solver, before.program, after.program);
    if (verdict.kind == Verdict::Kind::Undecided) {
      ++numUndecided;
      report.reason = verdict.explanation;
      continue;
    }
    report.method = RuleReport::Method::SmallGraphs;
    if (verdict.kind == Verdict::Kind::Refuted) {
      report.counterexample = ToText(*before.program.function->definition) + "becomes\n" +
                              ToText(*after.program.function->definition) + verdict.explanation;
      return report;
    }
    ++report.numCases;
  }
  report.isProved = report.numCases > 0;
  if (report.isProved)
    report.reason.clear();
  return report;
}

} // namespace jlm::transforms::check
