// A hash table in C, whose context struct has its size, its functions and its counters.

#include "../workload.h"

struct Table {
  uint32_t (*hash)(uint32_t key);
  bool (*equal)(uint32_t a, uint32_t b);
  uint32_t capacity;
  uint32_t count;
  uint32_t *keys;
};

static uint32_t scramble(uint32_t key) {
  return key * 2654435761U >> 7;
}

static uint32_t by_tens(uint32_t key) {
  return key / 10 * 40503;
}

static bool same(uint32_t a, uint32_t b) {
  return a == b;
}

static bool same_tens(uint32_t a, uint32_t b) {
  return a / 10 == b / 10;
}

__attribute__((noinline)) static void insert_all(struct Table *table, const uint32_t *keys,
                                                 int count) {
  for (int i = 0; i < count; ++i) {
    uint32_t slot = table->hash(keys[i]) % table->capacity;
    while (table->keys[slot] != 0 && !table->equal(table->keys[slot], keys[i]))
      slot = (slot + 1) % table->capacity;
    table->count += table->keys[slot] == 0;
    table->keys[slot] = keys[i];
  }
}

static void count_distinct(uint64_t *checksum) {
  static uint32_t keys[20000], slots[8191];
  for (int i = keys[0] ? 19900 : 0; i < 20000; ++i)
    keys[i] = 1 + random_below(1500);

  struct Table exact = {scramble, same, 8191, 0, memset(slots, 0, sizeof slots)};
  insert_all(&exact, keys, 20000);
  struct Table rough = {by_tens, same_tens, 1021, 0, memset(slots, 0, sizeof slots)};
  insert_all(&rough, keys, 20000);
  mix(checksum, exact.count * 100000 + rough.count);
}

int main(int argc, char **argv) {
  repeat_and_report("distinct", count_distinct, parse_rounds(argc, argv));
}
