#include "tools/jlm-opt/Prove.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/check/ProveFunction.hpp"
#include "tools/driver/Files.hpp"
#include "tools/jlm-opt/Inputs.hpp"
#include "tools/jlm-opt/Miscompile.hpp"
#include "tools/jlm-opt/ProofGaps.hpp"
#include "tools/jlm-opt/Reports.hpp"

#include <fmt/format.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

namespace jlm::tool {
namespace {

using driver::UserError;
using llvm::Symbol;
using solver::Verdict;

bool IsFunction(const Symbol *symbol, const frontend::ImportedModule &imported,
                const std::string &file) {
  for (const auto &[name, reason] : imported.skipped) {
    if (symbol && symbol->name == name)
      throw UserError(fmt::format("{}: function {} cannot go through the graph: {}", file,
                                  rvsdg::QuoteName(name), reason));
  }
  return symbol && symbol->lambda();
}

/// Each function whose name begins with `src`, and the one that has `tgt` there.
std::vector<std::pair<const Symbol *, const Symbol *>>
PairsIn(const frontend::ImportedModule &imported, const std::string &file) {
  std::vector<std::pair<const Symbol *, const Symbol *>> pairs;
  for (const Symbol &source : imported.graph->symbols()) {
    if (!source.name.starts_with("src") || !IsFunction(&source, imported, file))
      continue;
    const std::string name = "tgt" + source.name.substr(3);
    const Symbol *target = imported.graph->FindSymbol(name);
    if (!IsFunction(target, imported, file))
      throw UserError(fmt::format("{}: it defines {}, but no function {}", file,
                                  rvsdg::QuoteName(source.name), rvsdg::QuoteName(name)));
    if (target->valueType != source.valueType)
      throw UserError(fmt::format("{}: {} and {} have different types", file,
                                  rvsdg::QuoteName(source.name), rvsdg::QuoteName(name)));
    pairs.emplace_back(&source, target);
  }
  if (pairs.empty())
    throw UserError(file + ": --prove needs the functions @src and @tgt");
  return pairs;
}

/// The verdict, unless it rests on what the solver has not seen.
Verdict Qualified(Verdict verdict, const ProofGaps &source, const ProofGaps &target) {
  if (verdict.kind == Verdict::Kind::Undecided)
    return verdict;
  const bool isProved = verdict.kind == Verdict::Kind::Proved;
  for (const std::string &gap :
       {source.inMeaning, target.inMeaning, (isProved ? target : source).inFreedom,
        isProved ? target.inTarget : ""}) {
    if (!gap.empty())
      return solver::NoModelOf(gap);
  }
  return verdict;
}

} // namespace

void ProveFunctions(const CommandLine &line, const transforms::Registry &registry) {
  const std::string file = NameOfInputs(line);
  ::llvm::LLVMContext context;
  driver::Input input = ReadInputs(line, registry, context);
  if (input.graph)
    throw UserError(file + ": --prove reads LLVM IR, and not the graph's text");
  std::map<std::string, ProofGaps> gaps;
  for (::llvm::Function &function : *input.module) {
    gaps.emplace(function.getName(), ProofGaps::Of(function));
    GuardBranches(function);
  }
  const frontend::ImportedModule imported = frontend::Import(*input.module);
  std::vector<std::string> unproved;
  for (const auto &[source, target] : PairsIn(imported, file)) {
    const Verdict verdict = Qualified(transforms::check::ProveFunction(*source, *target),
                                      gaps.at(source->name), gaps.at(target->name));
    const std::string first = rvsdg::QuoteName(source->name);
    const std::string second = rvsdg::QuoteName(target->name);
    if (verdict.kind == Verdict::Kind::Proved) {
      driver::WriteFile("-", fmt::format("proved: {} refines {}\n", second, first));
      continue;
    }
    unproved.push_back(second);
    driver::WriteFile("-", verdict.kind == Verdict::Kind::Refuted
                               ? fmt::format("refuted: {} does not refine {}\n{}\n", second, first,
                                             verdict.explanation)
                               : fmt::format("undecided: whether {} refines {}, since {}\n", second,
                                             first, verdict.explanation));
  }
  if (!unproved.empty())
    throw UserError(fmt::format("{}: not proved: {}", file, fmt::join(unproved, ", ")));
}

void ReportOnRewrites(const CommandLine &line, const transforms::check::RewriteProver &prover) {
  std::string text = fmt::format("{:32} {:>9} {:>9} {:>9}\n", "rewrites of values", "proved",
                                 "refuted", "undecided");
  const auto row = [&](std::string_view name, const auto &tally) {
    text += fmt::format("{:32} {:9} {:9} {:9}{}\n", name, tally.numProved, tally.numRefuted,
                        tally.numUndecided, tally.reason.empty() ? "" : "  " + tally.reason);
  };
  transforms::check::RewriteProver::Tally all;
  std::string refutations;
  for (const auto &[rule, tally] : prover.tallies()) {
    row(rule, tally);
    all.numProved += tally.numProved;
    all.numRefuted += tally.numRefuted;
    all.numUndecided += tally.numUndecided;
    if (tally.numRefuted > 0)
      refutations += fmt::format("\nThe rule {} is wrong. {}", rule, tally.counterexample);
  }
  row("total", all);
  driver::PrintReport(text);
  if (all.numRefuted > 0)
    throw Miscompile(fmt::format("{}: a rewrite is refuted, so nothing was written.{}",
                                 NameOfInputs(line), refutations));
}

} // namespace jlm::tool
