#pragma once

#include "transforms/reorder/Arrangement.hpp"
#include "transforms/reorder/RowMemory.hpp"

namespace jlm::transforms {

/// Makes the code of statements, and keeps their temporaries and panels.
class StatementEmitter {
public:
  StatementEmitter(const Arrangement &arrangement, rvsdg::StructuredBuilder &builder,
                   Counters &counters, RowMemory &memory);

  /// Calls `fill` with room for what is used only in a loop that runs on several threads; or,
  /// without a loop, for all the rest.
  void WithStorage(const Step *parallelLoop, ::llvm::function_ref<void()> fill);

  /// For a step that is no loop.
  void Emit(const Step &step, const Copy &copy);
  /// What that touches, in the order in which it does.
  void AddSlots(const Step &step, const Copy &copy, std::vector<Slot> &slots);
  /// Computes one of the nest's results.
  Output &Evaluate(Output &value);

private:
  class Evaluator;

  /// One of the values that jamming makes of a temporary.
  using Key = std::pair<TemporaryId, Copy>;

  void AddStorage(TemporaryId temporary, Buffers &buffers);
  /// An array with an element for each point of the tiles.
  Output &AddBuffer(const Type &element, std::span<const Step *const> tiles, Buffers &buffers);

  Output &Read(TemporaryId temporary, StatementId user, const Copy &copy);
  void Write(TemporaryId temporary, StatementId user, const Copy &copy, Output &value);
  Key KeyOf(TemporaryId temporary, const Copy &copy) const;
  /// Nothing if the temporary is a variable.
  std::optional<Slot> SlotOfTemporary(TemporaryId temporary, StatementId user,
                                      const Copy &copy) const;
  /// In its panel, if it has one.
  Slot SlotOf(const NestAccess &access, StatementId user, const Copy &copy) const;
  Slot SlotInSource(const NestAccess &access, StatementId user, const Copy &copy) const;

  const Arrangement &arrangement_;
  const Frame &frame_;
  const Statements &statements_;
  rvsdg::StructuredBuilder &builder_;
  Counters &counters_;
  RowMemory &memory_;
  std::map<Key, rvsdg::StructuredBuilder::Variable> variables_;
  std::map<Key, Output *> buffers_;
  ::llvm::DenseMap<std::pair<StatementId, const NestAccess *>, Output *> panels_;
};

} // namespace jlm::transforms
