#include "tools/driver/DumpOf.hpp"

#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "tools/driver/Demangle.hpp"
#include "tools/driver/JsonFields.hpp"
#include "tools/driver/text/WriteGraph.hpp"

#include <llvm/Demangle/Demangle.h>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;

rvsdg::NamedSymbol SymbolNamedBy(const Node &node) {
  if (const auto *address = As<SymbolOperation>(&node))
    return {address->symbol().name};
  const Symbol *callee = CallMadeBy(node.operation())
                             ? SymbolOf(TraceThroughBarriers(CallOperation::Callee(node)))
                             : nullptr;
  return callee ? rvsdg::NamedSymbol{callee->name, true} : rvsdg::NamedSymbol();
}

} // namespace

rvsdg::DumpOptions DumpOptionsFor(const Module &graph) {
  return {.demangle = [](std::string_view name) { return ::llvm::demangle(name); },
          .placeOf = [&](const rvsdg::Annotations &node) { return graph.source().PlaceOf(node); },
          .symbolOf = SymbolNamedBy,
          .shorten = ShortName};
}

std::string DumpOf(const llvm::Module &graph, rvsdg::DumpFormat format, const Selection &selection,
                   rvsdg::Commentator *commentator) {
  if (format == rvsdg::DumpFormat::Text)
    return selection.IsNarrowed() ? text::WriteFunctions(graph, selection.In(graph), commentator)
                                  : text::WriteGraph(graph, commentator);
  JsonFields fields(graph, dynamic_cast<rvsdg::JsonExtension *>(commentator));
  rvsdg::DumpOptions options = DumpOptionsFor(graph);
  options.commentator = commentator;
  options.extension = &fields;
  if (selection.IsNarrowed()) {
    options.functions.emplace();
    for (const llvm::Symbol *function : selection.In(graph))
      options.functions->push_back(function->lambda());
  }
  return rvsdg::Dump(graph, format, options);
}

} // namespace jlm::driver
