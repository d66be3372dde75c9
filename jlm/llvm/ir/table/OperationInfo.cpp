// From a name to a row, and what follows from a row.

#include "jlm/llvm/ir/table/OperationInfo.hpp"

#include "jlm/llvm/ir/table/Rows.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace jlm::llvm {
namespace {

constexpr std::string_view IntrinsicPrefix = "llvm.";
constexpr OperationInfo AnyIntrinsic{"llvm", trait::Intrinsic | trait::Observable};

struct Index {
  Index() {
    for (const auto rows : {table::IntrinsicRows(), table::LibraryRows()}) {
      for (const OperationInfo &row : rows) {
        byName[row.name] = &row;
        byBuiltin[static_cast<size_t>(row.builtin)] = &row;
      }
    }
    byBuiltin[static_cast<size_t>(Builtin::None)] = &InfoOf(nullptr);
  }

  ::llvm::StringMap<const OperationInfo *> byName;
  std::array<const OperationInfo *, UINT8_MAX + 1> byBuiltin{};
};

const Index &TheIndex() {
  static const Index index;
  return index;
}

/// Such as "i32", "p0", "v4f64" or "bf16".
bool NamesType(::llvm::StringRef word) {
  const ::llvm::StringRef letters = word.take_until(::llvm::isDigit);
  return letters.size() < word.size() &&
         ::llvm::is_contained({"i", "f", "p", "v", "a", "bf", "nxv", "ppcf"}, letters);
}

char LetterOf(const Type *type) {
  if (!type)
    return 'v';
  if (const auto *pointer = As<PointerType>(*type))
    return pointer->address_space() == 0 ? 'p' : '?';
  return Is<IntegerType>(*type) ? 'i' : Is<FloatType>(*type) ? 'f' : '?';
}

std::string SpellingOf(const FunctionType &type) {
  std::string letters(1, LetterOf(type.result().get()));
  for (const TypePtr &parameter : type.parameters())
    letters += LetterOf(parameter.get());
  return type.IsVariadic() ? letters + '.' : letters;
}

const OperationInfo *FindLibraryFunction(std::string_view name) {
  if (const OperationInfo *row = TheIndex().byName.lookup(name))
    return row;
  const OperationInfo *stem = name.ends_with('f') || name.ends_with('l')
                                  ? TheIndex().byName.lookup(name.substr(0, name.size() - 1))
                                  : nullptr;
  return stem && stem->types.starts_with("ff") ? stem : nullptr;
}

} // namespace

OperandUse OperationInfo::UseOf(size_t position) const {
  const auto *listed = std::ranges::find(operands, position, &OperandUse::position);
  return position < OperandUse::None && listed != operands.end() ? *listed
                                                                 : OperandUse{.uses = use::Any};
}

Effects OperationInfo::effects() const {
  PointerUses uses = 0;
  for (const OperandUse &operand : operands)
    uses |= operand.uses;
  const bool isOpen = otherMemory == OtherMemory::Any;
  return {.readsMemory = isOpen || (uses & use::Reads),
          .writesMemory = otherMemory != OtherMemory::None || (uses & (use::Writes | use::Frees)),
          .mayUnwind = isOpen && (!Has(trait::Intrinsic) || this == &AnyIntrinsic),
          .isObservable = Has(trait::Observable),
          .staysWithinArguments = otherMemory == OtherMemory::None,
          .isPinned = Has(trait::ReturnsTwice)};
}

const OperationInfo &InfoOf(Builtin builtin) {
  return *TheIndex().byBuiltin[static_cast<size_t>(builtin)];
}

const OperationInfo *FindBuiltin(std::string_view name, const FunctionType *type) {
  if (const std::string_view stem = IntrinsicStem(name); !stem.empty()) {
    const OperationInfo *row =
        TheIndex().byName.lookup(name.substr(0, IntrinsicPrefix.size() + stem.size()));
    return row ? row : &AnyIntrinsic;
  }
  const OperationInfo *row = FindLibraryFunction(name);
  return row && (!type || row->types == SpellingOf(*type)) ? row : nullptr;
}

std::string_view IntrinsicStem(std::string_view name) {
  ::llvm::StringRef stem = name;
  if (!stem.consume_front(IntrinsicPrefix))
    return {};
  while (NamesType(stem.rsplit('.').second))
    stem = stem.rsplit('.').first;
  return {stem.data(), stem.size()};
}

} // namespace jlm::llvm
