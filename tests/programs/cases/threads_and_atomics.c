/* Thread-local storage stays per thread; acquire and release order the plain accesses around them.
 */
#include "check.h"
#include <pthread.h>
#include <stdatomic.h>
static _Thread_local int mine = 5;
static atomic_int ready, count;
static int message;
static void *sender(void *unused) {
  mine = 6;
  for (int i = 0; i < 50000; i++)
    atomic_fetch_add(&count, 1);
  message = 42;
  atomic_store_explicit(&ready, 1, memory_order_release);
  return unused;
}
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, sender, 0);
  for (int i = 0; i < 50000; i++) {
    int seen = atomic_load(&count);
    while (!atomic_compare_exchange_weak(&count, &seen, seen + 1)) {
    }
  }
  while (!atomic_load_explicit(&ready, memory_order_acquire)) {
  }
  CHECK(message == 42 && count == 100000 && mine == 5);
  pthread_join(thread, 0);
}
