// Puts the standard containers to their usual jobs.
#include "workload.h"

#include <deque>
#include <functional>
#include <list>
#include <map>
#include <queue>
#include <unordered_map>
#include <vector>

namespace {

void orderedMap(uint64_t *checksum) {
  std::map<uint32_t, int> counts;
  for (int i = 0; i < 8000; i++) {
    counts[random_below(2000)] += i;
    if (auto next = counts.lower_bound(random_below(8000)); next != counts.end())
      counts.erase(next);
  }
  for (const auto &[key, count] : counts)
    mix(checksum, key * count);
}

class RecentlyUsed {
public:
  explicit RecentlyUsed(size_t capacity) : capacity_(capacity) {}

  // Returns whether the key was still remembered.
  bool touch(uint32_t key) {
    if (auto found = positions_.find(key); found != positions_.end()) {
      keys_.splice(keys_.begin(), keys_, found->second);
      return true;
    }
    if (keys_.size() == capacity_) {
      positions_.erase(keys_.back());
      keys_.pop_back();
    }
    positions_.emplace(key, keys_.insert(keys_.begin(), key));
    return false;
  }

private:
  size_t capacity_;
  std::list<uint32_t> keys_;
  std::unordered_map<uint32_t, std::list<uint32_t>::iterator> positions_;
};

void cache(uint64_t *checksum) {
  RecentlyUsed recent(512);
  for (int i = 0; i < 20000; i++)
    mix(checksum, recent.touch(random_below(700)));
}

void slidingMaximum(uint64_t *checksum) {
  constexpr int Window = 200;
  struct Sample {
    int time;
    uint32_t value;
  };
  std::deque<Sample> candidates;
  for (int time = 0; time < 30000; time++) {
    const uint32_t value = random_bits();
    while (!candidates.empty() && candidates.back().value <= value)
      candidates.pop_back();
    candidates.push_back({time, value});
    if (candidates.front().time <= time - Window)
      candidates.pop_front();
    mix(checksum, candidates.front().value);
  }
}

void shortestPaths(uint64_t *checksum) {
  constexpr uint32_t Vertices = 3000;
  using Step = std::pair<uint32_t, uint32_t>; // A length, and the vertex that it leads to.
  std::vector<std::vector<Step>> edges(Vertices);
  for (uint32_t i = 0; i < 5 * Vertices; i++)
    edges[i % Vertices].push_back({random_below(100), random_below(Vertices)});

  std::vector<bool> settled(Vertices);
  std::priority_queue<Step, std::vector<Step>, std::greater<>> frontier;
  frontier.emplace(0, 0);
  while (!frontier.empty()) {
    const auto [distance, vertex] = frontier.top();
    frontier.pop();
    if (settled[vertex])
      continue;
    settled[vertex] = true;
    mix(checksum, distance);
    for (const auto &[length, target] : edges[vertex])
      if (!settled[target])
        frontier.emplace(distance + length, target);
  }
}

} // namespace

int main(int argc, char **argv) {
  const int rounds = parse_rounds(argc, argv);
  repeat_and_report("ordered map", orderedMap, rounds);
  repeat_and_report("cache", cache, rounds);
  repeat_and_report("sliding maximum", slidingMaximum, rounds);
  repeat_and_report("shortest paths", shortestPaths, rounds);
}
