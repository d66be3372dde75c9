#include "tools/driver/inspect/PassPrinter.hpp"

#include "rvsdg/TextDump.hpp"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/PrintPasses.h>

namespace jlm::driver {
namespace {

using ::llvm::is_contained;
using llvm::Symbol;
using transforms::Pass;

std::string Title(std::string_view when, const Pass &pass, const Symbol *function) {
  return fmt::format("{} {} on {}", when, pass.name,
                     function ? rvsdg::QuoteName(function->name) : "[module]");
}

} // namespace

void PassPrinter::Start(const transforms::Pipeline &pipeline) {
  for (const Pass *pass : pipeline) {
    if (pass->scope == Pass::Scope::Import && is_contained(options_.after, pass))
      Print(Title("After", *pass, nullptr), TextOf(nullptr));
  }
  if (options_.changes != PrintOptions::Changes::None && !options_.isQuiet)
    Print("At Start", TextOf(nullptr));
}

void PassPrinter::BeforePass(const Pass &pass, const Symbol *function) {
  if (function && !selection_.Contains(*function))
    return;
  if (is_contained(options_.before, &pass))
    Print(Title("Before", pass, function), TextOf(function));
  if (options_.changes != PrintOptions::Changes::None)
    before_ = TextOf(function);
  numChangesBefore_ = log_.NumChanges();
}

void PassPrinter::AfterPass(const Pass &pass, const Symbol *function) {
  if (function && !selection_.Contains(*function))
    return;
  if (is_contained(options_.after, &pass))
    Print(Title("After", pass, function), TextOf(function));
  // Linking numbers the context variables anew, so the text alone may differ without a change.
  if (options_.changes != PrintOptions::Changes::None)
    PrintChange(Title("After", pass, function),
                log_.NumChanges() == numChangesBefore_ ? before_ : TextOf(function));
}

std::string PassPrinter::TextOf(const Symbol *function) const {
  if (function)
    return ToText(*function->definition);
  if (!selection_.IsNarrowed())
    return ToText(module_.root());
  std::string text;
  for (const Symbol *chosen : selection_.In(module_))
    text += ToText(*chosen->definition);
  return text;
}

void PassPrinter::PrintChange(const std::string &title, const std::string &after) {
  if (after == before_) {
    if (!options_.isQuiet)
      Print(title + " omitted because no change", "");
  } else if (options_.changes == PrintOptions::Changes::Diff) {
    Print(title, ::llvm::doSystemDiff(before_, after, "-%l\n", "+%l\n", " %l\n"));
  } else {
    Print(title, after);
  }
}

void PassPrinter::Print(const std::string &title, const std::string &text) {
  sink_(fmt::format("*** IR Dump {} ***\n{}", title, text));
}

} // namespace jlm::driver
