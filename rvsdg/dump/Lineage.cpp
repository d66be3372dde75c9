#include "rvsdg/dump/Lineage.hpp"

#include "rvsdg/rewrite/Rewriter.hpp"

#include <unordered_set>

namespace jlm::rvsdg {
namespace {

/// The output that tells what became of the node: its value, if it has one. Null for a gamma or a
/// theta with several.
const Output *ValueOf(const Node &node) {
  const Output *value = nullptr;
  for (const Output &output : node.outputs()) {
    if (output.type().IsState())
      continue;
    if (node.kind() == NodeKind::Simple)
      return &output;
    if (std::exchange(value, &output))
      return nullptr;
  }
  return value;
}

/// As a merge does. It may be removed, and so have no operands left to ask.
bool OnlyArrangesStates(const Node &node) {
  const auto *simple = As<SimpleNode>(&node);
  return simple && std::ranges::all_of(std::views::iota(size_t{0}, node.ninputs()), [&](size_t i) {
           return simple->operation().argument(i)->IsState();
         });
}

} // namespace

void Lineage::Note(const Change &change) {
  const Origin origin{std::string(change.cause), ++numChanges_};
  for (const Node *node : change.made)
    origins_[node->id()] = origin;
  for (const Change::Replacement &replacement : change.replaced)
    NoteReplacement(replacement, origin);
  for (const Change::Described &removed : change.removed)
    NoteRemoval(removed, change.cause);
  for (const Change::Described &dead : change.swept)
    NoteRemoval(dead, Rewriter::DeadNode);
  FindRemadeNodes(change);
}

void Lineage::NoteReplacement(const Change::Replacement &replacement, const Origin &origin) {
  const auto &[old, value, isBypass] = replacement;
  // The new value is in use, so whatever once replaced it is out of date. So no cycle forms.
  handovers_.erase(value);
  // A value that has users again was only wrapped.
  if (isBypass || (old->node() && !old->node()->IsRemoved() && old->HasUsers()))
    return;
  handovers_[old] = {value, origin};
  if (Node *made = value->node();
      old->node() && IsMadeIn(origin.change, made) && made->annotations.tag == 0)
    made->annotations.tag = old->node()->annotations.tag;
}

void Lineage::NoteRemoval(const Change::Described &removed, std::string_view cause) {
  const Id id = removed.node->id();
  removals_[id] = removed.isInner ? Removal{std::string(cause)} : RemovalOf(*removed.node, cause);
  const std::string blame = cause == Rewriter::DeadNode ? unusedAfter_[id] : std::string(cause);
  for (const Node *operand : removed.producers) {
    if (!operand->HasUsers())
      unusedAfter_[operand->id()] = blame;
  }
}

Lineage::Removal Lineage::RemovalOf(const Node &node, std::string_view cause) const {
  // A pass may take a node's users away, and leave the rest to `dead-node`.
  const bool mayBeLeftOver = cause == Rewriter::DeadNode && node.kind() == NodeKind::Simple;
  const auto handoverOf = [&](const Output *output) -> const Handover * {
    const auto found = handovers_.find(output);
    return found != handovers_.end() &&
                   (mayBeLeftOver || found->second.origin.change == numChanges_)
               ? &found->second
               : nullptr;
  };
  if (const Handover *handover = handoverOf(ValueOf(node)))
    return {handover->origin.cause, HeirIn(*handover, node), handover->replacement};
  for (const Output &output : node.outputs()) {
    const Handover *handover = handoverOf(&output);
    const Node *heir = handover ? HeirIn(*handover, node) : nullptr;
    if (heir && (heir->classId == node.classId ||
                 (node.kind() == NodeKind::Simple && !OnlyArrangesStates(*heir))))
      return {handover->origin.cause, heir, handover->replacement};
  }
  return {std::string(cause)};
}

const Node *Lineage::HeirIn(const Handover &handover, const Node &node) const {
  const Node *made = handover.replacement->node();
  // The last node of an inlined body has a tag of its own.
  return IsMadeIn(handover.origin.change, made) && made->id() > node.id() &&
                 made->annotations.tag == node.annotations.tag &&
                 !ConstantOperationOf(*handover.replacement)
             ? made
             : nullptr;
}

/// A node may be made again elsewhere, so that its users get only a merge or a port from it.
void Lineage::FindRemadeNodes(const Change &change) {
  std::unordered_set<const Node *> heirs;
  for (const Change::Described &removed : change.removed)
    heirs.insert(removals_.at(removed.node->id()).heir);
  std::unordered_map<uint32_t, std::vector<const Node *>> madeByTag;
  for (const Node *made : change.made) {
    if (!made->IsRemoved() && made->ninputs() > 0 && made->noutputs() > 0 && !heirs.contains(made))
      madeByTag[made->annotations.tag].push_back(made);
  }
  for (const Change::Described &removed : change.removed) {
    const Node &node = *removed.node;
    Removal &removal = removals_.at(node.id());
    // What a rule makes has the tag of its subject, even if that is none.
    if (removal.heir || removed.isInner ||
        (node.annotations.tag == 0 && &node != change.subject.node))
      continue;
    const std::vector<const Node *> &candidates = madeByTag[node.annotations.tag];
    const auto remade = std::ranges::find(candidates, node.classId, &Node::classId);
    if (remade != candidates.end() && (*remade)->id() > node.id())
      removal = {removal.cause, *remade, &(*remade)->output(0)};
  }
}

bool Lineage::IsMadeIn(size_t change, const Node *node) const {
  const auto origin = node ? origins_.find(node->id()) : origins_.end();
  return origin != origins_.end() && origin->second.change == change;
}

std::string_view Lineage::MakerOf(Id node) const {
  const auto origin = origins_.find(node);
  return origin == origins_.end() ? std::string_view() : origin->second.cause;
}

Lineage::Fate Lineage::FateOf(Id node) const {
  Fate fate;
  // An heir is newer than its node, so this ends.
  for (auto next = removals_.find(node); next != removals_.end();) {
    const auto &[id, removal] = *next;
    fate.causes.push_back(removal.cause);
    fate.heir = removal.heir;
    fate.replacement = removal.replacement;
    if (removal.cause == Rewriter::DeadNode && unusedAfter_.contains(id))
      fate.unusedAfter = unusedAfter_.at(id);
    next = removal.heir ? removals_.find(removal.heir->id()) : removals_.end();
  }
  // An heir that stays keeps its place, even if some other value has its users by now.
  while (!fate.heir && handovers_.contains(fate.replacement))
    fate.replacement = handovers_.at(fate.replacement).replacement;
  return fate;
}

} // namespace jlm::rvsdg
