// RUN: %cxx %s | %jlm -O2 | FileCheck %s
// CHECK-LABEL: define {{.*}}.resume(
// CHECK: call {{.*}}@next(
// CHECK-LABEL: define {{.*}}.destroy(
// CHECK-NOT: call {{.*}}@next(
// CHECK: call {{.*}}@finish(
// CHECK-NOT: call {{.*}}@next(
#include <coroutine>

extern "C" int next() noexcept;
extern "C" void finish() noexcept;

struct Numbers {
  struct promise_type {
    Numbers get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int number) {
      value = number;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
    int value;
  };
  std::coroutine_handle<promise_type> handle;
};

struct Guard {
  ~Guard() { finish(); }
};

Numbers numbers() {
  const Guard guard;
  co_yield 0;
  while (const int number = next()) {
    if (number % 2)
      co_yield number;
    else
      co_yield next();
  }
}
