#include "tools/jlm-opt/Inspection.hpp"

#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"
#include "tools/driver/Files.hpp"
#include "tools/jlm-opt/Pipeline.hpp"
#include "tools/jlm-opt/Reports.hpp"
#include "transforms/manager/Counterparts.hpp"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Program.h>

namespace jlm::tool {
namespace {

using driver::PrintOptions;
using driver::UserError;
using rvsdg::DumpFormat;
using transforms::Pass;
using transforms::Pipeline;
using transforms::Registry;

constexpr double BytesPerMegabyte = 1e6;
/// Hardly a single function needs a page of this size.
constexpr size_t LargePageBytes = 2'000'000;

Pipeline PassesToPrint(const std::vector<std::string> &names, const CommandLine &line,
                       const Registry &registry, const Pipeline &pipeline) {
  const std::vector<std::string_view> disabled = ChooseDisabled(line, registry);
  const auto runs = [&](const Pass *pass) {
    return std::ranges::count(pipeline, pass->name, &Pass::name) > 0 &&
           !::llvm::is_contained(disabled, pass->name);
  };
  Pipeline passes;
  for (const std::string &name : names) {
    const Pipeline meant = BlamingUser([&] { return PassesMeantBy(registry, name); });
    ::llvm::append_range(passes, meant);
    if (std::ranges::none_of(meant, runs))
      Warn(line, fmt::format("the pass '{}' does not run, so nothing is printed for it", name));
  }
  return passes;
}

PrintOptions ChoosePrinting(const CommandLine &line, const Registry &registry,
                            const Pipeline &pipeline) {
  PrintOptions print{PassesToPrint(line.printBefore, line, registry, pipeline),
                     PassesToPrint(line.printAfter, line, registry, pipeline)};
  for (const std::string &name : line.printBefore) {
    if (PassesMeantBy(registry, name).back()->scope == Pass::Scope::Import)
      throw UserError(fmt::format("there is no graph before '{}', which runs while the graph is "
                                  "made; -O0 --emit=rvsdg shows the graph without it",
                                  name));
  }
  for (const Pass *pass : pipeline) {
    if (line.printsBeforeAll)
      print.before.push_back(&pass->Original());
    if (line.printsAfterAll)
      print.after.push_back(&pass->Original());
  }
  if (line.printChanged.starts_with("diff") && !::llvm::sys::findProgramByName("diff"))
    throw UserError("--print-changed=diff needs the program diff, which is not on the PATH");
  if (!line.printChanged.empty())
    print.changes = line.printChanged.starts_with("diff") ? PrintOptions::Changes::Diff
                                                          : PrintOptions::Changes::Whole;
  print.isQuiet = line.printChanged.ends_with("quiet");
  if (!::llvm::is_contained(line.printedFunctions, "*"))
    print.functions = line.printedFunctions;
  print.asJson = line.printFormat == "json";
  print.showsWholeModule = line.printsWholeModule;
  print.folder = line.printFolder;
  if (print.asJson && print.changes == PrintOptions::Changes::Diff)
    throw UserError("--print-changed=diff compares texts; leave out --print-format=json");
  if ((print.asJson || !print.folder.empty()) && !print.PrintsAnything())
    Warn(line, "nothing is printed around passes without a flag such as --print-after-all");
  const auto shows = [&](const char *name) { return ::llvm::is_contained(line.annotations, name); };
  print.facts = {.values = shows("values"),
                 .loops = shows("loops"),
                 .memory = shows("memory"),
                 .frequencies = shows("frequencies"),
                 .objects = shows("objects")};
  const bool isAnnotated =
      line.dump && line.dump != DumpFormat::Tree && line.dump != DumpFormat::Html;
  if (!line.annotations.empty() && !isAnnotated && !print.PrintsAnything())
    Warn(line, "--annotate has no effect without --emit=rvsdg, dot or json, or a flag such as "
               "--print-after");
  return print;
}

driver::SourceOptions ChooseSources(const CommandLine &line) {
  driver::SourceOptions sources;
  for (const std::string &folder : line.sourceFolders)
    sources.folders.push_back(std::filesystem::canonical(folder));
  sources.onLeftOut = [&line](const std::vector<std::string> &files, std::string_view reason) {
    const std::string message = fmt::format(
        "the page leaves out {}{}: {}. To show a file, name its folder with --source-folder",
        rvsdg::QuoteBytes(files[0]),
        files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : "", reason);
    // A host's -Werror would fail the build for the headers of the C++ library.
    if (line.onWarning)
      driver::PrintMessage(fmt::format("{}: note: {}\n", line.program, message));
    else
      Warn(line, message);
  };
  return sources;
}

driver::TextSink ChooseTreeSink(const CommandLine &line) {
  if (line.statisticsFolder.empty())
    return driver::PrintReport;
  return [&line, numTrees = 0](std::string_view tree) mutable {
    WriteReport(line, fmt::format("tree-{}", numTrees++), tree);
  };
}

size_t NumNodesIn(const llvm::Symbol *function) {
  size_t count = 0;
  ForEachNode(function->definition->body(), [&](const rvsdg::Node &) { ++count; });
  return count;
}

} // namespace

driver::InspectOptions ChooseInspection(const CommandLine &line, const Registry &registry,
                                        const Pipeline &pipeline) {
  driver::InspectOptions options{.format = line.view.empty() ? line.dump : DumpFormat::Html,
                                 .functions = line.functions,
                                 .print = ChoosePrinting(line, registry, pipeline),
                                 .tracesRules = line.tracesRules,
                                 .stepsThroughRules = line.stepsThroughRules,
                                 .sources = ChooseSources(line),
                                 .sink = driver::PrintReport,
                                 .treeSink = ChooseTreeSink(line)};
  const bool showsGraph = options.format || options.print.PrintsAnything() || line.tracesRules ||
                          ::llvm::is_contained(pipeline, &driver::Inspector::TreePrinter);
  if (!line.functions.empty() && !showsGraph)
    Warn(line, "--function narrows only dumps and traces; the whole module is written");
  if (line.stepsThroughRules && options.format != DumpFormat::Html)
    Warn(line, "--step-rules has no effect without --emit=html or --view");
  if (!line.sourceFolders.empty() && options.format != DumpFormat::Html)
    Warn(line, "--source-folder has no effect without --emit=html or --view");
  return options;
}

void AdviseOnDump(const CommandLine &line, const driver::Selection &selection,
                  const llvm::Module &graph, size_t numBytes) {
  if (line.dump != DumpFormat::Html && line.view.empty()) {
    for (const llvm::Symbol *function : selection.chosen()) {
      if (!function->definition)
        Warn(line,
             fmt::format("the passes removed {}; --emit=html and --print-changed show its history",
                         rvsdg::QuoteName(function->name)));
    }
    return;
  }
  const std::vector<const llvm::Symbol *> functions = selection.In(graph);
  if (numBytes < LargePageBytes || functions.size() < 2)
    return;
  driver::PrintMessage(
      fmt::format("{}: note: the page will be {:.1f} MB. To narrow it, name functions or a "
                  "pattern, as in --function={}\n",
                  line.program, numBytes / BytesPerMegabyte,
                  rvsdg::QuoteName(std::ranges::max(functions, {}, NumNodesIn)->name)));
}

} // namespace jlm::tool
