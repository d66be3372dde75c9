// Computes with long integers of Boost.Multiprecision.
#include "../workload.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <string>

namespace {

using boost::multiprecision::cpp_int;

cpp_int randomNumber(int numWords) {
  cpp_int number = 1;
  for (int i = 0; i < numWords; i++)
    number = (number << 32U) | random_bits();
  return number;
}

void mixText(uint64_t *checksum, const std::string &text) {
  mix_bytes(checksum, text.data(), text.size());
}

void powers(uint64_t *checksum) {
  const cpp_int base = randomNumber(20);
  const cpp_int exponent = randomNumber(12);
  const cpp_int modulus = randomNumber(24);
  mixText(checksum, cpp_int(powm(base, exponent, modulus)).str());
}

void divisors(uint64_t *checksum) {
  for (int i = 0; i < 10; i++) {
    const cpp_int common = randomNumber(30);
    const cpp_int first = common * randomNumber(90);
    const cpp_int second = common * randomNumber(80);
    mixText(checksum, cpp_int(gcd(first, second)).str());
  }
}

void roots(uint64_t *checksum) {
  cpp_int sum = 0;
  for (int i = 0; i < 10; i++)
    sum += sqrt(randomNumber(20));
  mixText(checksum, sum.str());
}

} // namespace

int main(int argc, char **argv) {
  const int rounds = parse_rounds(argc, argv);
  repeat_and_report("powers", powers, rounds);
  repeat_and_report("divisors", divisors, rounds);
  repeat_and_report("roots", roots, rounds);
}
