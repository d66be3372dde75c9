// Functions of about 200 nodes each, for SpecializeAtRunTime.cpp. The last parameter is bound.

#include <stdint.h>

static int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

// A row of pixels, with arithmetic that a vectorizer takes.
void posterize(const uint8_t *in, uint8_t *out, int count, int levels) {
  const int step = 255 / (levels - 1);
  for (int i = 0; i < count; ++i) {
    const int dither = ((i ^ i >> 2) & 3) * step / 4 - step / 2;
    const int red = clamp(in[4 * i] * 9 / 8 - 16 + dither, 0, 255);
    const int green = clamp(in[4 * i + 1] * 9 / 8 - 16 + dither, 0, 255);
    const int blue = clamp(in[4 * i + 2] * 9 / 8 - 16 + dither, 0, 255);
    const int alpha = in[4 * i + 3] < step ? 0 : in[4 * i + 3];
    const int luma = (77 * red + 150 * green + 29 * blue + 128) >> 8;
    const int level = (luma + step / 2) / step * step;
    const int u = (-43 * red - 85 * green + 128 * blue) / levels >> 8;
    const int v = (128 * red - 107 * green - 21 * blue) / levels >> 8;
    out[4 * i] = clamp(level + (359 * v >> 8), 0, 255) * alpha / 255;
    out[4 * i + 1] = clamp(level - ((88 * u + 183 * v) >> 8), 0, 255) * alpha / 255;
    out[4 * i + 2] = clamp(level + (454 * u >> 8), 0, 255) * alpha / 255;
    out[4 * i + 3] = alpha;
  }
}

struct Row {
  int64_t key, price;
  int32_t quantity, discount, day;
  char status;
};

struct Group {
  int64_t key, count, revenue, least, greatest, squares, weekend, months[12];
};

// A query, with branches and a hash table.
void aggregate(const struct Row *rows, struct Group *groups, int count, int capacity) {
  for (const struct Row *row = rows; row < rows + count; ++row) {
    if (row->status == 'X' || row->day < 100 || row->day >= 465 || row->discount > 50)
      continue;
    uint64_t hash = row->key * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 31;
    struct Group *group = groups + hash % capacity;
    for (int probes = 1; group->count != 0 && group->key != row->key && probes < capacity; ++probes)
      group = groups + (hash + probes) % capacity;

    const int64_t revenue = row->price * row->quantity * (100 - row->discount) / 100;
    if (group->count++ == 0) {
      group->key = row->key;
      group->least = group->greatest = revenue;
    }
    group->revenue += row->status == 'R' ? -revenue : revenue;
    if (revenue < group->least)
      group->least = revenue;
    if (revenue > group->greatest)
      group->greatest = revenue;
    group->squares += (int64_t)row->quantity * row->quantity;
    group->months[row->day % 365 / 31] += revenue / capacity;
    if (row->day % 7 >= 5 && row->status != 'R')
      group->weekend += clamp(row->quantity, 1, 10) * row->price;
  }
}
