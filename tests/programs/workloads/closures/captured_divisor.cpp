// A loop that is compiled once calls lambdas through a reference that erases their types.

#include "../workload.h"

#include <vector>

namespace {

class Transform {
public:
  template <class Callable>
  Transform(const Callable &callable)
      : call_([](const Transform &self, uint32_t x) {
          return (*reinterpret_cast<const Callable *>(self.captures_))(x);
        }) {
    static_assert(sizeof callable <= sizeof captures_);
    memcpy(captures_, &callable, sizeof callable);
  }

  uint32_t operator()(uint32_t x) const { return call_(*this, x); }

private:
  uint32_t (*call_)(const Transform &, uint32_t);
  alignas(8) char captures_[16] = {};
};

[[gnu::noinline]] void transform_all(std::vector<uint32_t> &numbers, const Transform &transform) {
  for (uint32_t &number : numbers)
    number += transform(number);
}

void quantize(uint64_t *checksum) {
  static std::vector<uint32_t> numbers(20000);
  numbers[random_below(numbers.size())] = random_bits();
  for (size_t i = 0; i < numbers.size(); i += 16)
    numbers[i] ^= i * 2654435761U;
  const auto bucket = [](uint32_t width, uint32_t bias) {
    return [=](uint32_t x) { return x / width + bias; };
  };
  transform_all(numbers, bucket(7, 1));
  transform_all(numbers, bucket(1000, 3));
  mix_bytes(checksum, numbers.data(), 4000);
}

} // namespace

int main(int argc, char **argv) {
  repeat_and_report("quantize", quantize, parse_rounds(argc, argv));
}
