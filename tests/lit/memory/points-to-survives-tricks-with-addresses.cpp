// RUN: %cxx %s > %t.ll
// RUN: jlm-opt -O2 %t.ll -o %t.bc && jlm-opt --run %t.bc
// RUN: jlm-opt -O3 --internalize %t.ll -o %t.bc && jlm-opt --run %t.bc
// RUN: jlm-opt --passes=promote-locals,points-to,inline --run --check-facts %t.ll
#include <cstdint>
#include <cstdlib>

static volatile int zero;

// The caller and the inlined body must have one name for the object.
[[gnu::malloc]] inline int *make(int value) {
  int *made = static_cast<int *>(std::malloc(sizeof(int)));
  *made = value;
  return made;
}
int *kept;
static int inlined_allocator() {
  return *(kept = make(5));
}

static int target;
static char arena[8];
[[gnu::noinline]] static uintptr_t distance(const void *to, const void *from) {
  return reinterpret_cast<uintptr_t>(to) - reinterpret_cast<uintptr_t>(from);
}
static int through_distance(const void *base) {
  const uintptr_t offset = distance(&target, base);
  target = 1;
  *reinterpret_cast<int *>(reinterpret_cast<uintptr_t>(base) + offset) = 5;
  return target;
}

alignas(256) static int row[64];
static union {
  int *pointer;
  unsigned char bytes[sizeof(int *)];
} both;
[[gnu::noinline]] static void align_down() {
  both.bytes[0] = 0;
}
static int through_changed_byte() {
  both.pointer = row + 3;
  align_down();
  row[0] = 1;
  *both.pointer = 5;
  return row[0];
}

int main() {
  return inlined_allocator() != 5 || through_distance("constant") != 5 ||
         through_distance(zero ? arena : nullptr) != 5 || through_changed_byte() != 5;
}
