#include "tools/driver/inspect/AliasReport.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/IndexedOffset.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/core.h>

#include <map>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;

struct Access {
  const Node *node;
  Location location;
};

struct Counts {
  uint64_t no = 0;
  uint64_t may = 0;
  uint64_t must = 0;
};

/// Volatile and atomic ones count too.
std::pair<std::vector<Access>, std::vector<Access>> LoadsAndStoresOf(const Symbol &function) {
  std::vector<Access> loads;
  std::vector<Access> stores;
  ForEachNode(function.definition->body(), [&](const Node &node) {
    const auto *atomic = As<AtomicOperation>(&node);
    const auto isAtomic = [&](AtomicOperation::Kind kind) {
      return atomic && atomic->details().kind == kind;
    };
    if (As<LoadOperation>(&node) || isAtomic(AtomicOperation::Kind::Load))
      loads.push_back({&node, Location::Of(node.operand(0), node.output(0).type())});
    else if (As<StoreOperation>(&node) || isAtomic(AtomicOperation::Kind::Store))
      stores.push_back({&node, Location::Of(node.operand(0), node.operand(1).type())});
  });
  return {std::move(loads), std::move(stores)};
}

bool AreEqual(const Address &one, const Address &other) {
  return IsSameValue(one.object(), other.object()) &&
         IndexedOffset::Between(one, other).offsets() == Offsets();
}

/// Like LLVM, it compares the two within one iteration of the loops around both.
std::string_view WhyApart(AliasQuery &query, const Access &load, const Access &store) {
  if (!IsPlainLoadOrStore(load.node) || !IsPlainLoadOrStore(store.node))
    return query.WhyApartFrom(store.location);
  const Region *common = &load.node->region();
  while (!Encloses(*common, store.node->region()))
    common = &common->owner()->region();
  return query.Within(*common).WhyNotWrittenBy(*store.node);
}

Counts Count(const Symbol &function, std::map<std::string_view, uint64_t> &reasons) {
  Counts counts;
  const auto [loads, stores] = LoadsAndStoresOf(function);
  for (const Access &load : loads) {
    AliasQuery query(*load.node, load.location);
    for (const Access &store : stores) {
      if (AreEqual(load.location.address, store.location.address)) {
        ++counts.must;
      } else if (const std::string_view reason = WhyApart(query, load, store); reason.empty()) {
        ++counts.may;
      } else {
        ++counts.no;
        ++reasons[reason];
      }
    }
  }
  return counts;
}

} // namespace

std::string AliasReport(const Module &module, const AliasReportOptions &options) {
  Counts all;
  std::map<std::string_view, uint64_t> reasons;
  std::string details;
  for (const Symbol &symbol : module.symbols()) {
    if (symbol.isRemoved || !symbol.lambda())
      continue;
    const auto [no, may, must] = Count(symbol, reasons);
    all = {all.no + no, all.may + may, all.must + must};
    if (options.byFunction)
      details += fmt::format("@{}: {} no, {} may, {} must\n", rvsdg::QuoteName(symbol.name), no,
                             may, must);
  }
  for (const auto &[reason, count] : options.byAnalysis ? reasons : decltype(reasons)())
    details += fmt::format("{}: {} no\n", reason, count);
  return fmt::format("{} no-alias\n{} may-alias\n{} must-alias\n{}", all.no, all.may, all.must,
                     details);
}

} // namespace jlm::driver
