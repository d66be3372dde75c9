#include "transforms/calls/PromoteArguments.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/calls/Parameters.hpp"

#include <map>

namespace jlm::transforms {
namespace {

constexpr size_t MaxPieces = 3;
/// Further arguments would go through the stack.
constexpr size_t MaxParameters = 6;

/// The loads at one offset from a parameter.
struct Piece {
  std::vector<Node *> loads;
  /// One that every call runs before it has any effect; or null.
  const Node *certain = nullptr;

  const Type &type() const { return AccessedType(*loads.front()); }
};
using Pieces = std::map<int64_t, Piece>;

bool RunsFirst(const Node &load, const rvsdg::LambdaNode &lambda) {
  if (&load.region() != &lambda.body())
    return false;
  const Output *address = &load.operand(0);
  for (; address->node(); address = &address->node()->operand(0)) {
    if (Is<IOBarrierOperation>(address->node()) &&
        &address->node()->operand(1) != &EntryIOState(lambda))
      return false;
  }
  return true;
}

/// Empty unless the parameter is used for nothing else.
Pieces PiecesOf(const Output &parameter, const rvsdg::LambdaNode &lambda) {
  Pieces pieces;
  AddressWalk walk(AddressWalk::Merges::AreShown);
  walk.Add(parameter, 0);
  const bool isOnlyLoaded = walk.All([&](const Input &user, AddressWalk::Offset offset) {
    Node *load = user.node();
    if (!offset || !Is<LoadNonVolatileOperation>(load) || !IsUnchangedSinceEntry(*load))
      return false;
    Piece &piece = pieces[*offset];
    piece.loads.push_back(load);
    piece.certain = !piece.certain && RunsFirst(*load, lambda) ? load : piece.certain;
    const Type &type = AccessedType(*load);
    return &type == &piece.type() && pieces.size() <= MaxPieces &&
           (Is<IntegerType>(type) || Is<FloatType>(type) || Is<PointerType>(type));
  });
  return isOnlyLoaded ? pieces : Pieces();
}

bool MayCallersLoad(const Output &parameter, const Pieces &pieces, CallList calls) {
  return std::ranges::all_of(pieces, [&](const auto &entry) {
    const auto &[offset, piece] = entry;
    const auto isReadable = [&](const CallGraph::Call &call) {
      const Address address =
          Address(CallOperation::Arguments(*call.node)[parameter.index()].origin()).Plus(offset);
      return address.IsWithinAlloca(piece.type()) || address.IsWithinGlobal(piece.type());
    };
    return piece.certain ||
           Address(piece.loads.front()->operand(0)).IsWithinReadableParameter(piece.type()) ||
           std::ranges::all_of(calls, isReadable);
  });
}

Output &LoadBefore(Node &call, size_t position, int64_t offset, const Type &type,
                   size_t alignment) {
  Output *address = &GetElementPtrOperation::CreateOffset(
      CallOperation::Arguments(call)[position].origin(), offset);
  const bool isObservable = As<CallOperation>(&call)->site().effects.isObservable;
  if (Output *io = isObservable ? &call.operand(call.ninputs() - 2)
                                : AwaitedIOState(CallOperation::Callee(call)))
    address = &IOBarrierOperation::Create(*address, RouteTo(call.region(), *io));
  Input &state = MemoryStateInputs(call)[0];
  SimpleNode &load =
      LoadNonVolatileOperation::CreateNode(*address, {&state.origin()}, type.shared(), alignment);
  load.annotations.location = call.annotations.location;
  state.SetOrigin(load.output(1));
  return load.output(0);
}

NewParameter ParameterFor(size_t position, int64_t offset, const Piece &piece) {
  const auto use = [&piece](Output &parameter) {
    for (Node *load : piece.loads) {
      load->output(0).ReplaceWith(RouteTo(load->region(), parameter));
      BypassAndRemove(*load);
    }
  };
  const size_t alignment = piece.certain ? AlignmentOf(*piece.certain) : 1;
  return {piece.type().shared(), use, [=, type = &piece.type()](Node &call) -> Output & {
            return LoadBefore(call, position, offset, *type, alignment);
          }};
}

void Promote(PassContext &context, Symbol &function, CallList calls) {
  const rvsdg::LambdaNode &lambda = *function.lambda();
  const size_t count = As<FunctionType>(*function.valueType)->parameters().size();
  size_t numAfter = count;
  std::vector<Pieces> promoted(count);
  std::vector<bool> isDropped(count);
  std::vector<NewParameter> added;
  for (size_t i = 0; i < count; ++i) {
    const Output &parameter = lambda.body().argument(i);
    Pieces pieces = Is<PointerType>(parameter.type()) ? PiecesOf(parameter, lambda) : Pieces();
    if (pieces.empty() || numAfter + pieces.size() - 1 > std::max(count, MaxParameters) ||
        !MayCallersLoad(parameter, pieces, calls) || !context.changes.TryChange())
      continue;
    numAfter += pieces.size() - 1;
    promoted[i] = std::move(pieces);
    isDropped[i] = true;
    for (const auto &[offset, piece] : promoted[i])
      added.push_back(ParameterFor(i, offset, piece));
  }
  if (!added.empty())
    ChangeParameters(context.module, function, calls, isDropped, added);
}

} // namespace

void PromoteArguments(PassContext &context) {
  const CallGraph graph(context.module);
  const auto takesMemory = [](const CallGraph::Call &call) {
    return NumMemoryStateInputs(*call.node) > 0;
  };
  std::vector<Symbol *> candidates;
  std::ranges::copy_if(context.module.functions(), std::back_inserter(candidates),
                       [&](const Symbol *function) {
                         return MayChangeParameters(graph, *function) &&
                                std::ranges::all_of(graph.CallsTo(*function), takesMemory);
                       });
  // Callees come first, so a value goes all the way up.
  for (Symbol *function : candidates)
    Promote(context, *function, graph.CallsTo(*function));
  context.module.Link();
}

} // namespace jlm::transforms
