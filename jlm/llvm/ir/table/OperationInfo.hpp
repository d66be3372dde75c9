#pragma once

/// \file
/// The table of operations. One row says what passes may know of an operation, an intrinsic or a
/// function of the C library.

#include "jlm/llvm/ir/Effects.hpp"
#include "jlm/llvm/ir/Types.hpp"

#include <array>

namespace jlm::llvm {

enum class BinaryKind : uint8_t;
enum class CastKind : uint8_t;

/// The intrinsics and library functions that some pass asks for by name. The table has more.
enum class Builtin : uint8_t {
  // clang-format off
  None,
  SMin, SMax, UMin, UMax, Abs, SAddSat, UAddSat, SSubSat, USubSat,
  CountOnes, CountLeadingZeros, CountTrailingZeros, ByteSwap, FunnelShiftLeft, FunnelShiftRight,
  MinNum, MaxNum, FAbs, CopySign, Sqrt, Pow, Exp, Fma, FMulAdd, IsFloatClass,
  MemCopy, MemMove, MemSet, MaskedLoad, MaskedStore, MaskedGather, MaskedScatter, Prefetch,
  StackSave, StackRestore, VaStart, VaCopy, VaEnd, Assume, Expect, IsConstant,
  LibSqrt, LibPow, StrLen, StrCmp, MemCmp, Malloc, Calloc, Free, Realloc,
  SCmp, UCmp, BitReverse, SAddChecked, UAddChecked, SSubChecked, USubChecked, SMulChecked, UMulChecked,
  Floor, Ceil, Truncate, Round, RoundEven, RInt, NearbyInt, StrCopy
  // clang-format on
};

/// A set of the bits in `trait`.
using Traits = uint32_t;

/// What may hold of an operation.
namespace trait {
/// Its first two operands may be swapped.
constexpr Traits Commutative = 1U << 0U;
/// Its operands may be grouped in any way. A node on floats also needs `flag::Reassociate`, unless
/// the operation is idempotent.
constexpr Traits Associative = 1U << 1U;
/// Applied to a value and itself, it gives that value.
constexpr Traits Idempotent = 1U << 2U;
/// It is harmless on any operands, and so may run where the program would not have run it.
constexpr Traits Speculatable = 1U << 3U;
/// On vectors it works on each lane alone.
constexpr Traits LaneWise = 1U << 4U;
constexpr Traits Intrinsic = 1U << 5U;
/// A function of the C or the C++ library.
constexpr Traits Library = 1U << 6U;
/// It may do I/O, synchronize or fail to return, or must keep its place for another reason.
constexpr Traits Observable = 1U << 7U;
/// It gives a new object, or null.
constexpr Traits Allocates = 1U << 8U;
/// It is sure to end the life of the object that it gets.
constexpr Traits Deallocates = 1U << 9U;
/// What it reads goes nowhere but into what it writes.
constexpr Traits Copies = 1U << 10U;
/// Its last operand is a constant that asks for poison in some case. False is always correct.
constexpr Traits HasPoisonFlag = 1U << 11U;
/// Its result on a float that was extended fits the narrower format, as that of `floor` does.
constexpr Traits KeepsFormat = 1U << 12U;
/// It returns twice, as `setjmp` does, even where its declaration does not say so.
constexpr Traits ReturnsTwice = 1U << 13U;
} // namespace trait

/// The operand with which an associative operation gives its other one.
enum class NeutralElement : uint8_t { None, Zero, One, AllOnes, NegativeZero };

/// What an operation costs on any target, roughly. `analysis/cost/` has the numbers.
enum class CostClass : uint8_t {
  /// It makes no instruction, or becomes part of another.
  Free,
  Simple,
  /// One instruction whose result takes a few cycles.
  Slow,
  /// Several instructions on many targets.
  Sequence,
  Division,
  Call,
};

/// A set of the bits in `use`.
using PointerUses = uint8_t;

/// What an operation may do with a pointer that it gets.
namespace use {
constexpr PointerUses Reads = 1U << 0U;
constexpr PointerUses Writes = 1U << 1U;
constexpr PointerUses Frees = 1U << 2U;
/// Its result may point into the same object.
constexpr PointerUses Returns = 1U << 3U;
/// It may leave the pointer where other code finds it.
constexpr PointerUses Captures = 1U << 4U;
constexpr PointerUses Any = Reads | Writes | Frees | Returns | Captures;
} // namespace use

/// What an operation does with one operand. The operands of a call count from its first argument.
struct OperandUse {
  static constexpr uint8_t None = UINT8_MAX;

  uint8_t position = None;
  PointerUses uses = 0;
  /// The operand that bounds the bytes. Without one, it may touch any byte of the object.
  uint8_t sizePosition = None;
  /// It is sure to write all those bytes.
  bool writesAll = false;
};

/// The memory that an operation touches besides what its operands point to.
enum class OtherMemory : uint8_t {
  None,
  /// It may write `errno`.
  Errno,
  /// All that has escaped.
  Any,
};

/// A row of the table. Its defaults claim nothing.
struct OperationInfo {
  /// Such as "add", "llvm.smin" or "strlen".
  std::string_view name;
  Traits traits = 0;
  CostClass cost = CostClass::Simple;
  Builtin builtin = Builtin::None;
  /// The footprint. It may do anything with a pointer that is not listed.
  std::array<OperandUse, 3> operands = {};
  OtherMemory otherMemory = OtherMemory::Any;
  NeutralElement identity = NeutralElement::None;
  /// \cond internal
  /// The intrinsic that applies it to all lanes of a vector.
  std::string_view reduction = {};
  /// For an intrinsic, the types that follow its name: 'r' for that of the result, and a digit for
  /// an operand's. For a library function, its result and then its parameters: 'v' for none, 'i',
  /// 'f' and 'p' for any integer, float and pointer, and '.' for more arguments.
  std::string_view types = "r";
  /// \endcond

  /// Whether it has all of them.
  constexpr bool Has(Traits wanted) const { return (traits & wanted) == wanted; }
  /// What is listed for the operand, or else `use::Any`.
  OperandUse UseOf(size_t position) const;
  /// What a call may do, as far as this row tells.
  Effects effects() const;
};

/// The row for the node's operation, or for the intrinsic or library function that it calls. A
/// gamma, a call to any other function, and null have rows that claim nothing.
const OperationInfo &InfoOf(const Node *node);
/// The row for an arithmetic operation.
const OperationInfo &InfoOf(BinaryKind kind);
/// The row for a conversion.
const OperationInfo &InfoOf(CastKind kind);
/// The row for an intrinsic or a library function.
const OperationInfo &InfoOf(Builtin builtin);

/// The row for the intrinsic of that name, with or without the suffixes for its types; one that
/// the table lacks gets a row that claims nothing else. Or the row for the library function, if the
/// type is not given or fits. Null for any other name.
const OperationInfo *FindBuiltin(std::string_view name, const FunctionType *type = nullptr);

/// Whether the node calls that intrinsic or library function.
bool Calls(const Node *node, Builtin builtin);
/// Whether it calls any intrinsic, known to the table or not.
bool CallsIntrinsic(const Node *node);
/// Whether it is a call to anything else.
bool CallsFunction(const Node *node);

/// \cond internal
/// A name without "llvm." and the suffixes for types, such as "sadd.sat". Empty for a function that
/// is no intrinsic.
std::string_view IntrinsicStem(std::string_view name);
/// \endcond

} // namespace jlm::llvm
