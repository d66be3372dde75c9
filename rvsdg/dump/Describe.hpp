#pragma once

// What all formats say about the parts of a graph.

#include "rvsdg/Definitions.hpp"
#include "rvsdg/TextDump.hpp"

namespace jlm::rvsdg {

/// What an edge carries, as far as a picture tells edges apart.
enum class EdgeKind : uint8_t { Value, Memory, IO, Predicate };

EdgeKind EdgeKindOf(const Type &type);
/// As for its type, except that whatever a gamma or theta branches on is a predicate there.
EdgeKind EdgeKindOf(const Input &input);

std::string_view NameOf(EdgeKind kind);
std::string_view NameOf(NodeKind kind);

/// The operation with its flags, such as "add nsw".
std::string OperationText(const Node &node);

/// "when 1, 5" for a gamma's arm, "repeat when 1" for a theta's body, and else nothing.
std::string LabelOf(const Region &region);

/// For a node or a region. Without a commentator there are none.
template <class Part>
Commentator::Comments CommentsOn(const Part &part, Commentator *commentator) {
  // The analyses take values that they could change, and change none.
  return commentator ? commentator->On(const_cast<Part &>(part)) : Commentator::Comments();
}

/// None for a simple node.
std::span<Region> RegionsOf(const Node &node);

/// Whether it is a lambda's context variable that the body does not use.
bool IsIdleContext(const Argument &argument);

/// The lambdas of the region, with those in its phis.
std::vector<const LambdaNode *> LambdasIn(const Region &region);

} // namespace jlm::rvsdg
