// Standard algorithms, ranges and strings: layers of small functions that must all fold away.
#include "workload.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace {

std::vector<uint32_t> randomNumbers(size_t count) {
  std::vector<uint32_t> numbers(count);
  std::ranges::generate(numbers, [] { return random_below(50000); });
  return numbers;
}

void sortedSets(uint64_t *checksum) {
  std::vector<uint32_t> left = randomNumbers(6000);
  std::vector<uint32_t> right = randomNumbers(6000);
  std::sort(left.begin(), left.end());
  std::stable_sort(right.begin(), right.end());
  left.erase(std::unique(left.begin(), left.end()), left.end());

  std::vector<uint32_t> common;
  std::ranges::set_intersection(left, right, std::back_inserter(common));
  for (const uint32_t number : common)
    mix(checksum, std::ranges::lower_bound(right, number) - right.begin());
}

void views(uint64_t *checksum) {
  const std::vector<uint32_t> numbers = randomNumbers(30000);
  const auto isOdd = [](uint32_t number) { return number % 2 != 0; };
  const auto square = [](uint64_t number) { return number * number; };
  for (const uint64_t value :
       numbers | std::views::reverse | std::views::filter(isOdd) | std::views::transform(square))
    mix(checksum, value);
}

void permutations(uint64_t *checksum) {
  std::array<int, 8> order;
  std::iota(order.begin(), order.end(), 0);
  do
    mix(checksum, std::inner_product(order.begin(), order.end(), order.rbegin(), 0));
  while (std::next_permutation(order.begin(), order.end()));
}

std::vector<std::string> split(std::string_view text, char terminator) {
  std::vector<std::string> words;
  for (size_t end; (end = text.find(terminator)) != text.npos; text.remove_prefix(end + 1))
    words.emplace_back(text.substr(0, end));
  return words;
}

void strings(uint64_t *checksum) {
  std::string text;
  for (int i = 0; i < 3000; i++)
    text += std::to_string(random_bits() >> random_below(24)) + ',';

  std::vector<std::string> words = split(text, ',');
  for (std::string &word : words)
    std::ranges::rotate(word, std::ranges::max_element(word));
  std::sort(words.begin(), words.end());
  for (const std::string &word : words) {
    uint64_t value = 0;
    std::from_chars(word.data(), word.data() + word.size(), value);
    mix(checksum, value);
  }
}

} // namespace

int main(int argc, char **argv) {
  const int rounds = parse_rounds(argc, argv);
  repeat_and_report("sorted sets", sortedSets, rounds);
  repeat_and_report("views", views, rounds);
  repeat_and_report("permutations", permutations, rounds);
  repeat_and_report("strings", strings, rounds);
}
