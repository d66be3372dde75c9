#pragma once

// What alias analysis says of two loads or stores of one function.

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "rvsdg/dump/Insights.hpp"

namespace jlm::driver {

struct Access {
  const rvsdg::Node *node;
  llvm::Location location;
  bool isStore;
};

/// Volatile and atomic ones count too.
std::vector<Access> AccessesIn(const rvsdg::Region &body);

bool HaveSameAddress(const Access &one, const Access &other);

/// One of the reasons in docs/memory.md, or nothing. The query is that of `one`. Like LLVM, it
/// compares the two within one iteration of the loops around both.
std::string_view WhyApart(llvm::AliasQuery &query, const Access &one, const Access &other);

/// The answers for all pairs, or in a huge function for those that are near each other.
rvsdg::AliasTable AliasTableOf(const rvsdg::Region &body);

} // namespace jlm::driver
