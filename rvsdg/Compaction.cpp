#include "rvsdg/Compaction.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Graph.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

#include <cstring>

namespace jlm::rvsdg {

/// A copying collector. It makes the new nodes first, and then their edges and notes. Meanwhile an
/// old node's `previous_` leads to the new one.
class Compactor {
public:
  explicit Compactor(Region &body)
      : body_(body), arena_(body.arena()), oldBody_(arena_, body.owner()),
        oldStorage_(std::exchange(arena_.storage_, {})) {
    oldBody_.arguments_ = std::exchange(body.arguments_, {});
    oldBody_.results_ = std::exchange(body.results_, {});
    oldBody_.notes = std::exchange(body.notes, {});
    oldBody_.first_ = std::exchange(body.first_, nullptr);
    oldBody_.SetKnownSorted(body.IsKnownSorted());
    body.last_ = nullptr;
    body.numNodes_ = 0;
  }

  void MoveBack() {
    CopyRegion(oldBody_, body_);
    PairEntries(*body_.owner());
    Connect(oldBody_, body_);
    for (const auto &[output, name] : std::exchange(arena_.names_, {})) {
      if (WasLive(*output))
        arena_.SetName(Moved(*output), name);
    }
    arena_.numDeadNodes_ = 0;
  }

  static void ForgetReplacements(Arena &arena) {
    arena.replacements_ = decltype(arena.replacements_)();
  }

private:
  /// The bytes of a node or a port say all of it, and none has a destructor.
  template <class T>
  T &Clone(const T &old, size_t extraBytes = 0) {
    T *copy = arena_.Allocate<T>(1, extraBytes);
    std::memcpy(static_cast<void *>(copy), static_cast<const void *>(&old), sizeof(T) + extraBytes);
    return *copy;
  }

  static void Adopt(Output &output, void *owner) {
    output.owner_ = owner;
    output.firstUser_ = nullptr;
  }

  static void Adopt(Input &input, void *owner) {
    input.owner_ = owner;
    input.origin_ = nullptr;
  }

  template <class P>
  void CopyPorts(PortList<P> &list, void *owner) {
    const std::span old(list.ports_, list.size_);
    list.ports_ = arena_.Allocate<P *>(list.capacity_ = list.size_);
    for (size_t i = 0; i < old.size(); ++i)
      Adopt(*(list.ports_[i] = &Clone(*old[i])), owner);
  }

  /// The entries still lead to the old arguments.
  static void PairEntries(const StructuralNode &node) {
    for (Entry *entry : std::span(node.inputs_.ports_, node.ninputs())) {
      if (const Argument *old = entry->argument()) {
        entry->argument_ = &node.subregions()[old->region().index()].argument(old->index());
        entry->argument_->entry_ = entry;
      }
    }
  }

  void CopyRegion(const Region &old, Region &region) {
    CopyPorts(region.arguments_ = old.arguments_, &region);
    for (Node &node : old.nodes()) {
      node.previous_ = &CopyNode(node);
      region.Link(*node.previous_, nullptr);
    }
    CopyPorts(region.results_ = old.results_, &region);
    region.SetKnownSorted(old.IsKnownSorted());
  }

  Node &CopyNode(const Node &old) {
    if (const auto *gamma = As<GammaNode>(&old))
      return CopyStructure(*gamma, Clone(*gamma));
    if (const auto *theta = As<ThetaNode>(&old))
      return CopyStructure(*theta, Clone(*theta));
    if (!Is<SimpleNode>(&old))
      throw Error("expected a body without definitions");
    Node &node = Clone(*As<SimpleNode>(&old),
                       (old.ninputs() * sizeof(Input)) + (old.noutputs() * sizeof(Output)));
    for (Output &output : node.outputs())
      Adopt(output, &node);
    for (Input &input : node.inputs())
      Adopt(input, &node);
    return node;
  }

  Node &CopyStructure(const StructuralNode &old, StructuralNode &node) {
    CopyPorts(node.inputs_, static_cast<Node *>(&node));
    CopyPorts(node.outputs_, static_cast<Node *>(&node));
    node.subregions_ = arena_.Allocate<Region>(node.numSubregions_);
    for (const Region &inner : old.subregions())
      CopyRegion(inner, *new (node.subregions_ + inner.index()) Region(arena_, &node));
    PairEntries(node);
    return node;
  }

