#include "llvm-frontend/AttributeImporter.hpp"

#include "llvm-frontend/LlvmSource.hpp"

#include <bit>

namespace jlm::frontend {
namespace {

bool IsFragile(ir::Attribute attribute) {
  return attribute.hasAttribute(ir::Attribute::AllocSize) ||
         attribute.hasAttribute(ir::Attribute::Initializes) ||
         attribute.hasAttribute("modular-format") ||
         attribute.hasAttribute("vector-function-abi-variant");
}

} // namespace

const Attributes *AttributeImporter::Import(ir::AttributeList list) {
  if (const auto known = lists_.find(list); known != lists_.end())
    return known->second;
  Attributes attributes{Import(list.getFnAttrs()), Import(list.getRetAttrs())};
  // The sets of the function and of the result count too.
  for (unsigned i = 0; i + 2 < list.getNumAttrSets(); ++i)
    attributes.parameters.push_back(Import(list.getParamAttrs(i)));
  return lists_[list] = Intern(graph_, std::move(attributes));
}

const AttributeSet &AttributeImporter::Import(ir::AttributeSet set) {
  // A set is nothing but the pointer that a handle holds.
  const auto [entry, isNew] = sets_.try_emplace(std::bit_cast<Handle>(set));
  AttributeSet &imported = entry->second;
  if (!isNew)
    return imported;
  ir::SmallVector<ir::Attribute> others;
  ir::SmallVector<ir::Attribute> fragile;
  for (const ir::Attribute attribute : set) {
    if (!Understand(attribute, imported))
      (IsFragile(attribute) ? fragile : others).push_back(attribute);
  }
  imported.others = std::bit_cast<Handle>(ir::AttributeSet::get(context_, others));
  imported.fragileOthers = std::bit_cast<Handle>(ir::AttributeSet::get(context_, fragile));
  return imported;
}

bool AttributeImporter::Understand(ir::Attribute attribute, AttributeSet &set) const {
  if (attribute.isStringAttribute())
    return false;
  switch (attribute.getKindAsEnum()) {
  case ir::Attribute::Alignment: set.alignment = attribute.getValueAsInt(); return true;
  case ir::Attribute::Dereferenceable:
    set.dereferenceableBytes = attribute.getValueAsInt();
    return true;
  case ir::Attribute::NoFPClass: set.excludedClasses = attribute.getNoFPClass(); return true;
  case ir::Attribute::Captures: set.captures = attribute.getCaptureInfo(); return true;
  case ir::Attribute::Memory: set.memory = attribute.getMemoryEffects(); return true;
  case ir::Attribute::ByVal:
    set.byValue = source_.ImportType(attribute.getValueAsType()).shared();
    return true;
  case ir::Attribute::Range:
    if (const ir::ConstantRange &range = attribute.getRange();
        range.getBitWidth() <= 64 && !range.isEmptySet())
      set.range = range;
    return set.range.has_value();
  default: break;
  }
  const std::span<const std::string_view> names = AttributeNames();
  const auto name = std::ranges::find(
      names, std::string_view(ir::Attribute::getNameFromAttrKind(attribute.getKindAsEnum())));
  if (name != names.end())
    set.Set(static_cast<Attribute>(name - names.begin()));
  return name != names.end();
}

} // namespace jlm::frontend
