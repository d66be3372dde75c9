#pragma once

#include "jlm/llvm/ir/MemoryMarks.hpp"

#include <set>
#include <unordered_map>

namespace jlm::driver {

struct Fact;

/// Names the objects in memory that the pointers, accesses and states of one function stand for.
class ObjectFacts {
public:
  explicit ObjectFacts(const rvsdg::Region &body);

  void Add(std::vector<Fact> &facts, rvsdg::Output &value) const;
  static void Add(std::vector<Fact> &facts, const rvsdg::Node &node);

private:
  using Names = std::set<std::string>;

  void Visit(const rvsdg::Region &region);
  void NameStatesOf(const rvsdg::Node &node);
  void NameState(const rvsdg::Output &state, const rvsdg::Outputs &sources);
  Names TargetsOf(rvsdg::Output &pointer) const;

  /// By `Address::object`: what the points-to analysis has said of an access through it.
  std::unordered_map<const rvsdg::Output *, const llvm::MemorySet *> marks_;
  std::unordered_map<const rvsdg::Output *, const Names *> states_;
  std::set<Names> distinctNames_;
};

} // namespace jlm::driver
