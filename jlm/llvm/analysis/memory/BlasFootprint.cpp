#include "jlm/llvm/analysis/memory/BlasFootprint.hpp"

#include "jlm/llvm/analysis/values/IntegerFacts.hpp"

namespace jlm::llvm {
namespace {

using namespace blas;

/// Two such numbers and the size of an element can be multiplied without overflow.
constexpr int64_t MaxExtent = int64_t{1} << 28U;

std::optional<int64_t> ModerateConstant(const BlasNode &node, Parameter parameter) {
  const auto value = node.ConstantOf(parameter);
  return value && *value > -MaxExtent && *value < MaxExtent ? value : std::nullopt;
}

Extent ExtentOf(const BlasNode &node, const Array &array) {
  Extent extent{.bounds = {Address(node[array.address]), std::nullopt},
                .startsAtAddress = true,
                .elementSize = node.operation().function().isDouble ? 8U : 4U,
                .shape = {node.ValueOf(array.count()), node.ValueOf(array.stride)}};
  const std::optional<Parameter> lengthParameter = array.length();
  if (lengthParameter)
    extent.shape.push_back(node.ValueOf(*lengthParameter));
  if (std::ranges::count(extent.shape, nullptr) > 0)
    extent.shape.clear();

  const auto count = ModerateConstant(node, array.count());
  const auto stride = ModerateConstant(node, array.stride);
  const auto length = lengthParameter ? ModerateConstant(node, *lengthParameter) : 1;
  if (!stride || !length || *length <= 0)
    return extent;
  const uint64_t lineSize = *length * extent.elementSize;
  const uint64_t pitch = std::abs(*stride) * extent.elementSize;
  if (pitch > lineSize) {
    extent.lineSize = lineSize;
    extent.pitch = pitch;
  }
  if (count && *count > 0)
    extent.bounds.size = ((*count - 1) * pitch) + lineSize;
  return extent;
}

/// For a product that does not read its target.
bool IsSureToWrite(const BlasNode &node) {
  // With an empty sum `gemm` still scales its result, but `gemv` does nothing.
  Output *terms = node.ValueOf(node.Arrays()[1].rows);
  return node.routine().kind == Routine::Kind::Gemm ||
         (terms && IntegerFacts::Of(*terms).SignedMin().isStrictlyPositive());
}

Footprint::Part PartFor(const BlasNode &node, const Array &array) {
  Input &pointer = node.InputOf(array.address);
  if (&pointer != node.Target())
    return {&pointer, node.ScalarIs(Parameter::Alpha, 0) ? PointerUses() : use::Reads,
            ExtentOf(node, array)};
  if (!node.ScalarIs(Parameter::Beta, 0))
    return {&pointer, use::Reads | use::Writes, ExtentOf(node, array)};
  return {&pointer, use::Writes, ExtentOf(node, array), IsSureToWrite(node)};
}

} // namespace

Footprint FootprintOf(const BlasNode &node) {
  // The error handler may do anything but get at the arguments.
  const bool mayFail = node.operation().MayFail();
  Footprint footprint{.readsOther = mayFail,
                      .writesOther = mayFail ? OtherMemory::Any : OtherMemory::None,
                      .isObservable = mayFail,
                      .readsMissTarget = node.routine().IsProduct()};
  const bool hasModes = node.operation().modes().has_value();
  for (const Array &array : hasModes ? node.Arrays() : std::vector<Array>()) {
    if (Footprint::Part part = PartFor(node, array); part.uses != 0)
      footprint.parts.push_back(std::move(part));
  }
  for (const Parameter parameter : node.operation().parameters()) {
    Input &input = node.InputOf(parameter);
    if (Is<PointerType>(input.type()) && (!hasModes || RoleOf(parameter) != Role::Array))
      footprint.parts.push_back({&input, UsesOf(input), {{Address(input.origin()), std::nullopt}}});
  }
  return footprint;
}

} // namespace jlm::llvm
