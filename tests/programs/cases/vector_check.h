/* Runs kernels against copies of themselves that no pass may touch: for every trip count, with the
   arrays against pages that trap on either side, and with the arrays overlapping at every distance.
 */
#include "check.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum {
  /* Twice the most iterations that a vector loop takes at a time, and one more. */
  LONGEST = 2 * 128 + 1,
  FARTHEST = 130,
  AREA = 1 << 16,
};

struct kernel {
  const char *name;
  double (*optimized)(void *, void *, void *, int);
  double (*reference)(void *, void *, void *, int);
  /* The elements of each array that the kernel may touch. */
  int (*extent)(int);
  void (*fill)(void *, int);
  int size;
};

static struct kernel kernels[128];
static int num_kernels;
static uint32_t seed = 1;

static int draw(int limit) {
  seed = seed * 1664525 + 1013904223;
  return (int)(seed >> 8) % limit;
}

/* The body sees the arrays a, b and c of that type, and n. It may set `result`. */
#define KERNEL(name, type, elements, value, ...)                                                   \
  KERNEL_AS(OPAQUE, name, type, __VA_ARGS__)                                                       \
  KERNEL_AS(__attribute__((optnone)) OPAQUE static, name##_reference, type, __VA_ARGS__)           \
  static int name##_extent(int n) {                                                                \
    return elements;                                                                               \
  }                                                                                                \
  __attribute__((optnone)) static void name##_fill(void *array, int count) {                       \
    for (int i = 0; i < count; i++)                                                                \
      ((type *)array)[i] = value;                                                                  \
  }                                                                                                \
  __attribute__((constructor)) static void name##_add(void) {                                      \
    kernels[num_kernels++] =                                                                       \
        (struct kernel){#name, name, name##_reference, name##_extent, name##_fill, sizeof(type)};  \
  }

#define KERNEL_AS(attributes, name, type, ...)                                                     \
  attributes double name(void *first, void *second, void *third, int n) {                          \
    type *a = first, *b = second, *c = third;                                                      \
    double result = 0;                                                                             \
    __VA_ARGS__                                                                                    \
    return result;                                                                                 \
  }

/* Memory between two stretches that trap. */
static char *fenced_area(void) {
  char *area = mmap(NULL, 3 * AREA, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(area != MAP_FAILED && mprotect(area + AREA, AREA, PROT_READ | PROT_WRITE) == 0);
  return area + AREA;
}

/* `areas` hold all that the arrays do, in `bytes` each. */
static void compare(const struct kernel *kernel, char *const arrays[3], int n, char *const areas[3],
                    int bytes) {
  static char before[3][AREA], after[3][AREA];
  for (int i = 0; i < 3; i++)
    kernel->fill(areas[i], bytes / kernel->size);
  for (int i = 0; i < 3; i++)
    memcpy(before[i], areas[i], bytes);
  const double expected = kernel->reference(arrays[0], arrays[1], arrays[2], n);
  for (int i = 0; i < 3; i++)
    memcpy(after[i], areas[i], bytes);
  for (int i = 0; i < 3; i++)
    memcpy(areas[i], before[i], bytes);
  const double actual = kernel->optimized(arrays[0], arrays[1], arrays[2], n);
  int agrees = memcmp(&expected, &actual, sizeof actual) == 0;
  for (int i = 0; i < 3; i++)
    agrees &= memcmp(after[i], areas[i], bytes) == 0;
  if (!agrees) {
    printf("%s differs for n = %d, with b and c %td and %td bytes after a\n", kernel->name, n,
           arrays[1] - arrays[0], arrays[2] - arrays[0]);
    exit(1);
  }
}

static void check_trip_counts(const struct kernel *kernel, char *const areas[3]) {
  for (int n = 0; n <= LONGEST; n++) {
    const int bytes = (n > 0 ? kernel->extent(n) : 0) * kernel->size;
    const int room = AREA - bytes;
    char *const at_end[3] = {areas[0] + room, areas[1] + room, areas[2] + room};
    compare(kernel, areas, n, areas, bytes + 64);
    compare(kernel, at_end, n, at_end, bytes);
  }
}

static void check_overlaps(const struct kernel *kernel, char *const areas[3]) {
  const int n = FARTHEST + 9;
  const int bytes = (kernel->extent(n) + 2 * FARTHEST) * kernel->size;
  for (int distance = -FARTHEST; distance <= FARTHEST; distance++) {
    char *const a = areas[0] + FARTHEST * kernel->size;
    char *const near = a + distance * kernel->size;
    compare(kernel, (char *[]){a, near, areas[2]}, n, areas, bytes);
    compare(kernel, (char *[]){a, areas[1], near}, n, areas, bytes);
  }
}

int main(void) {
  char *const areas[3] = {fenced_area(), fenced_area(), fenced_area()};
  CHECK(num_kernels > 0);
  for (int i = 0; i < num_kernels; i++) {
    check_trip_counts(&kernels[i], areas);
    check_overlaps(&kernels[i], areas);
  }
}
