#pragma once

/// \file
/// The attributes of functions, calls, parameters and results, as data that passes read and state.
/// They mean what they do in LLVM.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"

#include <llvm/ADT/FloatingPointMode.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/ModRef.h>

namespace jlm::llvm {

/// The attributes that have no value.
enum class Attribute : uint8_t {
  // clang-format off
  NoAlias, NonNull, NoUndef, ReadNone, ReadOnly, WriteOnly, Writable, SignExtended,
  Returned, Nest, SwiftError, SwiftSelf, SwiftAsync, AllocAlign, AllocatedPointer,
  NoFree, NoSync, NoRecurse, NoCallback, WillReturn, Speculatable, ReturnsTwice
  // clang-format on
};

/// \cond internal
/// LLVM's spellings, by `Attribute`.
std::span<const std::string_view> AttributeNames();
/// \endcond

/// Those of one parameter, of the result, or of the function as a whole. The defaults claim
/// nothing.
struct AttributeSet {
  bool Has(Attribute attribute) const { return (present & BitOf(attribute)) != 0; }
  void Set(Attribute attribute, bool isPresent = true) {
    present = isPresent ? present | BitOf(attribute) : present & ~BitOf(attribute);
  }

  /// 0 if none is stated.
  uint64_t alignment = 0;
  uint64_t dereferenceableBytes = 0;
  /// For an integer of at most 64 bits. It is neither full nor empty.
  std::optional<::llvm::ConstantRange> range = std::nullopt;
  /// `nofpclass`.
  ::llvm::FPClassTest excludedClasses = ::llvm::fcNone;
  ::llvm::CaptureInfo captures = ::llvm::CaptureInfo::all();
  ::llvm::MemoryEffects memory = ::llvm::MemoryEffects::unknown();
  /// `byval`: the type of the object that a call copies for its callee.
  TypePtr byValue = nullptr;

  /// \cond internal
  uint32_t present = 0;
  /// Those that only LLVM understands.
  Handle others = nullptr;
  /// The same for those that name parameters by their positions, or say what the body writes.
  Handle fragileOthers = nullptr;

  auto Key() const {
    const auto bounds = range ? std::tuple(range->getBitWidth(), range->getLower().getZExtValue(),
                                           range->getUpper().getZExtValue())
                              : std::tuple(0U, uint64_t{0}, uint64_t{0});
    return std::tuple(present, alignment, dereferenceableBytes, bounds, excludedClasses,
                      captures.toIntValue(), memory.toIntValue(), byValue.get(), others,
                      fragileOthers);
  }
  bool operator==(const AttributeSet &other) const { return Key() == other.Key(); }
  friend size_t hash_value(const AttributeSet &set) { return rvsdg::HashOf(set.Key()); }
  /// \endcond

private:
  static uint32_t BitOf(Attribute attribute) { return 1U << static_cast<uint32_t>(attribute); }
};

/// All attributes of a function or a call. To state one, change a copy, and put what `Intern` gives
/// into the `Symbol` or the `CallSite`.
struct Attributes {
  AttributeSet function = {};
  AttributeSet result = {};
  /// It may be shorter than the signature.
  std::vector<AttributeSet> parameters = {};

  static const Attributes &Of(const Symbol &function);
  static const Attributes &Of(const CallSite &site);

  const AttributeSet &Parameter(size_t index) const;
  AttributeSet &ChangeParameter(size_t index);

  /// Without those that limit what the function does.
  Attributes WithoutEffects() const;
  /// For a body in which constants stand for parameters, so that what was the memory of an argument
  /// may be that of a global.
  Attributes WithFoldedParameters() const;
  /// For a signature that has lost some parameters.
  Attributes WithoutParameters(const std::vector<bool> &isDropped) const;

  /// \cond internal
  auto Key() const { return std::tie(function, result, parameters); }
  /// \endcond
};

/// The module's one instance of the attributes; null if they are empty.
const Attributes *Intern(Module &module, Attributes attributes);

/// What a call says of an argument or of its result, and what its callee's declaration says. Both
/// hold. For a parameter, or a value that has neither, the rest is empty.
struct ValueAttributes {
  /// For an operand of a call.
  static ValueAttributes Of(const Input &argument);
  /// For a parameter of a function, the result of a call, or any other value.
  static ValueAttributes Of(const Output &value);

  bool Has(Attribute attribute) const { return own.Has(attribute) || callee.Has(attribute); }
  /// At least 1.
  uint64_t Alignment() const { return std::max({own.alignment, callee.alignment, uint64_t{1}}); }
  uint64_t DereferenceableBytes() const {
    return std::max(own.dereferenceableBytes, callee.dereferenceableBytes);
  }
  ::llvm::CaptureInfo Captures() const { return own.captures & callee.captures; }
  bool IsByValue() const { return own.byValue || callee.byValue; }

  const AttributeSet &own;
  const AttributeSet &callee;
};

/// \cond internal
/// A parameter that is a pointer to the callee's own copy of an object.
struct ByValueParameter {
  size_t index;
  TypePtr type;
  size_t alignment;
  uint32_t addressSpace;
};
std::vector<ByValueParameter> ByValueParametersOf(const Module &module, const Symbol &function);
bool HasByValueParameter(const Symbol &function);

/// Whether it is `main`, and nothing calls it but the start of the program.
bool IsEnteredOnce(const Symbol &function);

/// Whether the attributes tie a parameter to a register or to the result.
bool HasSpecialParameter(const Symbol &function);

/// How to call the function with the parameters of one that has its signature.
CallSite SiteForwardingTo(Module &module, const Symbol &function);
/// \endcond

} // namespace jlm::llvm
