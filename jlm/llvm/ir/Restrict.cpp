#include "jlm/llvm/ir/Restrict.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm {
namespace {

bool Excludes(const Activations::Entry &one, const Activations::Entry &other) {
  return one.basedOn != 0 && (one.basedOn & ~other.apartFrom) == 0;
}

/// Whether the node runs in only one such activation for each run of the region.
bool StaysIn(uint32_t activation, const Node &node, const Region *within) {
  for (const Node *owner = node.region().owner(); !Is<rvsdg::LambdaNode>(owner);
       owner = owner->region().owner()) {
    if (const auto *loop = As<rvsdg::ThetaNode>(owner);
        loop && !Activations::Find(*loop, activation))
      return within && Encloses(loop->body(), *within);
  }
  return true;
}

} // namespace

const Activations::Entry *Activations::Find(const Node &node, uint32_t activation) {
  const auto *own = MetadataOf<Activations>(node.annotations);
  if (!own)
    return nullptr;
  const auto found = std::ranges::find(own->entries, activation, &Entry::activation);
  return found == own->entries.end() ? nullptr : &*found;
}

void Activations::Add(Node &node, Entry entry) {
  const auto *old = MetadataOf<Activations>(node.annotations);
  Activations all = old ? *old : Activations();
  all.entries.push_back(entry);
  SetMetadata(node.annotations, ModuleOf(node.region()), std::move(all));
}

bool AreApartByRestrict(const Node &one, const Node &other, const Region *within) {
  const auto *ours = MetadataOf<Activations>(one.annotations);
  return ours && std::ranges::any_of(ours->entries, [&](const Activations::Entry &own) {
           const Activations::Entry *theirs = Activations::Find(other, own.activation);
           return theirs && (Excludes(own, *theirs) || Excludes(*theirs, own)) &&
                  StaysIn(own.activation, one, within) && StaysIn(own.activation, other, within);
         });
}

void ActivationRenamer::Restate(const rvsdg::Annotations &original, rvsdg::Annotations &copy) {
  const auto *old = MetadataOf<Activations>(original);
  if (!old)
    return;
  Activations fresh = *old;
  for (Activations::Entry &entry : fresh.entries) {
    if (loop_ && Activations::Find(*loop_, entry.activation))
      continue;
    const auto [known, isNew] = renamed_.try_emplace(entry.activation);
    entry.activation = isNew ? known->second = Activations::New(target_) : known->second;
  }
  SetMetadata(copy, ModuleOf(target_), std::move(fresh));
}

} // namespace jlm::llvm
