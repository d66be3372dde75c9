// How `ModuleExporter` lowers attributes.

#include "llvm-backend/ModuleExporter.hpp"

#include <bit>

namespace jlm::backend {

ir::AttributeList ModuleExporter::AttributesOf(const Attributes *attributes) {
  if (!attributes)
    return {};
  if (const auto known = attributes_.find(attributes); known != attributes_.end())
    return known->second;
  ir::SmallVector<ir::AttributeSet> parameters;
  for (const AttributeSet &parameter : attributes->parameters)
    parameters.push_back(MakeSet(parameter));
  return attributes_[attributes] = ir::AttributeList::get(context(), MakeSet(attributes->function),
                                                          MakeSet(attributes->result), parameters);
}

ir::AttributeSet ModuleExporter::MakeSet(const AttributeSet &set) {
  // A set of LLVM's is nothing but the pointer that a handle holds.
  ir::AttrBuilder builder(context(), std::bit_cast<ir::AttributeSet>(set.others));
  for (const ir::Attribute attribute : std::bit_cast<ir::AttributeSet>(set.fragileOthers))
    builder.addAttribute(attribute);
  for (const auto &[index, name] : ir::enumerate(AttributeNames())) {
    if (set.Has(static_cast<Attribute>(index)))
      builder.addAttribute(ir::Attribute::getAttrKindFromName(name));
  }
  builder.addAlignmentAttr(ir::MaybeAlign(set.alignment));
  builder.addDereferenceableAttr(set.dereferenceableBytes);
  builder.addNoFPClassAttr(set.excludedClasses);
  if (set.range)
    builder.addRangeAttr(*set.range);
  if (set.captures != ir::CaptureInfo::all())
    builder.addCapturesAttr(set.captures);
  if (set.memory != ir::MemoryEffects::unknown())
    builder.addMemoryAttr(set.memory);
  if (set.byValue)
    builder.addByValAttr(TypeOf(*set.byValue));
  return ir::AttributeSet::get(context(), builder);
}

} // namespace jlm::backend
