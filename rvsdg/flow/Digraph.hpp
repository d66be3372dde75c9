#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace jlm::rvsdg {

using Vertex = uint32_t;
using Vertices = std::vector<Vertex>;
constexpr Vertex NoVertex = UINT32_MAX;

/// A directed graph on the vertices 0 to n-1, such as a control-flow or a call graph.
class Digraph {
public:
  /// Adds the next vertex. Its successors may be vertices that come later.
  void AddVertex(std::span<const Vertex> successors = {}) {
    targets_.insert(targets_.end(), successors.begin(), successors.end());
    ends_.push_back(targets_.size());
  }
  /// Adds an edge from the last vertex.
  void AddEdge(Vertex target) {
    targets_.push_back(target);
    ++ends_.back();
  }

  size_t size() const { return ends_.size() - 1; }
  std::span<const Vertex> successors(Vertex vertex) const {
    return std::span(targets_).subspan(ends_[vertex], ends_[vertex + 1] - ends_[vertex]);
  }

  /// The edges that leave `sources`, turned around and in that order.
  Digraph Reversed(std::span<const Vertex> sources) const;

private:
  std::vector<uint32_t> ends_{0};
  Vertices targets_;
};

/// The vertices that vertex 0 reaches, each before its successors unless a cycle forbids it.
Vertices ReversePostorder(const Digraph &graph);

/// The strongly connected components, each sorted, and each after those that it reaches.
std::vector<Vertices> StronglyConnectedComponents(const Digraph &graph);

/// Whether a strongly connected component holds a cycle.
bool IsCyclic(const Digraph &graph, const Vertices &component);

} // namespace jlm::rvsdg
