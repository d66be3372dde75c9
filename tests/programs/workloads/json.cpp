// Builds, prints, parses and compares documents with nlohmann/json, and has it reject broken ones.
#include "workload.h"

#include <nlohmann/json.hpp>

#include <string>

namespace {

using nlohmann::json;

json randomScalar() {
  switch (random_below(5)) {
  case 0: return nullptr;
  case 1: return random_below(2) == 0;
  case 2: return static_cast<int32_t>(random_bits());
  case 3: return random_fraction() * 1e6;
  default: return "caf\u00e9 \"" + std::to_string(random_bits()) + "\"\n";
  }
}

// Levels of objects alternate with levels of arrays.
json randomDocument(int depth) {
  if (depth == 0)
    return randomScalar();
  json document;
  for (int i = 0; i < 5; i++) {
    if (depth % 2 == 0)
      document["key" + std::to_string(random_below(1000))] = randomDocument(depth - 1);
    else
      document.push_back(randomDocument(depth - 1));
  }
  return document;
}

void roundTrip(uint64_t *checksum) {
  const json document = randomDocument(5);
  const std::string text = document.dump(2);
  require(json::parse(text) == document, "the same document");
  mix_bytes(checksum, text.data(), text.size());
}

void flatten(uint64_t *checksum) {
  const json leaves = randomDocument(4).flatten();
  for (const auto &[path, leaf] : leaves.items()) {
    mix_bytes(checksum, path.data(), path.size());
    if (leaf.is_number())
      mix_double(checksum, leaf.get<double>());
  }
}

void errors(uint64_t *checksum) {
  for (int i = 0; i < 20; i++) {
    std::string text = randomDocument(2).dump();
    text[random_below(text.size())] = '}';
    try {
      mix(checksum, json::parse(text).at("absent").size());
    } catch (const json::parse_error &error) {
      mix(checksum, error.byte);
    } catch (const json::exception &error) {
      mix_bytes(checksum, error.what(), strlen(error.what()));
    }
  }
}

} // namespace

int main(int argc, char **argv) {
  const int rounds = parse_rounds(argc, argv);
  repeat_and_report("round trip", roundTrip, rounds);
  repeat_and_report("flatten", flatten, rounds);
  repeat_and_report("errors", errors, rounds);
}
