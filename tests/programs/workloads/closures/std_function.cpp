// A numerical integrator and a filter take `std::function`.

#include "../workload.h"

#include <functional>
#include <vector>

namespace {

[[gnu::noinline]] double simpson(const std::function<double(double)> &f, double from, double to,
                                 int steps) {
  const double step = (to - from) / steps;
  double sum = f(from) + f(to);
  for (int i = 1; i < steps; ++i)
    sum += f(from + i * step) * (i % 2 ? 4 : 2);
  return sum * step / 3;
}

[[gnu::noinline]] size_t count_matches(const std::vector<int> &numbers,
                                       std::function<bool(int)> matches) {
  size_t count = 0;
  for (const int number : numbers)
    count += matches(number);
  return count;
}

void integrate(uint64_t *checksum) {
  const double scale = 0.5, shift = 3;
  mix_double(checksum, simpson([=](double x) { return x * x * scale + shift; }, 0,
                               1 + random_fraction(), 20000));
}

void filter(uint64_t *checksum) {
  static std::vector<int> numbers(20000, 1);
  for (int i = 0; i < 100; ++i)
    numbers[random_below(numbers.size())] = random_below(1 << 30);
  int modulus = 13, remainder = 1;
  mix(checksum, count_matches(numbers, [=](int x) { return x % modulus == remainder; }));
}

} // namespace

int main(int argc, char **argv) {
  repeat_and_report("integrate", integrate, parse_rounds(argc, argv));
  repeat_and_report("filter", filter, parse_rounds(argc, argv));
}
