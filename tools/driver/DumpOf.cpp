#include "tools/driver/DumpOf.hpp"

#include "tools/driver/JsonFields.hpp"
#include "tools/driver/text/WriteGraph.hpp"

#include <llvm/Demangle/Demangle.h>

namespace jlm::driver {

std::string DumpOf(const llvm::Module &graph, rvsdg::DumpFormat format, const Selection &selection,
                   rvsdg::Commentator *commentator) {
  if (format == rvsdg::DumpFormat::Text)
    return selection.IsNarrowed() ? text::WriteFunctions(graph, selection.In(graph), commentator)
                                  : text::WriteGraph(graph, commentator);
  JsonFields fields(graph, dynamic_cast<rvsdg::JsonExtension *>(commentator));
  rvsdg::DumpOptions options{
      .demangle = [](std::string_view name) { return ::llvm::demangle(name); },
      .placeOf = [&](const rvsdg::Annotations &node) { return graph.source().PlaceOf(node); },
      .commentator = commentator,
      .extension = &fields};
  if (selection.IsNarrowed()) {
    options.functions.emplace();
    for (const llvm::Symbol *function : selection.In(graph))
      options.functions->push_back(function->lambda());
  }
  return rvsdg::Dump(graph, format, options);
}

} // namespace jlm::driver
