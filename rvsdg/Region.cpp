#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

void Region::Insert(Node &node) {
  Node *position = arena_.insertion_point();
  const bool isUsable = position && &position->region() == this && !position->IsRemoved();
  Link(node, isUsable ? position : nullptr);
  if (Observer *observer = arena_.observer())
    observer->OnPlace(node);
  if (Witness *witness = arena_.witness())
    witness->OnMake(node);
}

void Region::Move(Node &node, Node *position) {
  Region &source = node.region();
  source.Unlink(node);
  Link(node, position);
  if (arena_.observer() && &source != this)
    arena_.observer()->OnPlace(node);
}

void Region::Remove(Node &node) {
  if (Witness *witness = arena_.witness())
    witness->OnRemove(node);
  for (Input &input : node.inputs())
    input.Disconnect();
  NoteList &remaining = NotesBefore(&node);
  NoteList inner;
  MarkRemoved(node, inner);
  inner.ForEach([](Note &note) { note.isStale = true; });
  remaining.Take(inner);
  remaining.Take(node.notes);
  Unlink(node);
}

void Region::MarkRemoved(Node &node, NoteList &orphans) {
  node.isRemoved_ = true;
  node.region().arena().RecordRemoval();
  auto *structural = As<StructuralNode>(&node);
  if (!structural || node.kind() == NodeKind::Lambda)
    return;
  for (Region &subregion : structural->subregions()) {
    orphans.Take(subregion.notes);
    for (Node &inner : subregion.nodes()) {
      MarkRemoved(inner, orphans);
      orphans.Take(inner.notes);
    }
  }
}

void Region::Link(Node &node, Node *position) {
  ++numNodes_;
  SetKnownSorted(false);
  node.region_ = this;
  node.next_ = position;
  node.previous_ = std::exchange(position ? position->previous_ : last_, &node);
  (node.previous_ ? node.previous_->next_ : first_) = &node;
}

void Region::Unlink(Node &node) {
  --numNodes_;
  (node.previous_ ? node.previous_->next_ : first_) = node.next_;
  (node.next_ ? node.next_->previous_ : last_) = node.previous_;
}

NoteList &Region::NotesBefore(Node *position) {
  Node *previous = position ? position->previous() : last_;
  return previous ? previous->notes : notes;
}

Argument &Region::AddArgument(const Type &type) {
  return arguments_.Add(arena_, *this, type, arena_.NewOutputId());
}

void Region::RemoveArgumentsIf(const std::function<bool(Argument &)> &isChosen) {
  arguments_.RemoveIf(isChosen);
}

void Region::RemoveResultsIf(const std::function<bool(Input &)> &isChosen) {
  results_.RemoveIf([&](Input &result) {
    if (!isChosen(result))
      return false;
    result.Disconnect();
    return true;
  });
}

InsertBefore::InsertBefore(Node &node)
    : arena_(node.region().arena()), previous_(std::exchange(arena_.insertionPoint_, &node)) {}

} // namespace jlm::rvsdg
