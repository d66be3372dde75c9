#include "tools/driver/inspect/AliasReport.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/driver/inspect/AccessPairs.hpp"

#include <fmt/core.h>

#include <map>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;

struct Counts {
  uint64_t no = 0;
  uint64_t may = 0;
  uint64_t must = 0;
};

Counts Count(const Symbol &function, std::map<std::string_view, uint64_t> &reasons) {
  Counts counts;
  std::vector<Access> loads;
  std::vector<Access> stores;
  for (const Access &access : AccessesIn(function.definition->body()))
    (access.isStore ? stores : loads).push_back(access);
  for (const Access &load : loads) {
    AliasQuery query(*load.node, load.location);
    for (const Access &store : stores) {
      if (HaveSameAddress(load, store)) {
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
