#include "tools/driver/session/Stable.hpp"

#include "rvsdg/TextDump.hpp"

namespace jlm::driver {

void CheckIsInGraph(const rvsdg::Node &node) {
  if (node.IsRemoved())
    throw StaleError("the node was removed");
}

void CheckIsInGraph(const rvsdg::Region &region) {
  if (region.owner()->IsRemoved())
    throw StaleError("the region was removed");
}

void CheckIsInGraph(const rvsdg::Input &input) {
  const rvsdg::Node *node = input.node();
  const rvsdg::Region &region = input.region();
  const size_t index = input.index();
  const bool isLive =
      node ? !node->IsRemoved() && index < node->ninputs() && &node->input(index) == &input
           : !region.owner()->IsRemoved() && index < region.nresults() &&
                 &region.result(index) == &input;
  if (!isLive)
    throw StaleError("the input was removed");
}

void CheckIsInGraph(const rvsdg::Output &output) {
  if (!output.IsLive())
    throw StaleError("the output was removed");
}

void RefuseRemoved(const llvm::Symbol &symbol) {
  throw StaleError((symbol.isRemoved ? "@" : "that body of @") + rvsdg::QuoteName(symbol.name) +
                   " was removed");
}

llvm::Symbol &StableSymbol::Get() const {
  session_->CheckIsAvailable();
  if (symbol_->isRemoved)
    RefuseRemoved(*symbol_);
  return *symbol_;
}

llvm::Symbol &StableSymbol::GetIn(const Session &session) const {
  llvm::Symbol &symbol = Get();
  if (session_.get() != &session)
    throw rvsdg::Error("@" + rvsdg::QuoteName(symbol.name) + " belongs to another program");
  return symbol;
}

Stable<rvsdg::Region> StableSymbol::Body() const {
  session_->CheckIsReadable();
  llvm::Symbol &function = Get();
  if (!function.lambda())
    throw rvsdg::Error("@" + rvsdg::QuoteName(function.name) + " has no body in the graph");
  return {session_, function, function.lambda()->body()};
}

} // namespace jlm::driver
