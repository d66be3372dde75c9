#pragma once

/// \file
/// Copies of nodes and regions.

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// Copies nodes, within a graph or from another one, and substitutes their operands.
class Copier {
public:
  Copier();
  Copier(const Copier &) = delete;
  Copier &operator=(const Copier &) = delete;
  virtual ~Copier();

  /// Copies will use `replacement` where the originals use `original`.
  void Substitute(const Output &original, Output &replacement);
  /// What stands for `original`; throws if nothing does.
  Output &operator[](const Output &original) const;
  /// What stands for `original`, or null.
  Output *Find(const Output &original) const;

  /// Copies a node with all that it contains. Its operands must have substitutes.
  void CopyNode(Node &node, Region &target);
  /// Copies all nodes and notes of a region whose arguments have substitutes, and gives what stands
  /// for its results.
  Outputs CopyContents(Region &source, Region &target);
  /// \cond internal
  /// Copies notes to where the next new node of `target` would go.
  void CopyNotes(const NoteList &notes, const Arena &from, Region &target);
  /// \endcond

protected:
  /// Makes the copy of a simple node and gives its outputs. A subclass may make something else.
  virtual Outputs CopySimple(SimpleNode &node, Region &target, const Outputs &operands);
  /// The annotations for a copy.
  virtual Annotations Adapt(const Annotations &annotations) { return annotations; }
  /// \cond internal
  /// Adjusts the copy of a note; false drops it.
  virtual bool Adapt(Note & /*copy*/) { return true; }
  /// \endcond

private:
  struct Substitutes;

  StructuralNode &CopyGamma(StructuralNode &node);
  StructuralNode &CopyTheta(StructuralNode &node, Region &target);
  StructuralNode &CopyDefinition(StructuralNode &node, Region &target);

  std::unique_ptr<Substitutes> substitutes_;
};

} // namespace jlm::rvsdg
