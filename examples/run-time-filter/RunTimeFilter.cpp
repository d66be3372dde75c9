// Compiles a filter for the weights on the command line, and compares it with the general one.
//
//   run-time-filter filter.bc 0.1 0.2 0.4 0.2 0.1

#include "tools/driver/Specializer.hpp"

#include <iostream>

using Filter = void(const float *in, float *out, int count, const float *weights, int size);
extern "C" Filter filter;

namespace {

/// The best time of some runs.
double MillisecondsOf(const std::function<void()> &run) {
  std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
  for (int round = 0; round < 20; ++round) {
    const auto start = std::chrono::steady_clock::now();
    run();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count();
}

} // namespace

int main(int argc, char **argv) try {
  if (argc < 3)
    throw std::runtime_error("usage: run-time-filter FILTER.bc WEIGHT...");
  std::vector<float> weights;
  for (int i = 2; i < argc; ++i)
    weights.push_back(std::stof(argv[i]));
  const int size = argc - 2;

  jlm::driver::Specializer specializer(argv[1]);
  const auto specialized = specializer.Get<Filter>(
      "filter",
      jlm::driver::Bindings().Bytes(3, weights.data(), size * sizeof(float)).Argument(4, size));

  constexpr int Count = 1 << 18;
  std::vector<float> in(Count);
  for (int i = 0; i < Count; ++i)
    in[i] = static_cast<float>(i % 1000);
  std::vector<float> expected(Count);
  std::vector<float> actual(Count);
  const double before =
      MillisecondsOf([&] { filter(in.data(), expected.data(), Count, weights.data(), size); });
  const double after =
      MillisecondsOf([&] { specialized(in.data(), actual.data(), Count, weights.data(), size); });

  std::cout << "general: " << before << " ms, specialized: " << after << " ms, "
            << (actual == expected ? "same results" : "DIFFERENT RESULTS") << '\n';
  return actual == expected ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
