// What generated programs call. It is compiled apart from them, so no optimizer can see into it.

#include <cinttypes>
#include <csetjmp>
#include <cstdio>

namespace {

constexpr int BufferBytes = 16; // As in data.py.
constexpr int RunsPerSubject = 200;

using Subject = uint64_t(uint64_t input, uint8_t *shared);

uint64_t checksum;
uint8_t *keptBuffer;
std::jmp_buf stopPoint;

void Record(uint64_t value) {
  checksum = (checksum ^ value) * 0x100000001b3;
  checksum ^= checksum >> 29;
}

// Runs a subject and names the way in which it ended.
const char *Run(Subject *subject, uint64_t input, uint8_t *shared) {
  keptBuffer = nullptr;
  if (setjmp(stopPoint))
    return "stopped";
  try {
    Record(subject(input, shared));
    return "returned";
  } catch (...) {
    return "threw";
  }
}

} // namespace

extern "C" {

// Prints one line for each run, so that a difference in the output points at an input.
void flow_exercise(Subject *subject, uint8_t *shared) {
  for (uint64_t run = 0; run < RunsPerSubject; run++) {
    const uint64_t input = run < 4 ? run : run * 0x9e3779b97f4a7c15;
    const char *ending = Run(subject, input, shared);
    for (int i = 0; i < BufferBytes; i++)
      Record(shared[i]);
    std::printf("input %" PRIx64 " %s, checksum %" PRIx64 "\n", input, ending, checksum);
  }
}

void flow_trace(uint64_t value) {
  Record(value);
}

bool flow_false() {
  return false;
}

void flow_scramble(uint8_t *buffer) {
  for (int i = 0; i < BufferBytes; i++)
    buffer[i] = buffer[i] * 5 + buffer[(i + 1) % BufferBytes] + 1;
}

void flow_keep(uint8_t *buffer) {
  keptBuffer = buffer;
}

void flow_scramble_kept() {
  if (keptBuffer)
    flow_scramble(keptBuffer);
}

// Throws one of two types, so that a handler for int sometimes matches and sometimes does not.
[[noreturn]] void flow_throw(uint64_t value) {
  Record(value);
  if (checksum % 3 == 0)
    throw static_cast<unsigned>(checksum);
  throw static_cast<int>(checksum);
}

void flow_require(bool condition) {
  if (!condition)
    flow_throw(0);
}

// Ends the run without unwinding, as exit would, but lets the other runs take place.
[[noreturn]] void flow_stop(uint64_t value) {
  Record(value);
  std::longjmp(stopPoint, 1);
}
}
