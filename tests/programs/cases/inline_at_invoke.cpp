// Inlined into a try block, a callee still runs its cleanups and leaves its loops when it throws.
#include "check.h"
#define INLINE static inline __attribute__((always_inline))

static unsigned trace;
static int countdown;

OPAQUE static void record(unsigned event) {
  trace = trace * 31 + event;
}
OPAQUE static int step(int value) {
  record(value);
  if (--countdown == 0)
    throw value;
  return value + 1;
}

struct Guard {
  int id;
  __attribute__((always_inline)) ~Guard() { record(100 + id); }
};

// The same functions twice: inlined, and as the reference.
#define DEFINE(attributes, name)                                                                   \
  attributes int name##_inner(int value, int &progress) {                                          \
    Guard guard{value};                                                                            \
    for (int i = 0; i < 2; i++) {                                                                  \
      progress += step(value + i);                                                                 \
      try {                                                                                        \
        step(7);                                                                                   \
      } catch (int) {                                                                              \
        if (i)                                                                                     \
          throw;                                                                                   \
        countdown = 3;                                                                             \
      }                                                                                            \
    }                                                                                              \
    return step(progress);                                                                         \
  }                                                                                                \
  attributes int name##_outer(int &progress) {                                                     \
    int values[2] = {step(1), step(2)};                                                            \
    for (int value : values)                                                                       \
      progress ^= name##_inner(value, progress);                                                   \
    return step(step(step(step(step(step(step(step(step(step(progress))))))))));                   \
  }                                                                                                \
  OPAQUE static unsigned name(int failing) {                                                       \
    trace = 0;                                                                                     \
    countdown = failing;                                                                           \
    int progress = 0;                                                                              \
    try {                                                                                          \
      Guard guard{9};                                                                              \
      record(name##_outer(progress));                                                              \
    } catch (int thrown) {                                                                         \
      record(thrown);                                                                              \
    }                                                                                              \
    record(progress);                                                                              \
    return trace;                                                                                  \
  }

DEFINE(INLINE, inlined)
DEFINE(OPAQUE static, called)

int main() {
  for (int failing = 0; failing < 25; failing++)
    CHECK(inlined(failing) == called(failing));
}
