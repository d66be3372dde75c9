#include "tools/driver/inspect/PassPrinter.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/driver/DumpOf.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/MemoryFile.hpp"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <nlohmann/json.hpp>

namespace jlm::driver {
namespace {

using ::llvm::is_contained;
using llvm::Symbol;
using transforms::Pass;

std::string Banner(const std::string &title) {
  return fmt::format("; *** IR Dump {} ***\n", title);
}

/// All lines, each after a mark. LLVM's own way to `diff` needs a folder for temporary files.
std::string Difference(const std::string &before, const std::string &after) {
  const MemoryFile old(before);
  const MemoryFile fresh(after);
  const MemoryFile result;
  std::string cause = "it has failed";
  const int status = ::llvm::sys::ExecuteAndWait(
      ::llvm::sys::findProgramByName("diff").get(),
      {"diff", "--text", "--minimal", "--old-line-format=-%L", "--new-line-format=+%L",
       "--unchanged-line-format= %L", old.path(), fresh.path()},
      std::nullopt, {std::nullopt, result.path(), std::nullopt}, 0, 0, &cause);
  if (status != 0 && status != 1)
    throw UserError("cannot compare the graphs with diff: " + cause);
  return result.Read();
}

} // namespace

std::string PassPrinter::Moment::Title() const {
  return pass ? fmt::format("{} {} on {}", when, pass->name,
                            function ? rvsdg::QuoteName(function->name) : "[module]")
              : std::string(when);
}

void PassPrinter::Start(const transforms::Pipeline &pipeline) {
  if (!ShowsAnyOf(nullptr))
    return;
  for (const Pass *pass : pipeline) {
    if (pass->scope == Pass::Scope::Import && is_contained(options_.after, pass))
      PrintGraph({"After", pass});
  }
  if (options_.changes != PrintOptions::Changes::None && !options_.isQuiet)
    PrintGraph({"At Start"});
}

void PassPrinter::BeforePass(const Pass &pass, const Symbol *function) {
  if (!ShowsAnyOf(function))
    return;
  if (is_contained(options_.before, &pass.Original()))
    PrintGraph({"Before", &pass, function});
  if (options_.changes != PrintOptions::Changes::None)
    before_ = BriefTextOf(function);
  numChangesBefore_ = log_.NumChanges();
}

void PassPrinter::AfterPass(const Pass &pass, const Symbol *function) {
  if (!ShowsAnyOf(function))
    return;
  const Moment moment{"After", &pass, function};
  if (is_contained(options_.after, &pass.Original()))
    PrintGraph(moment);
  if (options_.changes != PrintOptions::Changes::None)
    PrintChange(moment, log_.NumChanges() == numChangesBefore_ ? before_ : BriefTextOf(function));
}

bool PassPrinter::Shows(const Symbol &function) const {
  return selection_.Contains(function) &&
         (options_.functions.empty() || is_contained(options_.functions, function.name));
}

bool PassPrinter::ShowsAnyOf(const Symbol *function) const {
  return function ? Shows(*function)
                  : options_.functions.empty() || !SelectionFor(nullptr).chosen().empty();
}

Selection PassPrinter::SelectionFor(const Symbol *function) const {
  if (function)
    return Selection(std::vector{function});
  if (options_.functions.empty())
    return selection_;
  std::vector<const Symbol *> shown = selection_.In(module_);
  std::erase_if(shown, [&](const Symbol *each) { return !Shows(*each); });
  return Selection(std::move(shown));
}

std::string PassPrinter::BriefTextOf(const Symbol *function) const {
  Annotator annotator(options_.facts);
  const Selection shown = SelectionFor(function);
  if (!shown.IsNarrowed())
    return ToText(module_.root(), &annotator);
  std::string text;
  for (const Symbol *each : shown.In(module_))
    text += ToText(*each->definition, &annotator);
  return text;
}

std::string PassPrinter::TextOf(const Symbol *function) const {
  Annotator annotator(options_.facts);
  return DumpOf(module_, rvsdg::DumpFormat::Text,
                options_.showsWholeModule ? Selection() : SelectionFor(function), &annotator);
}

std::string PassPrinter::JsonOf(const Moment &moment) const {
  using rvsdg::Json;
  Annotator annotator(options_.facts);
  Json dump = Json::parse(
      DumpOf(module_, rvsdg::DumpFormat::Json, SelectionFor(moment.function), &annotator));
  dump["when"] = moment.pass ? ::llvm::StringRef(moment.when).lower() : "start";
  dump["pass"] = moment.pass ? Json(moment.pass->name) : Json();
  return dump.dump() + "\n";
}

void PassPrinter::PrintGraph(const Moment &moment) {
  Print(moment, options_.asJson ? JsonOf(moment) : TextOf(moment.function));
}

void PassPrinter::PrintChange(const Moment &moment, const std::string &after) {
  if (after == before_) {
    if (!options_.isQuiet && !options_.asJson && options_.folder.empty())
      sink_(Banner(moment.Title() + " omitted because no change"));
  } else if (options_.changes == PrintOptions::Changes::Diff) {
    Print(moment, Difference(before_, after));
  } else {
    PrintGraph(moment);
  }
}

void PassPrinter::Print(const Moment &moment, const std::string &text) {
  const std::string whole = options_.asJson ? text : Banner(moment.Title()) + text;
  if (options_.folder.empty())
    return sink_(whole);
  // If the folder cannot be made, writing the file says so.
  std::ignore = ::llvm::sys::fs::create_directories(options_.folder);
  // A function's name may hold anything, and so is not part of the file's.
  const std::string occasion =
      moment.pass ? fmt::format("{}-{}", ::llvm::StringRef(moment.when).lower(), moment.pass->name)
                  : "start";
  WriteFile(fmt::format("{}/{:06}-{}.{}", options_.folder, numFiles_++, occasion,
                        options_.asJson ? "json" : "rvsdg"),
            whole);
}

} // namespace jlm::driver
