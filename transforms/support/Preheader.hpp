#pragma once

#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The place directly before a theta. While this lives, new nodes in the theta's region go there.
class Preheader {
public:
  explicit Preheader(rvsdg::ThetaNode &theta);

  /// A value of the loop as it is here; null unless it is the same in every iteration. A constant
  /// may be from inside, and a value from further out stays there: `RouteTo` brings either here.
  Output *Outside(Output &value) const;
  /// Whether a value of the body is a short, harmless computation on the loop values.
  bool KnowsAtStart(Output &value, size_t depth = 0) const;
  /// Computes here what such a value is in the first iteration.
  Output &AtStart(Output &value) const;

  bool HasMemoryState() const { return !memoryEntries_.empty(); }
  /// The loop value of the memory state, if there is only one.
  std::optional<rvsdg::LoopValue> OnlyMemoryState() const;
  /// That value's output, unless another memory state is used after the loop too; or null.
  Output *OnlyMemoryStateAfter() const;
  /// The I/O state that enters the loop, or null.
  Output *io_state() const { return ioEntry_ ? &ioEntry_->origin() : nullptr; }
  /// Adds a load that comes before all that the loop does to memory.
  SimpleNode &AddLoad(Output &address, const Type &type, size_t alignment);
  /// Adds a load of the body as it is in the first iteration, and gives its value.
  Output &AddFirstLoad(const Node &load);

private:
  rvsdg::ThetaNode &theta_;
  rvsdg::InsertBefore position_;
  std::vector<Input *> memoryEntries_;
  Input *ioEntry_ = nullptr;
};

} // namespace jlm::transforms
