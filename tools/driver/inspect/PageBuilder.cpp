#include "tools/driver/inspect/PageBuilder.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/Tag.hpp"
#include "llvm-backend/Annotations.hpp"
#include "llvm-frontend/Annotations.hpp"
#include "rvsdg/Traversal.hpp"
#include "tools/driver/DumpOf.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

namespace jlm::driver {
namespace {

using ::llvm::Instruction;
using rvsdg::Page;

void TagWithIds(rvsdg::DefinitionNode &function) {
  function.annotations.tag = 0;
  ForEachNode(function.body(), [](rvsdg::Node &node) { node.annotations.tag = node.id() + 1; });
}

/// Takes the tags off the instructions.
::llvm::DenseMap<const Instruction *, uint32_t> TakeTags(::llvm::Module &module) {
  ::llvm::DenseMap<const Instruction *, uint32_t> tags;
  const unsigned kind = module.getMDKindID(llvm::TagName);
  for (::llvm::Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      if (const ::llvm::MDNode *attachment = instruction.getMetadata(kind))
        tags[&instruction] = frontend::TagIn(*attachment);
      instruction.setMetadata(kind, nullptr);
    }
  }
  return tags;
}

/// What the source calls a local, or else the IR.
std::string VariableIn(const ::llvm::Value &alloca) {
  const auto declarations = ::llvm::findDVRDeclares(const_cast<::llvm::Value *>(&alloca));
  return (declarations.empty() ? alloca.getName() : declarations[0]->getVariable()->getName())
      .str();
}

std::map<std::string, std::string> Summaries(const transforms::Registry &registry) {
  std::map<std::string, std::string> summaries;
  for (const transforms::Pass *pass : registry.passes())
    summaries.emplace(pass->name, pass->summary);
  for (const auto &[rule, summary] : registry.RuleSummaries())
    summaries.emplace(rule, summary);
  return summaries;
}

} // namespace

PageBuilder::PageBuilder(::llvm::Module &module, Optimizer &optimizer, SourceOptions sources)
    : module_(module), optimizer_(optimizer), sources_(std::move(sources)) {
  std::vector<std::pair<const Instruction *, uint32_t>> lines;
  input_.emplace(module,
                 [&](const Instruction &i, uint32_t line) { lines.emplace_back(&i, line); });
  for (const auto &[instruction, line] : lines) {
    backend::SetTag(const_cast<Instruction &>(*instruction), line);
    if (const ::llvm::DILocation *place = instruction->getDebugLoc(); place && place->getFile())
      sources_.Add(*place->getFile());
  }
  optimizer.OnPromotion(std::bind_front(&PageBuilder::NotePromotion, this));
}

void PageBuilder::NotePromotion(const Instruction &access, const rvsdg::Output &value) {
  const llvm::Source &source = llvm::ModuleOf(value.region()).source();
  const ::llvm::MDNode *tag = access.getMetadata(llvm::TagName);
  promoted_[access.getFunction()->getName().str()].push_back(
      {::llvm::isa<::llvm::StoreInst>(access), VariableIn(*getLoadStorePointerOperand(&access)),
       tag ? frontend::TagIn(*tag) : 0, source.PlaceOf({.location = access.getDebugLoc().get()}),
       value.number()});
}

void PageBuilder::Start(const Recorder &recorder) {
  optimizer_.AddListener(remarks_.emplace(optimizer_.graph(), recorder));
  optimizer_.AddListener(surveyor_.emplace(optimizer_.graph(), recorder));
}

Page PageBuilder::Finish(Recorder &recorder, const Selection &selection) {
  Page page{::llvm::sys::path::filename(module_.getSourceFileName()).str(),
            {},
            {},
            Summaries(optimizer_.registry()),
            remarks_->Finish()};
  for (auto &[index, record] : recorder.records()) {
    const llvm::Symbol &symbol = *record.function;
    rvsdg::Insights insights = surveyor_->Take(record);
    page.functions.push_back({.name = symbol.name,
                              .demangled = ::llvm::demangle(symbol.name),
                              .history = std::move(*record.history),
                              .removedBy = record.removedBy,
                              .promoted = std::move(promoted_[symbol.name]),
                              .insights = std::move(insights)});
    AddSourceAndInput(page.functions.back());
    if (symbol.definition)
      TagWithIds(*symbol.definition);
  }
  sources_.ReportLeftOut();
  optimizer_.Export();
  AddOutputs(page);
  const rvsdg::DumpOptions options = DumpOptionsFor(optimizer_.graph());
  if (!selection.IsNarrowed()) {
    optimizer_.graph().Link();
    page.module.emplace(optimizer_.graph().root(), "result", nullptr, options.symbolOf);
  }
  page.AddNames(options);
  return page;
}

/// The input is the function's own, and then that of the functions that were inlined into it.
void PageBuilder::AddSourceAndInput(Page::Function &function) {
  std::set<std::string_view> places;
  std::map<uint32_t, const rvsdg::Excerpt *> inlined;
  const rvsdg::Excerpt *own = input_->FunctionNamed(function.name);
  for (const rvsdg::History::Step &step : function.history.steps()) {
    for (const rvsdg::Snapshot::Node &node : step.changed.nodes) {
      places.insert(node.place);
      if (const rvsdg::Excerpt *origin = input_->FunctionAt(node.tag); origin && origin != own)
        inlined.emplace(origin->firstLine, origin);
    }
  }
  for (const Page::PromotedAccess &access : function.promoted)
    places.insert(access.place);
  function.source = sources_.Around(places);
  if (own)
    function.input.push_back(*own);
  for (const auto &[line, callee] : inlined)
    function.input.push_back(*callee);
}

void PageBuilder::AddOutputs(Page &page) {
  const auto tags = TakeTags(module_);
  std::map<std::string_view, decltype(Page::Function::outputNodes)> nodesByFunction;
  const Listing output(module_, [&](const Instruction &instruction, uint32_t line) {
    if (const uint32_t tag = tags.lookup(&instruction))
      nodesByFunction[instruction.getFunction()->getName()].emplace_back(line, tag - 1);
  });
  for (Page::Function &function : page.functions) {
    if (const rvsdg::Excerpt *text = output.FunctionNamed(function.name))
      function.output.push_back(*text);
    function.outputNodes = nodesByFunction[function.name];
  }
}

} // namespace jlm::driver
