// Compiles, searches and replaces with the standard library's regular expressions.
#include "../workload.h"

#include <regex>
#include <string>

namespace {

std::string randomLog(int numLines) {
  const char *const names[] = {"alder", "birch", "cedar", "elm", "larch"};
  std::string log;
  for (int i = 0; i < numLines; i++) {
    log += std::to_string(1990 + random_below(40)) + "-";
    log += std::to_string(10 + random_below(3)) + " ";
    log += names[random_below(5)];
    log += random_below(2) == 0 ? " grew " : " lost ";
    log += std::to_string(random_below(900)) + " leaves\n";
  }
  return log;
}

void search(uint64_t *checksum) {
  const std::regex entry(R"((\d{4})-(\d\d) (birch|elm|[a-c]\w+r) grew (\d+))");
  const std::string log = randomLog(150);
  for (std::sregex_iterator match(log.begin(), log.end(), entry), end; match != end; ++match)
    mix(checksum, match->position(3) + std::stoi((*match)[4]));
}

void replace(uint64_t *checksum) {
  const std::regex pair(R"(\b([a-z]+) (lost|GREW)\b)", std::regex::icase);
  const std::string text = std::regex_replace(randomLog(100), pair, "$2 by $1");
  mix_bytes(checksum, text.data(), text.size());
}

} // namespace

int main(int argc, char **argv) {
  const int rounds = parse_rounds(argc, argv);
  repeat_and_report("search", search, rounds);
  repeat_and_report("replace", replace, rounds);
}
