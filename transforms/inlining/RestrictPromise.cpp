#include "transforms/inlining/RestrictPromise.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

constexpr size_t MaxParameters = 32;
/// A node keeps the promises of the innermost functions, where its hot loops are.
constexpr size_t MaxActivations = 4;

} // namespace

RestrictPromise::RestrictPromise(const Symbol &callee, const Region &target) {
  for (Output &parameter : callee.definition->body().arguments()) {
    if (parameters_.size() < MaxParameters && Is<PointerType>(parameter.type()) &&
        IsOwnObject(parameter))
      parameters_.push_back(&parameter);
  }
  if (!parameters_.empty())
    activation_ = Activations::New(target);
}

void RestrictPromise::State(const Node &original, Node &copy) const {
  if (parameters_.empty() || !IsPlainLoadOrStore(&original))
    return;
  const Location location = LocationOf(original);
  const auto objects = UnderlyingObjects(location.address.object());
  Activations::Entry entry{activation_};
  for (const auto &[i, parameter] : ::llvm::enumerate(parameters_)) {
    if (::llvm::is_contained(objects, parameter))
      entry.basedOn |= 1U << i;
    else if (!AliasQuery(Location{Address(*parameter), std::nullopt}).MayOverlap(location))
      entry.apartFrom |= 1U << i;
  }
  if (std::cmp_not_equal(std::popcount(entry.basedOn), objects.size()))
    entry.basedOn = 0;
  if (entry.basedOn || entry.apartFrom)
    Add(copy, entry);
}

void RestrictPromise::StateOfLoops(const Region &copy) const {
  if (parameters_.empty())
    return;
  ForEachNode(copy, [&](Node &node) {
    if (Is<rvsdg::ThetaNode>(&node))
      Add(node, {activation_});
  });
}

void RestrictPromise::Add(Node &copy, Activations::Entry entry) {
  const auto *old = MetadataOf<Activations>(copy.annotations);
  if (!old || old->entries.size() < MaxActivations)
    Activations::Add(copy, entry);
}

} // namespace jlm::transforms
