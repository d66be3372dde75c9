#pragma once

/// \file
/// Operations that only arrange memory states, and produce no code.

#include "jlm/llvm/ir/operators/States.hpp"

namespace jlm::llvm {

/// The states of disjoint memory become one.
class MemoryStateMergeOperation final : public Declared<MemoryStateMergeOperation> {
public:
  explicit MemoryStateMergeOperation(size_t numOperands);

  static Output *Create(const Outputs &states);

  std::string debug_string() const override { return "merge"; }
};

/// Parallel readers of the same memory meet.
class MemoryStateJoinOperation final : public Declared<MemoryStateJoinOperation> {
public:
  explicit MemoryStateJoinOperation(size_t numOperands);

  static Output *Create(const Outputs &states);

  std::string debug_string() const override { return "join"; }
};

/// Names a part of memory; what the number means is up to the pass that splits.
using MemoryId = uint64_t;

/// One state becomes those of disjoint parts of its memory.
class MemoryStateSplitOperation final : public Declared<MemoryStateSplitOperation> {
public:
  /// `parts` names the memory of each result, or is empty if that is not known.
  explicit MemoryStateSplitOperation(size_t numResults, std::vector<MemoryId> parts = {});

  /// \cond internal
  /// With a name for each result, such as "@A, @B", which is only for people.
  static MemoryStateSplitOperation Named(std::vector<std::string> names);
  std::span<const std::string> StateNames() const override { return names_; }
  /// \endcond

  static Outputs Create(Output &state, size_t numResults);
  static Outputs Create(Output &state, const std::vector<MemoryId> &parts);

  const std::vector<MemoryId> &parts() const { return parts_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(parts_, names_); }

private:
  std::vector<MemoryId> parts_;
  std::vector<std::string> names_;
};

} // namespace jlm::llvm
