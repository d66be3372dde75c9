#pragma once

#include "rvsdg/dump/Describe.hpp"
#include "rvsdg/dump/Dump.hpp"

namespace jlm::rvsdg {

/// A region and all below it in its arena, as flat tables that outlast changes to the graph. These
/// are the tables of the JSON format, and docs/json.md explains each field.
struct Snapshot {
  using Id = uint32_t;
  /// An input that is not connected has none.
  using Origins = std::vector<std::optional<Id>>;

  struct Value {
    Id id;
    std::string name;
    const Type *type;
    bool operator==(const Value &) const = default;
  };

  struct Node {
    Id id;
    NodeKind kind;
    std::string operation;
    Origins inputs;
    std::vector<Id> outputs;
    std::string place;
    uint32_t tag;
    NamedSymbol symbol;
    bool operator==(const Node &) const = default;
  };

  struct Region {
    /// Nothing for the outermost.
    std::optional<Id> owner;
    uint32_t index;
    std::string label;
    std::vector<Id> arguments = {};
    /// For each argument, the index of the owner's input that feeds it.
    std::vector<std::optional<uint32_t>> entries = {};
    std::vector<Id> nodes = {};
    Origins results = {};
    bool operator==(const Region &) const = default;
  };

  std::vector<Region> regions;
  std::vector<Node> nodes;
  std::vector<Value> values;

  bool empty() const { return regions.empty() && nodes.empty() && values.empty(); }
};

/// The finders may be null. Context variables that a lambda does not use are left out.
Snapshot TakeSnapshot(const Region &region, const PlaceFinder &placeOf,
                      const SymbolFinder &symbolOf = nullptr);

} // namespace jlm::rvsdg
