#include "transforms/memory/Temporaries.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/UsersPastBarriers.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

/// Markers cost the code generator time, which a smaller object does not repay.
constexpr uint64_t MinMarkedBytes = 128;

bool CopiesFrom(const Input &user) {
  const auto block = BlockWrite::Of(user.node());
  return block ? &block->source == &user
               : Is<CallOperation>(user.node()) && ValueAttributes::Of(user).IsByValue();
}

bool MayReadOriginal(const BlockWrite &copy, const Input &read) {
  const Location original{Address(copy.source.origin()), copy.size};
  const auto second = BlockWrite::Of(read.node());
  return &copy.source.type() == &read.type() &&
         ValueAttributes::Of(copy.source).Alignment() >= ValueAttributes::Of(read).Alignment() &&
         !(second &&
           Location{Address(second->target.origin()), second->size}.MayOverlap(original)) &&
         IsUnchangedBetween(*copy.target.node(), *read.node(), original);
}

/// Whether the writer runs anew before each run of the reader.
bool AlwaysPrecedes(const Node &writer, const Node &reader) {
  const Node *around = &reader;
  while (&around->region() != &writer.region() && Is<rvsdg::GammaNode>(around->region().owner()))
    around = around->region().owner();
  const std::vector<Node *> order = TopDown(writer.region());
  return std::find(std::ranges::find(order, &writer), order.end(), around) != order.end();
}

void MarkLife(Output &address, Node &writer, Node &reader) {
  using enum LifetimeOperation::Event;
  const rvsdg::InsertBefore position(writer);
  Input &before = MemoryStateInputs(writer)[0];
  before.SetOrigin(
      LifetimeOperation::Create(Start, RouteTo(writer.region(), address), before.origin()));
  Output &after = reader.output(reader.noutputs() - 1);
  Output &end = LifetimeOperation::Create(End, RouteTo(reader.region(), address), after);
  reader.region().Move(*end.node(), reader.next());
  SpliceIn(after, end);
}

} // namespace

void ShortenTemporary(PassContext &context, const Node &alloca) {
  Output &address = AllocaOperation::Address(alloca);
  const Input *written = nullptr;
  Input *read = nullptr;
  const bool isTemporary = AllUsersPastBarriers(address, [&](Input &user) {
    if (CopiesFrom(user))
      return !std::exchange(read, &user);
    return Is<LifetimeOperation>(user.node()) ||
           (IsWriteTarget(user) && !std::exchange(written, &user));
  });
  const auto copy = isTemporary && written && read ? BlockWrite::Of(written->node()) : std::nullopt;
  if (!copy || copy->size != AllocaOperation::Size(alloca))
    return;
  Node &writer = *written->node();
  Node &reader = *read->node();
  if (MayReadOriginal(*copy, *read)) {
    if (!context.changes.TryChange())
      return;
    read->SetOrigin(RouteTo(reader.region(), copy->source.origin()));
    // What it said of the memory that it touches was said of the temporary.
    reader.annotations.metadata = nullptr;
    BypassAndRemove(writer);
  } else if (copy->size >= MinMarkedBytes && !HasLifetimeStart(alloca) &&
             !As<CallOperation>(&reader)->site().effects.isPinned &&
             AlwaysPrecedes(writer, reader) && context.changes.TryChange()) {
    MarkLife(address, writer, reader);
  }
}

} // namespace jlm::transforms
