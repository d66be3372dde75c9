#include "rvsdg/flow/Digraph.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include <algorithm>
#include <numeric>

namespace jlm::rvsdg {
namespace {

using BoostGraph = boost::compressed_sparse_row_graph<boost::directedS>;

BoostGraph ToBoost(const Digraph &graph) {
  std::vector<std::pair<Vertex, Vertex>> edges;
  for (Vertex source = 0; source < graph.size(); ++source) {
    for (const Vertex target : graph.successors(source))
      edges.emplace_back(source, target);
  }
  return {boost::edges_are_sorted, edges.begin(), edges.end(), graph.size()};
}

struct PostorderRecorder : boost::default_dfs_visitor {
  Vertices *order = nullptr;
  void finish_vertex(size_t vertex, const BoostGraph & /*graph*/) const {
    order->push_back(vertex);
  }
};

} // namespace

Digraph Digraph::Reversed(std::span<const Vertex> sources) const {
  Digraph reversed;
  reversed.ends_.assign(ends_.size(), 0);
  for (const Vertex source : sources) {
    for (const Vertex target : successors(source))
      ++reversed.ends_[target + 1];
  }
  std::partial_sum(reversed.ends_.begin(), reversed.ends_.end(), reversed.ends_.begin());
  reversed.targets_.resize(reversed.ends_.back());
  std::vector<uint32_t> filled = reversed.ends_;
  for (const Vertex source : sources) {
    for (const Vertex target : successors(source))
      reversed.targets_[filled[target]++] = source;
  }
  return reversed;
}

Vertices ReversePostorder(const Digraph &graph) {
  Vertices order;
  PostorderRecorder recorder;
  recorder.order = &order;
  std::vector<boost::default_color_type> colors(graph.size(), boost::white_color);
  boost::depth_first_visit(ToBoost(graph), 0, recorder, colors.data());
  std::ranges::reverse(order);
  return order;
}

std::vector<Vertices> StronglyConnectedComponents(const Digraph &graph) {
  if (graph.size() == 0)
    return {};
  std::vector<size_t> componentOf(graph.size());
  const auto componentMap =
      boost::make_iterator_property_map(componentOf.begin(), boost::identity_property_map());
  std::vector<Vertices> components(boost::strong_components(ToBoost(graph), componentMap));
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
    components[componentOf[vertex]].push_back(vertex);
  return components;
}

bool IsCyclic(const Digraph &graph, const Vertices &component) {
  return component.size() > 1 ||
         std::ranges::count(graph.successors(component[0]), component[0]) > 0;
}

} // namespace jlm::rvsdg
