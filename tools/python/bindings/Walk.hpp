#pragma once

// What regions, nodes and functions tell in the same way.

#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Traversal.hpp"
#include "tools/python/bindings/Objects.hpp"

namespace jlm::python {

inline void AppendNodes(const rvsdg::Region &region, std::vector<rvsdg::Node *> &nodes) {
  for (rvsdg::Node *node : TopDown(region)) {
    nodes.push_back(node);
    if (const auto *structural = As<rvsdg::StructuralNode>(node)) {
      for (const rvsdg::Region &inner : structural->subregions())
        AppendNodes(inner, nodes);
    }
  }
}

/// In the order of the text: each after those it depends on, and before those in it.
inline std::vector<rvsdg::Node *> NodesInAndBelow(const rvsdg::Region &region) {
  std::vector<rvsdg::Node *> nodes;
  AppendNodes(region, nodes);
  return nodes;
}

inline std::optional<Text> PlaceOf(const rvsdg::Node &node) {
  std::string place = llvm::ModuleOf(node.region()).source().PlaceOf(node.annotations);
  return place.empty() ? std::nullopt : std::optional<Text>(std::move(place));
}

template <class Part>
FunctionObject FunctionOf(const Part &part) {
  part.Get();
  return StableSymbol(part.session(), part.function());
}

} // namespace jlm::python
