#include "transforms/memory/AllocaUses.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/UsersPastBarriers.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"

#include <bit>
#include <set>

namespace jlm::transforms {
namespace {

using Access = AllocaUses::Access;

/// More values than this would only be spilled again.
constexpr size_t MaxSlices = 64;
/// A block write turns into a load and a store for each slice.
constexpr size_t MaxSlicesPerBlockWrite = 16;
constexpr uint64_t MaxFillerSize = 8;

/// As in `std::min(std::max(a, b), c)`. Each level copies the accesses once more.
constexpr size_t MaxSelects = 3;

/// Adds the loads and stores through some selects, if there are no other uses.
bool CollectAccesses(const Output &address, std::vector<Node *> &accesses, size_t numSelects = 1) {
  return AllUsersPastBarriers(address, [&](const Input &user) {
    if (Is<SelectOperation>(user.node()))
      return numSelects < MaxSelects &&
             CollectAccesses(user.node()->output(0), accesses, numSelects + 1);
    accesses.push_back(user.node());
    return user.index() == 0 && IsPlainLoadOrStore(user.node());
  });
}

/// Whether a value of the type is nothing but its bytes, and a cast gets at them.
bool IsBytes(const Type &type, const DataLayout &layout) {
  const auto *floating = As<FloatType>(type);
  return Is<IntegerType>(type) ? layout.BitSize(type).value_or(1) % 8 == 0
                               : floating && floating->bits() <= 64;
}

/// Whether a slice of type `held` can give and take values of another type of the same size.
bool IsConvertible(const Type &held, const Type &accessed, const DataLayout &layout) {
  const auto isPlain = [&](const Type &type) {
    if (const auto *pointer = As<PointerType>(type))
      return pointer->address_space() == 0;
    return IsBytes(Is<VectorType>(type) ? ElementType(type, 0) : type, layout);
  };
  return &held == &accessed || (isPlain(held) && isPlain(accessed));
}

bool CanBeAssembled(const Access &access, std::span<const Slice> parts, const DataLayout &layout) {
  if (!access.type)
    return parts.size() <= MaxSlicesPerBlockWrite &&
           std::ranges::all_of(parts, [&](const Slice &part) {
             return IsConvertible(*part.type, *IntegerType::Create(part.size * 8), layout);
           });
  if (parts.size() == 1)
    return IsConvertible(*parts[0].type, *access.type, layout);
  const auto *vector = As<VectorType>(*access.type);
  const Type &piece = vector ? vector->element() : *access.type;
  return IsBytes(piece, layout) && std::ranges::all_of(parts, [&](const Slice &part) {
           return IsConvertible(*part.type, piece, layout) &&
                  (!vector || part.size == layout.StoreSize(piece));
         });
}

/// What is known of the bytes from an offset on: where slices must end, and the best type for each.
class Cuts {
public:
  explicit Cuts(bool quietsNaNs) : quietsNaNs_(quietsNaNs) {}

  void Add(uint64_t offset, uint64_t size, const Type *type) {
    cuts_.insert({offset, offset + size});
    if (!type)
      return;
    // A pointer must stay one to be seen through, and an integer is what copies use for anything.
    const Type *&best = types_[{offset, size}];
    if (!best || Is<PointerType>(*type) || (Is<IntegerType>(*best) && !Is<IntegerType>(*type)))
      best = type;
  }

  /// Whether a value of the type may come out of a register with other bits than it went in with.
  bool MayChangeBits(const Type &type) const {
    const auto *floating = As<FloatType>(Is<VectorType>(type) ? ElementType(type, 0) : type);
    // Many targets keep the short formats in a `float`.
    return floating && (quietsNaNs_ || floating->bits() < 32);
  }