  void Connect(const Region &old, Region &region) {
    const auto connect = [&](const Output &from, Output &to) {
      Input **link = &to.firstUser_;
      for (const Input &oldUser : from.users()) {
        const Node *owner = oldUser.node();
        Input &user =
            owner ? owner->previous_->input(oldUser.index()) : region.result(oldUser.index());
        user.origin_ = &to;
        user.linkToThis_ = link;
        *std::exchange(link, &user.nextUser_) = &user;
      }
      *link = nullptr;
    };
    for (const Output &argument : old.arguments())
      connect(argument, region.argument(argument.index()));
    region.notes = CopyNotes(old.notes);
    for (const Node &oldNode : old.nodes()) {
      Node &node = *oldNode.previous_;
      for (const Output &output : oldNode.outputs())
        connect(output, node.output(output.index()));
      node.notes = CopyNotes(oldNode.notes);
      if (const auto *structural = As<StructuralNode>(&oldNode)) {
        for (const Region &inner : structural->subregions())
          Connect(inner, As<StructuralNode>(&node)->subregions()[inner.index()]);
      }
    }
  }

  NoteList CopyNotes(const NoteList &old) {
    NoteList notes;
    old.ForEach([&](const Note &note) {
      Note &copy = Note::Create(arena_, note.subject, note.location, note.values);
      copy.isStale = note.isStale;
      for (Output *&value : copy.values)
        value = value ? Mentioned(*value) : nullptr;
      notes.Append(copy);
    });
    return notes;
  }

  bool WasLive(const Output &old) const {
    if (old.node() || &old.region() != &body_)
      return old.IsLive();
    return old.index() < oldBody_.narguments() && &oldBody_.argument(old.index()) == &old;
  }

  Output *Mentioned(Output &value) const {
    if (&value.region().arena() != &arena_)
      return &value;
    if (WasLive(value))
      return &Moved(value);
    const SimpleOperation *constant = ConstantOperationOf(value);
    return constant ? &arena_.graph().LastingValueOf(*constant) : nullptr;
  }

  Output &Moved(const Output &old) const {
    if (const Node *node = old.node())
      return node->previous_->output(old.index());
    const Region &region = old.region();
    if (&region == &body_)
      return body_.argument(old.index());
    return As<StructuralNode>(region.owner()->previous_)
        ->subregions()[region.index()]
        .argument(old.index());
  }

  Region &body_;
  Arena &arena_;
  Region oldBody_;
  Arena::Storage oldStorage_;
};

void SettleNotes(LambdaNode &lambda) {
  Arena &arena = lambda.body().arena();
  if (!arena.HasNotes())
    return;
  const auto settle = [&](Note &note) {
    for (Output *&value : note.values)
      value = value ? &arena.LatestVersionOf(*value) : nullptr;
  };
  lambda.body().notes.ForEach(settle);
  ForEachNode(lambda.body(), [&](const Node &node) {
    node.notes.ForEach(settle);
    if (const auto *structural = As<StructuralNode>(&node)) {
      for (const Region &inner : structural->subregions())
        inner.notes.ForEach(settle);
    }
  });
  Compactor::ForgetReplacements(arena);
}

void Compact(LambdaNode &lambda) {
  SettleNotes(lambda);
  // A collection takes time for each live node, so it waits for one dead node in so many.
  constexpr size_t LiveNodesForOneDead = 4;
  const Arena &arena = lambda.body().arena();
  if (!arena.witness() && arena.NumDeadNodes() * LiveNodesForOneDead > arena.NumLiveNodes())
    Compactor(lambda.body()).MoveBack();
}

void Discard(LambdaNode &lambda) {
  if (lambda.body().arena().witness())
    return;
  // It takes the contents out, and frees them at its end.
  const Compactor compactor(lambda.body());
  lambda.body().arena().Release();
}

} // namespace jlm::rvsdg
