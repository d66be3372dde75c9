#include "tools/driver/inspect/Inspector.hpp"

#include "rvsdg/dump/HtmlDump.hpp"
#include "tools/driver/DumpOf.hpp"

namespace jlm::driver {

using rvsdg::DumpFormat;
using transforms::Pass;

const Pass Inspector::TreePrinter{"print-tree", "print the outline of the regions",
                                  Pass::Scope::Module, [](transforms::PassContext &) {}};

Inspector::Inspector(::llvm::Module &module, Optimizer &optimizer, InspectOptions options)
    : optimizer_(optimizer), options_(std::move(options)) {
  if (options_.format == DumpFormat::Html)
    page_.emplace(module, optimizer, options_.sources);
  if (!optimizer.HasGraph() &&
      (options_.format || options_.tracesRules || options_.print.PrintsAnything()))
    borrowedNames_.emplace(module);
}

void Inspector::Start() {
  const llvm::Module &graph = optimizer_.graph();
  borrowedNames_.reset();
  selection_ = Selection(graph, options_.functions);
  if (page_ || options_.tracesRules) {
    const Timeline steps = options_.stepsThroughRules ? Timeline::Rules : Timeline::Passes;
    optimizer_.AddListener(recorder_.emplace(graph, optimizer_.log(), selection_,
                                             page_ ? steps : Timeline::None,
                                             options_.tracesRules ? options_.sink : nullptr));
  }
  if (page_)
    page_->Start(*recorder_);
  if (options_.print.PrintsAnything()) {
    optimizer_.AddListener(
        printer_.emplace(graph, optimizer_.log(), selection_, options_.print, options_.sink));
    printer_->Start(optimizer_.pipeline());
  }
  if (std::ranges::count(optimizer_.pipeline(), &TreePrinter) > 0)
    optimizer_.AddListener(*this);
}

std::string Inspector::Dump() {
  if (page_)
    return ToHtml(page_->Finish(*recorder_, selection_));
  optimizer_.graph().Link();
  Annotator annotator(options_.print.facts, optimizer_.graph());
  return DumpOf(optimizer_.graph(), options_.format.value(), selection_, &annotator);
}

void Inspector::AfterPass(const Pass &pass, const llvm::Symbol * /*function*/) {
  if (&pass == &TreePrinter)
    options_.treeSink(DumpOf(optimizer_.graph(), DumpFormat::Tree, selection_));
}

} // namespace jlm::driver