  bool SplitsRange(uint64_t offset, uint64_t size) const {
    const auto next = cuts_.upper_bound(offset);
    return next != cuts_.end() && *next < offset + size;
  }
  const std::set<uint64_t> &cuts() const { return cuts_; }
  const Type *TypeAt(uint64_t offset, uint64_t size) const {
    const auto found = types_.find({offset, size});
    return found == types_.end() ? nullptr : found->second;
  }

private:
  bool quietsNaNs_;
  std::set<uint64_t> cuts_;
  std::map<std::pair<uint64_t, uint64_t>, const Type *> types_;
};

bool AnyCovers(const std::vector<Access> &accesses, uint64_t offset, uint64_t size,
               bool onlyTyped) {
  return std::ranges::any_of(accesses, [&](const Access &access) {
    return (access.type || !onlyTyped) && access.offset < offset + size &&
           offset < access.offset + access.size;
  });
}

bool VisitLeaves(const Type &type, uint64_t offset, std::vector<uint32_t> &path,
                 const DataLayout &layout, const auto &visit) {
  const auto *structure = As<StructType>(type);
  const auto *array = As<ArrayType>(type);
  if (!layout.StoreSize(type))
    return false;
  if (!structure && !array)
    return visit(path, offset, type);
  const uint64_t count = structure ? structure->fields().size() : array->length();
  for (uint64_t i = 0; i < count && layout.StoreSize(type) > 0; ++i) {
    const Type &element = ElementType(type, i);
    const uint64_t start =
        structure ? layout.FieldOffsets(*structure)[i] : i * layout.Stride(element).value();
    path.push_back(i);
    if (!VisitLeaves(element, offset + start, path, layout, visit))
      return false;
    path.pop_back();
  }
  return true;
}

} // namespace

bool ForEachLeaf(
    const Type &type, const DataLayout &layout,
    const std::function<bool(const std::vector<uint32_t> &, uint64_t, const Type &)> &visit) {
  std::vector<uint32_t> path;
  return VisitLeaves(type, 0, path, layout, visit);
}

std::optional<AllocaUses> AllocaUses::Of(const Node &alloca) {
  const DataLayout &layout = LayoutOf(alloca.region());
  const auto total = AllocaOperation::Size(alloca);
  if (!total || As<AllocaOperation>(&alloca)->object().role != StackObject::Role::Plain)
    return std::nullopt;

  AllocaUses uses;
  AddressWalk walk(AddressWalk::Merges::AreShown);
  walk.Add(AllocaOperation::Address(alloca), 0);
  const bool areUnderstood = walk.All([&](const Input &user, AddressWalk::Offset offset) {
    Node *node = user.node();
    const auto addAccess = [&](std::optional<uint64_t> size, const Type *type) {
      uses.accesses.push_back({node, static_cast<uint64_t>(*offset), size.value_or(0), type});
      return size > 0 && offset >= 0 && size <= total &&
             std::cmp_less_equal(*offset, *total - *size);
    };
    if (!offset)
      return false;
    if (const auto write = BlockWrite::Of(node))
      return addAccess(write->size, nullptr);
    if (Is<SelectOperation>(node))
      return CollectAccesses(node->output(0), uses.selectedAccesses);
    if (user.index() != 0)
      return false;
    if (IsPlainLoadOrStore(node))
      return addAccess(layout.StoreSize(AccessedType(*node)), &AccessedType(*node));
    uses.markers.push_back(node);
    return Is<LifetimeOperation>(node);
  });
  return areUnderstood ? std::optional(std::move(uses)) : std::nullopt;
}

std::optional<std::vector<Slice>> SlicesOf(const Node &alloca, const AllocaUses &uses) {
  const DataLayout &layout = LayoutOf(alloca.region());
  const Symbol *function = FunctionAround(alloca.region());
  Cuts cuts(function && function->traits.quietsNaNs);
  for (const Access &access : uses.accesses)
    cuts.Add(access.offset, access.size, access.type);
  if (cuts.cuts().size() > 2 * MaxSlices)
    return std::nullopt;
  // Bytes that are only copied get the types that they were declared with.
  size_t numLeaves = 0;
  if (std::ranges::any_of(uses.accesses, [](const Access &access) { return !access.type; }))
    ForEachLeaf(*As<AllocaOperation>(&alloca)->object().type, layout,
                [&](auto &, uint64_t offset, const Type &leaf) {
                  const uint64_t size = layout.StoreSize(leaf).value();
                  if (size > 1 && !cuts.SplitsRange(offset, size) &&
                      !AnyCovers(uses.accesses, offset, size, true))
                    cuts.Add(offset, size, &leaf);
                  return ++numLeaves < MaxSlices;
                });

  std::vector<Slice> slices;
  uint64_t offset = 0;
  for (const uint64_t end : cuts.cuts()) {
    if (!AnyCovers(uses.accesses, offset, end - offset, false))
      offset = end;
    while (offset < end && slices.size() <= MaxSlices) {
      const Type *type = cuts.TypeAt(offset, end - offset);
      const uint64_t size =
          type ? end - offset : std::min(std::bit_floor(end - offset), MaxFillerSize);
      const auto usesOtherwise = [&](const Access &access) {
        return access.type != type && access.offset < end && offset < access.offset + access.size;
      };
      if (type && cuts.MayChangeBits(*type) && std::ranges::any_of(uses.accesses, usesOtherwise))
        type = nullptr;
      slices.push_back({offset, size, type ? type : IntegerType::Create(size * 8).get()});
      offset += size;
    }
  }
  const auto fits = [&](const Access &access) {
    return CanBeAssembled(access, SlicesIn(slices, access), layout);
  };
  if (slices.size() > MaxSlices || !std::ranges::all_of(uses.accesses, fits))
    return std::nullopt;
  return slices;
}

std::span<const Slice> SlicesIn(const std::vector<Slice> &slices, const Access &access) {
  return {std::ranges::lower_bound(slices, access.offset, {}, &Slice::offset),
          std::ranges::lower_bound(slices, access.offset + access.size, {}, &Slice::offset)};
}

} // namespace jlm::transforms
