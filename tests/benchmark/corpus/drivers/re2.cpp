// Finds all matches of some patterns in standard input. Their groups bring in every engine of RE2.

#include "driver.h"

#include <re2/re2.h>

static const char *const Patterns[] = {
    R"((\d+) (\w+))",
    R"((?i)\b([a-m]\w*)(st|nd)\b)",
    R"((\p{Lu}\p{Ll}+) .*?(\pL+)[?!])",
    R"(([aeiou]+[^aeiou ]){3}(.{0,12}),)",
};

int main() {
  size_t size;
  const char *input = read_input(&size);
  for (const char *pattern : Patterns) {
    const RE2 expression(pattern);
    REQUIRE(expression.ok());
    re2::StringPiece rest(input, size), first, second;
    size_t matches = 0, lengths = 0;
    for (; RE2::FindAndConsume(&rest, expression, &first, &second); ++matches)
      lengths = lengths * 3 + first.size() + 2 * second.size();
    printf("%zu %zx\n", matches, lengths);
  }
}
