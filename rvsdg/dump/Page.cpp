#include "rvsdg/dump/Page.hpp"

namespace jlm::rvsdg {

std::set<std::string> Page::Function::Callees() const {
  std::set<std::string> callees;
  for (const History::Step &step : history.steps()) {
    for (const Snapshot::Node &node : step.changed.nodes) {
      if (node.symbol.isCalled)
        callees.insert(node.symbol.name);
    }
  }
  return callees;
}

void Page::AddNames(const DumpOptions &options) {
  std::set<std::string_view> symbols;
  for (const Function &function : functions) {
    symbols.insert(function.name);
    for (const History::Step &step : function.history.steps()) {
      for (const Snapshot::Node &node : step.changed.nodes)
        symbols.insert(node.symbol.name);
    }
  }
  if (module) {
    for (const Snapshot::Value &value : module->latest().values)
      symbols.insert(value.name);
  }
  for (const std::string_view symbol : symbols) {
    const std::string full = options.demangle ? options.demangle(symbol) : std::string(symbol);
    if (full != symbol)
      names[std::string(symbol)] = {options.shorten ? options.shorten(symbol) : full, full};
  }
}

} // namespace jlm::rvsdg
