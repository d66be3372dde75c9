#pragma once

// How a dialect adds its own fields to the JSON format.

#include "rvsdg/Region.hpp"

#include <nlohmann/json_fwd.hpp>

#include <map>
#include <unordered_map>

namespace jlm::rvsdg {

using Json = nlohmann::ordered_json;

/// JSON holds only Unicode, so each byte that is not UTF-8 becomes `\XX`.
std::string Readable(std::string_view bytes);

/// The rows in the tables of one function, or of the module.
class JsonRows {
public:
  /// No row may be added to the tables while this lives.
  JsonRows(Json &tables, const Region &outermost);

  Json &Of(const Node &node) const { return *nodes_.at(node.id()); }
  Json &Of(const Output &value) const { return *values_.at(value.number()); }
  Json &Of(const Region &region) const;

private:
  const Region &outermost_;
  Json &outermostRow_;
  std::unordered_map<uint32_t, Json *> nodes_;
  std::unordered_map<uint32_t, Json *> values_;
  /// By owner and index.
  std::map<std::pair<uint32_t, uint32_t>, Json *> regions_;
};

/// It is asked about a region before anything in that, and after the common fields are there.
class JsonExtension {
public:
  virtual ~JsonExtension() = default;

  virtual void Extend(const JsonRows &rows, Node &node) = 0;
  virtual void Extend(const JsonRows &rows, Region &region) = 0;
  /// For an element of `functions`.
  virtual void ExtendHead(Json & /*head*/, const Node & /*function*/) {}
};

} // namespace jlm::rvsdg
