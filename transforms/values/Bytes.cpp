#include "transforms/values/Bytes.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::transforms {
namespace {

/// Eight bytes, each with a shift, a mask and an `or`, need no more nodes than this.
constexpr size_t MaxNodesVisited = 64;
/// Other loads may stand between those that are combined.
constexpr size_t MaxLoadsPassed = 24;

/// Byte `index` of `source`, counted from the least significant; zero if `source` is null.
struct Byte {
  Output *source = nullptr;
  size_t index = 0;
};
using Bytes = ::llvm::SmallVector<Byte, 8>;

size_t SizeOf(const Output &value) {
  const auto *type = As<IntegerType>(value.type());
  return type && type->bits() % 8 == 0 && type->bits() <= 64 ? type->bits() / 8 : 0;
}

std::optional<Bytes> WithConstant(Bytes bytes, BinaryKind kind, const APInt &constant) {
  const size_t size = bytes.size();
  for (size_t i = 0; kind == BinaryKind::And && i < size; ++i) {
    const uint64_t mask = constant.extractBitsAsZExtValue(8, i * 8);
    if (mask != 0 && mask != 0xff)
      return std::nullopt;
    bytes[i] = mask ? bytes[i] : Byte();
  }
  if (kind == BinaryKind::And)
    return bytes;
  if (constant.uge(size * 8) || constant.urem(8) != 0)
    return std::nullopt;
  const size_t count = constant.getZExtValue() / 8;
  if (kind == BinaryKind::Shl)
    bytes.insert(bytes.begin(), count, Byte());
  else
    bytes.erase(bytes.begin(), bytes.begin() + count);
  bytes.resize(size);
  return bytes;
}

std::optional<Bytes> Overlaid(Bytes bytes, const Bytes &others) {
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i].source && others[i].source)
      return std::nullopt;
    bytes[i] = bytes[i].source ? bytes[i] : others[i];
  }
  return bytes;
}

Bytes BytesOf(Output &value, size_t &budget) {
  const Node *node = budget > 0 ? value.node() : nullptr;
  budget -= budget > 0 ? 1 : 0;
  std::optional<Bytes> bytes;
  if (const auto *cast = As<CastOperation>(node);
      cast && (cast->kind() == CastKind::Trunc || cast->kind() == CastKind::ZExt) &&
      SizeOf(node->operand(0)) > 0) {
    bytes = BytesOf(node->operand(0), budget);
    bytes->resize(SizeOf(value));
  } else if (const auto *binary = As<BinaryOperation>(node)) {
    const BinaryKind kind = binary->kind();
    const APInt *constant = IntegerValueOf(BinaryOperation::Right(*node));
    if (constant &&
        (kind == BinaryKind::And || kind == BinaryKind::Shl || kind == BinaryKind::LShr)) {
      // What works on parts of bytes must not use up the budget.
      if (WithConstant(Bytes(SizeOf(value)), kind, *constant))
        bytes = WithConstant(BytesOf(BinaryOperation::Left(*node), budget), kind, *constant);
    } else if (kind == BinaryKind::Or || kind == BinaryKind::Add) {
      const Bytes left = BytesOf(BinaryOperation::Left(*node), budget);
      bytes = Overlaid(left, BytesOf(BinaryOperation::Right(*node), budget));
    }
  }
  if (bytes)
    return *bytes;
  Bytes own;
  for (size_t i = 0; i < SizeOf(value); ++i)
    own.push_back({&value, i});
  return own;
}

bool IsSwapOfOneValue(const Bytes &bytes) {
  return SizeOf(*bytes[0].source) == bytes.size() &&
         std::ranges::all_of(bytes, [&](const Byte &byte) {
           return byte.source == bytes[0].source &&
                  std::cmp_equal(byte.index, bytes.end() - &byte - 1);
         });
}

/// The load that comes after all the others, if nothing but loads stands between them.
Node *LastOfChain(const Bytes &bytes) {
  for (const Byte &candidate : bytes) {
    size_t numFound = 0;
    Node *load = candidate.source->node();
    for (size_t i = 0;
         i < MaxLoadsPassed && Is<LoadNonVolatileOperation>(load) && load->ninputs() == 2; ++i) {
      numFound += std::ranges::count(bytes, &load->output(0), &Byte::source);
      load = load->operand(1).node();
    }
    if (numFound == bytes.size())
      return candidate.source->node();
  }
  return nullptr;
}

Output *CombineLoads(PassContext &context, const Bytes &bytes, const Type &type) {
  const auto isLoadedByte = [](const Byte &b) {
    return Is<LoadNonVolatileOperation>(b.source->node()) && SizeOf(*b.source) == 1;
  };
  Node *last = std::ranges::all_of(bytes, isLoadedByte) ? LastOfChain(bytes) : nullptr;
  if (!last)
    return nullptr;
  Output &anchor = LoadOperation::AddressInput(*last).origin();
  const auto offsetOf = [&](const Byte &byte) {
    return Address(byte.source->node()->operand(0)).DistanceFrom(Address(anchor));
  };
  const auto lowest = offsetOf(bytes.front());
  const int64_t step = lowest < offsetOf(bytes.back()) ? 1 : -1;
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (!lowest || offsetOf(bytes[i]) != *lowest + (step * static_cast<int64_t>(i)))
      return nullptr;
  }
  if (!context.changes.TryChange())
    return nullptr;

  SimpleNode *wide = nullptr;
  {
    const rvsdg::InsertBefore position(*last);
    // Before the barrier, the offset joins that of the address.
    const Node *barrier = Is<IOBarrierOperation>(anchor.node()) ? anchor.node() : nullptr;
    Output *start = &GetElementPtrOperation::CreateOffset(
        barrier ? IOBarrierOperation::ValueInput(*barrier).origin() : anchor,
        *lowest + std::min<int64_t>(0, step * (std::ssize(bytes) - 1)));
    if (barrier)
      start =
          &IOBarrierOperation::Create(*start, IOBarrierOperation::IOStateInput(*barrier).origin());
    wide = &LoadNonVolatileOperation::CreateNode(*start, {&last->operand(1)}, type.shared(), 1);
    last->input(1).SetOrigin(wide->output(1));
  }
  const bool isInOrder = (step > 0) != context.module.layout().IsBigEndian();
  return isInOrder ? &wide->output(0) : &CreateIntrinsic(Builtin::ByteSwap, {&wide->output(0)});
}

} // namespace

Output *CombineBytes(PassContext &context, Output &value) {
  size_t budget = MaxNodesVisited;
  Bytes bytes = BytesOf(value, budget);
  while (!bytes.empty() && !bytes.back().source)
    bytes.pop_back();
  if (bytes.size() < 2 || !std::has_single_bit(bytes.size()) ||
      !std::ranges::all_of(bytes, &Byte::source))
    return nullptr;
  Output *combined = nullptr;
  if (!IsSwapOfOneValue(bytes))
    combined = CombineLoads(context, bytes, *IntegerType::Create(bytes.size() * 8));
  else if (context.changes.TryChange())
    combined = &CreateIntrinsic(Builtin::ByteSwap, {bytes[0].source});
  return combined ? &CastOperation::Create(CastKind::ZExt, *combined, value.type()) : nullptr;
}

} // namespace jlm::transforms
