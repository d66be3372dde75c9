// A coroutine keeps its locals across suspensions, and destroys them when it throws or is dropped.
#include "check.h"
#include <coroutine>

static int alive;

struct Counted {
  Counted() { alive++; }
  ~Counted() { alive--; }
};

struct Generator {
  struct promise_type {
    int value = 0;
    Generator get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int yielded) {
      value = yielded;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { value = -1; }
  };
  using Handle = std::coroutine_handle<promise_type>;

  ~Generator() { handle.destroy(); }
  int next() {
    handle.resume();
    return handle.promise().value;
  }

  Handle handle;
};

static Generator squares(int limit) {
  Counted counted;
  for (int i = 1; i <= limit; i++)
    co_yield i *i;
  throw limit;
}

int main() {
  {
    Generator finished = squares(2);
    Generator dropped = squares(9);
    CHECK(finished.next() == 1 && dropped.next() == 1 && finished.next() == 4 && alive == 2);
    CHECK(finished.next() == -1 && alive == 1);
  }
  CHECK(alive == 0);
}
