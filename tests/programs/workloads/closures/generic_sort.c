// A merge sort in the manner of `qsort`, on elements of two sizes.

#include "../workload.h"

typedef int Compare(const void *a, const void *b);

static void merge_sort(char *base, char *spare, size_t count, size_t size, Compare *compare) {
  if (count < 2)
    return;
  char *const middle = base + count / 2 * size, *const end = base + count * size;
  merge_sort(base, spare, count / 2, size, compare);
  merge_sort(middle, spare, count - count / 2, size, compare);

  char *left = base, *right = middle, *next = spare;
  for (; left < middle && right < end; next += size) {
    if (compare(left, right) <= 0) {
      memcpy(next, left, size);
      left += size;
    } else {
      memcpy(next, right, size);
      right += size;
    }
  }
  memcpy(next, left, middle - left);
  memcpy(base, spare, right - base);
}

struct Record {
  double score;
  uint64_t id;
};

static int by_value(const void *a, const void *b) {
  const uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
  return (x > y) - (x < y);
}

static int by_score(const void *a, const void *b) {
  const struct Record *x = a, *y = b;
  return (x->score < y->score) - (x->score > y->score);
}

static void sort(uint64_t *checksum) {
  static uint32_t numbers[4000];
  static struct Record records[2000], spare[2000];
  for (int i = 0; i < 4000; ++i)
    numbers[i] = random_bits();
  for (int i = 0; i < 2000; ++i)
    records[i] = (struct Record){random_fraction(), i};
  merge_sort((char *)numbers, (char *)spare, 4000, sizeof *numbers, by_value);
  merge_sort((char *)records, (char *)spare, 2000, sizeof *records, by_score);
  mix_bytes(checksum, numbers, sizeof numbers);
  mix_bytes(checksum, records, sizeof records);
}

int main(int argc, char **argv) {
  repeat_and_report("sort", sort, parse_rounds(argc, argv));
}
