// Finds shortest paths, spanning trees and components of random graphs with Boost.Graph.
#include "../workload.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/kruskal_min_spanning_tree.hpp>
#include <boost/graph/strong_components.hpp>

#include <vector>

namespace {

constexpr uint32_t NumVertices = 1500;

template <class Direction>
auto randomGraph(uint32_t numEdges) {
  boost::adjacency_list<boost::vecS, boost::vecS, Direction, boost::no_property,
                        boost::property<boost::edge_weight_t, uint32_t>>
      graph(NumVertices);
  for (uint32_t i = 0; i < numEdges; i++) {
    const uint32_t from = random_below(NumVertices);
    const uint32_t to = random_below(NumVertices);
    add_edge(from, to, 1 + random_below(1000), graph);
  }
  return graph;
}

void shortestPaths(uint64_t *checksum) {
  const auto graph = randomGraph<boost::directedS>(5 * NumVertices);
  std::vector<uint32_t> distances(NumVertices);
  for (uint32_t source = 0; source < 5; source++) {
    dijkstra_shortest_paths(graph, source, boost::distance_map(distances.data()));
    mix_bytes(checksum, distances.data(), distances.size() * sizeof(uint32_t));
  }
}

void spanningTree(uint64_t *checksum) {
  const auto graph = randomGraph<boost::undirectedS>(3 * NumVertices);
  std::vector<decltype(graph)::edge_descriptor> tree;
  kruskal_minimum_spanning_tree(graph, std::back_inserter(tree));
  for (const auto &edge : tree)
    mix(checksum, get(boost::edge_weight, graph, edge));
}

void components(uint64_t *checksum) {
  const auto graph = randomGraph<boost::directedS>(2 * NumVertices);
  std::vector<uint32_t> numbers(NumVertices);
  for (int i = 0; i < 5; i++)
    mix(checksum, strong_components(graph, numbers.data()));
}

} // namespace

int main(int argc, char **argv) {
  const int rounds = parse_rounds(argc, argv);
  repeat_and_report("shortest paths", shortestPaths, rounds);
  repeat_and_report("spanning tree", spanningTree, rounds);
  repeat_and_report("components", components, rounds);
}
