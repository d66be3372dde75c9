// RUN: %cxx %s | %jlm -O0 | FileCheck %s --implicit-check-not='call {{.*}}@llvm.coro'
// CHECK: define {{.*}}.resume(
#include <coroutine>

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

Task nothing() {
  co_return;
}
