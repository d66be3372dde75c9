#include "tools/jlm-opt/CommandLine.hpp"

#include "llvm-frontend/VectorLibrary.hpp"
#include "rvsdg/Version.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/inspect/Inspector.hpp"
#include "transforms/manager/PassTable.hpp"
#include "transforms/vectorize/Vectorize.hpp"

#include <CLI/CLI.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/Path.h>

namespace jlm::tool {
namespace {

using rvsdg::DumpFormat;

/// `ascii` is what other RVSDG tools call the text.
const std::map<std::string, std::optional<DumpFormat>> Formats{
    {"llvm", std::nullopt},     {"rvsdg", DumpFormat::Text}, {"ascii", DumpFormat::Text},
    {"tree", DumpFormat::Tree}, {"dot", DumpFormat::Dot},    {"json", DumpFormat::Json},
    {"html", DumpFormat::Html}};

[[noreturn]] void Refuse(const std::string &fault) {
  throw driver::UserError(fault + "; see jlm-opt --help");
}

bool IsFlag(const std::string &word) {
  return word.starts_with('-') && word != "-";
}

/// A flag as CLI11 wants it. `opt` takes its long flags with one dash too, and its levels with two.
/// CLI11 would read any other word with one dash as a letter and its value, so that `-strip-debug`
/// named a folder; here only a level or a number may follow a letter directly.
std::string Respelled(const std::string &word, const std::string *next, const CLI::App &app) {
  const ::llvm::StringRef bare = ::llvm::StringRef(word).drop_front(word.starts_with("--") ? 2 : 1);
  if (bare.size() == 2 && bare.starts_with('O'))
    return "-" + bare.str();
  if (bare.size() > 1 && bare.starts_with('j') &&
      ::llvm::all_of(bare.drop_front(), ::llvm::isDigit))
    return "-" + bare.str();

  const auto [name, value] = bare.split('=');
  const bool isLetter = name.size() == 1;
  const std::string flag = (isLetter ? "-" : "--") + name.str();
  const CLI::Option *option = name.empty() ? nullptr : app.get_option_no_throw(flag);
  const bool takesValue = option && option->get_items_expected_min() > 0;
  if (!option || (isLetter && !takesValue && bare.contains('=')))
    Refuse("unknown flag " + word);
  // CLI11 would take the next word for it, be that a flag or the input.
  if (takesValue && (bare.contains('=') ? value.empty() : !next || IsFlag(*next)))
    Refuse(flag + " needs a value");
  return flag + (isLetter || value.empty() ? "" : "=") + value.str();
}

/// An alias stands for its `--passes`. CLI11 wants the words last to first.
std::vector<std::string> Respelled(std::vector<std::string> words, const CLI::App &app) {
  std::vector<std::string> respelled;
  auto word = words.begin();
  for (; word != words.end() && *word != "--"; ++word) {
    const std::string *next = word + 1 == words.end() ? nullptr : &word[1];
    const ::llvm::StringRef bare = ::llvm::StringRef(*word).ltrim('-');
    if (!IsFlag(*word))
      respelled.push_back(*word);
    else if (bare == "opt-bisect-limit" && next && *next == "-1")
      respelled.push_back("--opt-bisect-limit=" + *++word);
    // A script writes these with a variable that may be empty.
    else if (!::llvm::is_contained({"mtriple=", "mcpu=", "mattr="}, bare))
      respelled.push_back(Respelled(*word, next, app));
  }
  respelled.insert(respelled.end(), word, words.end());
  words = std::move(respelled);
  std::ranges::reverse(words);
  for (const transforms::PassAlias &alias : transforms::AllPassAliases())
    std::ranges::replace(words, "--" + std::string(alias.flag),
                         "--passes=" + std::string(alias.passes));
  std::ranges::replace(words, std::string("--RvsdgTreePrinter"),
                       "--passes=" + std::string(driver::Inspector::TreePrinter.name));
  return words;
}

void AddCount(CLI::App &app, const std::string &flag, std::optional<uint64_t> &target,
              const std::string &placeholder, const std::string &help) {
  const auto isWhole = [](const std::string &text) {
    uint64_t number = 0;
    return !::llvm::StringRef(text).getAsInteger(10, number)
               ? std::string()
               : "expected a whole number, but got '" + text + "'";
  };
  app.add_option(flag, target, help)->check(isWhole)->type_name(placeholder);
}

CLI::Option *AddNames(CLI::App &app, const std::string &flag, std::vector<std::string> &target,
                      const std::string &help) {
  return app.add_option(flag, target, help)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("NAME,");
}

/// A comma within the options of a pass separates nothing, so the lists stay whole.
void AddPassLists(CLI::App &app, const std::string &flag, std::vector<std::string> &target,
                  const std::string &help) {
  app.add_option(flag, target, help)->allow_extra_args(false)->type_name("PASS<OPTION=VALUE;>,");
}

/// One may name a pass that an earlier one has inserted, so both flags fill one list as they come.
void AddInsertion(CLI::App &app, CommandLine &line, bool isBefore) {
  const auto add = [&line, isBefore](const std::string &request) {
    line.insertions.push_back({isBefore, request});
  };
  app.add_option_function<std::string>(
         isBefore ? "--insert-before" : "--insert-after", add,
         isBefore ? "The same before its first run"
                  : "Add passes to the level, after the last run of a pass, or after its run "
                    "#first, #N or #every. May be repeated")
      ->trigger_on_parse()
      ->type_name("PASS#RUN:PASS,");
}

void AddInspectionFlags(CLI::App &app, CommandLine &line) {
  app.option_defaults()->group("Seeing the graph");
  app.add_option("--view", line.view,
                 "Write the viewer's page besides the result: to a file, or into a folder")
      ->check([](const std::string &path) { return path.empty() ? "the name is empty" : ""; })
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->type_name("PATH");
  app.add_option(
         "--source-folder", line.sourceFolders,
         "Let the page show files in this folder that no checksum in the debug info vouches "
         "for. May be repeated")
      ->check(CLI::ExistingDirectory.description(""))
      ->allow_extra_args(false)
      ->type_name("DIR");
  app.add_option("--function", line.functions,
                 "Show only this function: mangled, demangled or a glob pattern. May be repeated")
      ->allow_extra_args(false)
      ->type_name("NAME");
  AddNames(app, "--annotate", line.annotations,
           "Add what is known of values, loops, memory, objects or frequencies to the graph")
      ->check(
          CLI::IsMember({"values", "loops", "memory", "objects", "frequencies"}).description(""));
  AddNames(app, "--print-before", line.printBefore, "Print the graph before these passes");
  AddNames(app, "--print-after", line.printAfter, "Print the graph after these passes");
  app.add_flag("--print-before-all", line.printsBeforeAll, "Print the graph before each pass");
  app.add_flag("--print-after-all", line.printsAfterAll, "Print the graph after each pass");
  app.add_flag("--print-changed{verbose}", line.printChanged,
               "Print the graph after each pass that changed it; also =quiet, =diff, =diff-quiet")
      ->check(CLI::IsMember({"verbose", "quiet", "diff", "diff-quiet"}).description(""));
  AddNames(app, "--filter-print-funcs", line.printedFunctions,
           "Print around passes only the functions with exactly these symbols");
  app.add_flag("--print-module-scope", line.printsWholeModule,
               "Print the whole module around passes, also around those on one function");
  app.add_option("--print-format", line.printFormat,
                 "Print around passes as text, or as one line of JSON each time")
      ->check(CLI::IsMember({"rvsdg", "json"}).description(""))
      ->type_name("rvsdg|json");
  app.add_option("--ir-dump-directory", line.printFolder,
                 "Write what is printed around passes to numbered files in DIR")
      ->type_name("DIR");
  app.add_flag("--trace-rules", line.tracesRules,
               "Print each rewrite: the rule, the node and its replacement");
  app.add_flag("--step-rules", line.stepsThroughRules,
               "Give the viewer's timeline a step for each rewrite");
  app.add_flag("--RvsdgTreePrinter")
      ->description("Print the outline of the regions at this place among the passes");
}

void AddPassFlags(CLI::App &app, CommandLine &line) {
  app.add_option("-O", line.level,
                 "The level; 0 is the round trip alone. With no level and no "
                 "passes, normalize runs")
      ->check(CLI::IsMember({"0", "1", "2", "3", "s", "z"}).description(""))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->type_name("0|1|2|3|s|z");
  app.add_flag("--before-linking", line.isBeforeLinking,
               "Leave the level's work on loops to a second run, on the linked program");
  app.add_flag("--before-profile", line.isBeforeProfile,
               "Run only what comes before LLVM instruments the program, or reads its profile");
  AddPassLists(app, "-p,--passes", line.passes,
               "Run these passes or rules, after the level's; LLVM's names work too");
  AddPassLists(app, "--pass-options", line.passOptions,
               "Give these options to each run of the pass that has none of its own");
  AddInsertion(app, line, false);
  AddInsertion(app, line, true);
  app.add_option("--load-plugin", line.plugins, "Add a plugin's passes and rules. May be repeated")
      ->allow_extra_args(false)
      ->type_name("FILE");
  AddNames(app, "--disable", line.disabled, "Switch off these passes or rules");
  app.add_option("--specialize", line.specializations,
                 "Give a function a clone for those values of its parameters. May be repeated")
      ->allow_extra_args(false)
      ->type_name("FUNCTION:ARG=VALUE,");
  app.add_flag("--print-provenance", line.printsProvenance,
               "After the passes, print where callees and the contents of closures come from");
  app.add_flag("--eval-aliases{total}", line.aliasReport,
               "After the passes, count the alias answers for each load and store of a function; "
               "also =functions, =analyses")
      ->delimiter(',')
      ->check(CLI::IsMember({"total", "functions", "analyses"}).description(""));
  app.add_flag("--stats", line.printsStatistics,
               "Print how often each rule and pass changed something");
  app.add_flag("--stats-json", line.printsStatisticsAsJson,
               "Print those counts as JSON; with --time-passes, the times too");
  app.add_option("-s,--stats-folder", line.statisticsFolder,
                 "Write those counts, and the times, to DIR/<input>-statistics.txt")
      ->type_name("DIR");
  app.add_flag("--remarks", line.printsRemarks, "Print what was done, and why something was not");
  app.add_flag("--print-plans", line.printsPlans, "Print the vectorizer's plans, with their costs");
  std::vector<uint64_t> widths;
  for (uint64_t width = 1; width <= transforms::MaxVectorWidth; width *= 2)
    widths.push_back(width);
  app.add_option("--force-vector-width", line.vectorWidth,
                 "Give every loop that can have them so many lanes, whatever they cost; 1 for none")
      ->check(CLI::IsMember(widths).description(""))
      ->type_name("N");
  app.add_flag("--blas", line.assumesBlas,
               "Take calls such as cblas_dgemm for the BLAS's; this may change rounding");
  app.add_flag("--raise-blas", line.raisesBlas,
               "Like --blas, and call it for loops that are dot or matrix products");
  app.add_flag("--parallelize", line.parallelizes,
               "Run long loops with independent iterations on several threads, with OpenMP");
  app.add_flag("--time-passes", line.printsTimes, "Print how long each pass took");
  app.add_flag("--verify-each", line.verifyEach, "Verify the graph after each pass");
  app.add_flag("--verify-counts", line.verifiesCounts,
               "Check after each pass that the counts of a profile still add up");
  AddCount(app, "--bisect-limit", line.bisectLimit, "N", "Make only the first N changes");
  app.add_option("--opt-bisect-limit", line.passLimit,
                 "Make only the first N runs of passes, and list all; -1 makes all")
      ->type_name("N");
  AddCount(app, "--shuffle", line.shuffleSeed, "SEED", "Randomize the worklist and the schedule");
  AddCount(app, "-j,--threads", line.numThreads, "N",
           "Optimize N functions at once; 0 is one for each core");
  app.add_flag("--strict", line.isStrict, "Fail if a function cannot go through the graph");
  AddInspectionFlags(app, line);

  for (const transforms::PassAlias &alias : transforms::AllPassAliases())
    app.add_flag("--" + std::string(alias.flag))
        ->description("--passes=" + std::string(alias.passes))
        ->group("One flag per pass, run in the order given");
}

void AddTargetFlags(CLI::App &app, driver::TargetChoice &target) {
  app.add_option("--mtriple", target.triple, "Compile for this target, in place of the input's")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->type_name("TRIPLE");
  app.add_option("--mcpu", target.cpu,
                 "The processor of the functions that name none; native for this machine's")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->type_name("NAME");
  AddNames(app, "--mattr", target.features, "Add or take away features, as in +avx2,-fma");
  app.add_option(
         "--vector-library", target.vectorLibrary,
         "Let vector loops call the mathematical functions of this library, such as LIBMVEC")
      ->check(CLI::IsMember(frontend::VectorLibraryNames()).description(""))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->type_name("NAME");
}

void AddRemarkFlags(CLI::App &app, RemarkRequests &remarks) {
  app.option_defaults()->group("Remarks in the formats of LLVM");
  const auto addPattern = [&](const char *flag, std::string &target, const char *help) {
    app.add_option(flag, target, help)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
        ->type_name("REGEX");
  };
  addPattern("--pass-remarks", remarks.passed, "Print what these passes did");
  addPattern("--pass-remarks-missed", remarks.missed,
             "Print what these passes did not do, and why");
  addPattern("--pass-remarks-analysis", remarks.analysis, "Print what these analyses found");
  app.add_option("--pass-remarks-output", remarks.recordFile,
                 "Write all remarks to a file, as opt-viewer reads it")
      ->type_name("FILE");
  addPattern("--pass-remarks-filter", remarks.recorded, "Write only the remarks of these passes");
  app.add_option("--pass-remarks-format", remarks.recordFormat, "The format of that file")
      ->check(CLI::IsMember({"yaml", "bitstream"}).description(""))
      ->type_name("yaml|bitstream");
}

void AddRunFlags(CLI::App &app, CommandLine &line) {
  app.option_defaults()->group("Running the program; its arguments follow --");
  app.add_flag("--run", line.runs, "Interpret main after the passes, and exit with its status")
      ->excludes("-o", "-S", "--emit");
  app.add_flag("--check-passes", line.checksPasses,
               "Interpret main after each pass, and name the first change to its output or status");
  app.add_option("--dlopen", line.libraries,
                 "Look for functions in this library too. May be repeated")
      ->allow_extra_args(false)
      ->type_name("FILE");
  AddCount(app, "--max-steps", line.maxSteps, "N", "Stop after about this many nodes");
  AddCount(app, "--max-memory", line.maxMebibytes, "MIB", "Stop when objects take more than this");
  AddCount(app, "--max-depth", line.maxDepth, "N", "Stop at this many calls within calls");
  app.add_flag("--pedantic", line.isPedantic, "Check alignments and the flags of addresses too");
  app.add_flag("--check-facts", line.checksFacts,
               "Check what the analyses claim of values, loops and accesses against the run");
}

/// Without a program to run, `--` only ends the flags.
std::vector<std::string> TakeProgramArguments(std::vector<std::string> &words) {
  const auto dashes = std::ranges::find(words, "--");
  const auto startsProgram = [](const std::string &word) {
    return ::llvm::is_contained({"--run", "-run", "--check-passes", "-check-passes"}, word);
  };
  if (dashes == words.end() || std::none_of(words.begin(), dashes, startsProgram))
    return {};
  std::vector<std::string> arguments(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return arguments;
}

void Parse(CLI::App &app, const std::vector<std::string> &words) {
  try {
    app.parse(Respelled(words, app));
  } catch (const CLI::Success &) {
    throw;
  } catch (const CLI::ParseError &error) {
    Refuse(error.what());
  }
}

/// Without `--emit`, the output's name decides.
std::optional<DumpFormat> ChooseDump(const std::string &emit, const std::string &output) {
  if (!emit.empty())
    return Formats.at(emit);
  const auto named = Formats.find(::llvm::sys::path::extension(output).ltrim('.').str());
  return named == Formats.end() ? std::nullopt : named->second;
}

} // namespace

std::optional<CommandLine> ParseCommandLine(std::span<char *const> arguments) {
  CommandLine line;
  std::string emit;
  bool asText = false;

  CLI::App app("Optimizes LLVM IR on a Regionalized Value State Dependence Graph.", "jlm-opt");
  app.set_version_flag("--version", "jlm-opt " JLM_VERSION " (LLVM " LLVM_VERSION_STRING ")");
  app.add_option("input", line.inputs,
                 "LLVM IR as text or bitcode, or a graph as text; - or nothing for standard input. "
                 "Several are linked")
      ->type_name("FILE");
  app.add_option("--input-format", line.inputFormat,
                 "The kind of the inputs, if their names and contents are not to tell")
      ->check(CLI::IsMember({"llvm", "rvsdg"}).description(""))
      ->type_name("llvm|rvsdg");
  AddTargetFlags(app, line.target);
  app.add_flag("--strip-debug", line.stripsDebugInfo, "Remove the debug info before the passes");
  app.add_flag("--internalize", line.internalizes,
               "The inputs are the whole program: only main stays visible");
  AddNames(app, "--keep", line.kept, "With --internalize, these symbols stay visible too");
  app.get_option("--keep")->needs("--internalize");
  const CLI::Option *output =
      app.add_option("-o", line.output,
                     "Where to write: bitcode, or text for a .ll name; - for "
                     "standard output. Without it, text goes there")
          ->type_name("FILE");
  app.add_flag("-S", asText, "Write LLVM IR as text");
  app.add_flag("--disable-output", line.writesNothing, "Do all the work, but write no result");
  app.add_option("--emit,--output-format", emit,
                 "Write LLVM IR, or the graph: as text, an outline, for Graphviz, as JSON, or as "
                 "a page that shows every pass")
      ->check(CLI::IsMember(Formats).description(""))
      ->type_name("llvm|rvsdg|tree|dot|json|html");
  app.add_flag("--list-passes", line.listsPasses,
               "List the passes, with their options and their counterparts in LLVM");
  app.add_flag("--print-pipeline,--print-pipeline-passes", line.printsPipeline,
               "Print the passes that would run, as --passes reads them");
  app.add_flag("--list-rules", line.listsRules, "List the rules that normalize applies");
  app.add_flag("--check-rules", line.checksRules,
               "Prove, or else test, that each rule, a plugin's too, keeps the meaning");
  AddNames(app, "--only-rules", line.checkedRules, "With --check-rules, report on these alone");
  app.get_option("--only-rules")->needs("--check-rules");
  app.add_flag("--prove-rewrites", line.provesRewrites,
               "Prove each rewrite of a value that a rule makes in the input, and count them");
  app.add_flag("--prove", line.provesFunctions,
               "Prove that the input's function @tgt refines its @src")
      ->excludes("-o", "--emit", "--check-rules", "--prove-rewrites");
  AddPassFlags(app, line);
  AddRemarkFlags(app, line.remarks);
  AddRunFlags(app, line);

  std::vector<std::string> words(arguments.begin(), arguments.end());
  line.programArguments = TakeProgramArguments(words);
  try {
    Parse(app, words);
  } catch (const CLI::Success &request) {
    std::ostringstream answer;
    app.exit(request, answer);
    driver::WriteFile("-", answer.str());
    return std::nullopt;
  }

  if (::llvm::is_contained(line.inputs, "") || line.output.empty())
    throw driver::UserError("a file name is empty");
  for (const char *flag :
       {"--dlopen", "--max-steps", "--max-memory", "--max-depth", "--pedantic", "--check-facts"}) {
    if (app.count(flag) > 0 && !line.runs && !line.checksPasses)
      throw driver::UserError(std::string(flag) + " needs --run or --check-passes");
  }
  // A plugin's rules may not be ready for threads.
  if (!line.numThreads && line.plugins.empty())
    line.numThreads = 0;
  // The prover watches the rules on its own thread.
  if (line.provesRewrites)
    line.numThreads = 1;
  // Locals are best seen through once they are promoted.
  if (line.printsProvenance && line.level.empty() && line.passes.empty())
    line.level = "1";
  // The pairs are then those of the input.
  if (!line.aliasReport.empty() && line.level.empty() && line.passes.empty()) {
    line.level = "0";
    ::llvm::append_values(line.disabled, "always-inline", "drop-inlined");
  }
  // The report takes the module's place on the standard output.
  line.writesNothing |= !line.aliasReport.empty() && line.output == "-" && !line.dump;
  if (line.runs && !line.checksPasses && line.level.empty())
    line.level = "0";
  line.dump = ChooseDump(emit.empty() && asText ? "llvm" : emit, line.output);
  if (!line.view.empty() && (line.dump || line.runs))
    throw driver::UserError(
        "--view goes with a result in LLVM IR; for the page alone, use --emit=html");
  if (line.view == line.output && !line.writesNothing)
    throw driver::UserError("--view and the result cannot both go to " +
                            driver::DisplayName(line.output, "stdout"));
  line.writesBitcode = !line.dump && !asText && !line.writesNothing && output->count() > 0 &&
                       !line.output.ends_with(".ll");
  return line;
}

CommandLine ParsePassFlags(const std::vector<std::string> &flags) {
  CommandLine line;
  CLI::App app;
  app.set_help_flag();
  AddPassFlags(app, line);
  Parse(app, flags);
  return line;
}

} // namespace jlm::tool
