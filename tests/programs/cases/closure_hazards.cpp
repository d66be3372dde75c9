// Closures whose contents change, or differ, in ways that a specializer could miss. Each divides by
// a captured number in a loop, which is worth a clone.

#include "check.h"

#include <cstring>
#include <functional>
#include <stdexcept>

#define NOINLINE __attribute__((noinline))

namespace {

volatile int opaque_count = 4;
volatile int opaque_three = 3;

struct Closure {
  int (*call)(Closure *, int);
  int divisor;
  int bias;
};

int divide(Closure *self, int x) {
  return x / self->divisor + self->bias;
}

int multiply(Closure *self, int x) {
  return x * self->divisor;
}

// Gives the sum for 600, 1200, 1800 and 2400.
NOINLINE int sum(Closure *closure) {
  int total = 0;
  for (int i = 1; i <= opaque_count; ++i)
    total += closure->call(closure, 600 * i);
  return total;
}

struct Holder {
  long padding[3];
  Closure inner;
};

NOINLINE int sum_copy(const Holder &holder) {
  Holder copy;
  std::memcpy(&copy, &holder, sizeof copy);
  return sum(&copy.inner);
}

NOINLINE int sum_by_value(Holder holder) {
  holder.inner.bias += 1;
  return sum(&holder.inner);
}

int divide_and_count(Closure *self, int x) {
  return x / self->divisor++;
}

int divide_and_switch(Closure *self, int x) {
  self->call = multiply;
  return x / self->divisor;
}

Closure *remembered;

NOINLINE void remember(Closure *closure) {
  remembered = closure;
}

int divide_and_meddle(Closure *self, int x) {
  const int result = x / self->divisor;
  remembered->divisor = 1;
  return result;
}

int divide_and_leak(Closure *self, int x) {
  remember(self);
  return divide_and_meddle(self, x);
}

NOINLINE int sum_and_write(Closure *closure, int *target) {
  int total = 0;
  for (int i = 1; i <= opaque_count; ++i) {
    total += 600 * i / closure->divisor;
    *target = 1;
  }
  return total;
}

NOINLINE void set_divisor(Closure *closure, int divisor) {
  closure->divisor = divisor;
}

NOINLINE void set_and_throw(Closure *closure) {
  closure->divisor = 6;
  if (opaque_count > 0)
    throw std::runtime_error("changed");
  closure->divisor = 2;
}

NOINLINE int sum_function(const std::function<int(int)> &function) {
  int total = 0;
  for (int i = 1; i <= opaque_count; ++i)
    total += function(600 * i);
  return total;
}

NOINLINE int descend(int x, int divisor) {
  int total = 0;
  for (int i = 0; i < opaque_count; ++i)
    total += (x + i * 60) / divisor;
  return divisor > opaque_three ? total : total + descend(x, divisor + 1) / 2;
}

void contents_that_differ() {
  Closure halves{divide, 2, 0}, thirds{divide, 3, 1}, doubles{multiply, 2, 0};
  CHECK(sum(&halves) == 3000 && sum(&thirds) == 2004 && sum(&doubles) == 12000);
  CHECK(sum(opaque_count > 9 ? &halves : &thirds) == 2004);

  Holder holder{{}, {divide, 5, 0}};
  CHECK(sum_copy(holder) == 1200 && sum_by_value(holder) == 1204 && sum(&holder.inner) == 1200);

  // One byte of the divisor, then a write in a callee, in one arm, in a loop and before a throw.
  Closure changed{divide, 0x102, 0};
  reinterpret_cast<char *>(&changed.divisor)[1] = static_cast<char>(opaque_three - 3);
  CHECK(sum(&changed) == 3000);
  set_divisor(&changed, opaque_three);
  CHECK(sum(&changed) == 2000);
  changed.divisor = 10;
  if (opaque_count > 0)
    changed.divisor = 5;
  CHECK(sum(&changed) == 1200);
  int total = 0;
  changed.divisor = 2;
  for (int i = 0; i < opaque_three; ++i) {
    total += sum(&changed);
    changed.divisor = 3;
  }
  CHECK(total == 7000);
  try {
    set_and_throw(&changed);
  } catch (const std::exception &) {
  }
  CHECK(sum(&changed) == 1000);
}

void contents_that_change_during_the_call() {
  Closure counting{divide_and_count, 1, 0}, switching{divide_and_switch, 2, 0};
  CHECK(sum(&counting) == 2400 && sum(&switching) == 11100);

  Closure known{divide_and_meddle, 2, 0}, leaking{divide_and_leak, 2, 0};
  remember(&known);
  known.divisor = 2;
  CHECK(sum(&known) == 5700 && sum(&leaking) == 5700);

  Closure aliased{divide, 2, 0}, perhaps{divide, 2, 0};
  CHECK(sum_and_write(&aliased, &aliased.divisor) == 5700);
  CHECK(sum_and_write(&perhaps, opaque_count > 0 ? &perhaps.divisor : &perhaps.bias) == 5700);
}

void lambdas() {
  const auto by = [](int divisor) { return [divisor](int x) { return x / divisor; }; };
  CHECK(sum_function(by(2)) == 3000 && sum_function(by(3)) == 2000);
  CHECK(sum_function([divisor = 1](int x) mutable { return x / divisor++; }) == 2400);

  int shared = 1;
  CHECK(sum_function([&shared](int x) { return x / shared++; }) == 2400);
  const std::function<int(int)> reading = [&shared](int x) { return x / shared; };
  shared = 2;
  CHECK(sum_function(reading) == 3000);

  // Too large to lie within the `std::function`.
  const long large[4] = {2, 3, 4, 5};
  CHECK(sum_function([=](int x) { return static_cast<int>(x / large[3]); }) == 1200);

  std::function<int(int)> replaced = by(2);
  int total = 0;
  for (int i = 0; i < opaque_three; ++i) {
    total += sum_function(replaced);
    replaced = by(3);
  }
  CHECK(total == 7000);
}

} // namespace

int main() {
  contents_that_differ();
  contents_that_change_during_the_call();
  lambdas();
  CHECK(descend(120, 1) == 840 + (420 + (280 + 210 / 2) / 2) / 2);
}
