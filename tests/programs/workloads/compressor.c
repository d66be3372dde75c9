// Compresses and restores text: LZ77 matching on hash chains, then adaptive arithmetic coding.
#include "workload.h"

enum {
  TEXT_SIZE = 1 << 16, // A distance fits in two bytes.
  SHORTEST_MATCH = 4,
  LONGEST_MATCH = 255,
  HASH_BITS = 13,
  MATCH_ATTEMPTS = 16,
  PROBABILITY_BITS = 12,
  ADAPTATION_SHIFT = 4,
};

// A token is a length, then a literal if the length is zero and a distance otherwise.
typedef enum { LENGTH, LITERAL, DISTANCE_HIGH, DISTANCE_LOW, FIELDS } Field;

typedef struct {
  uint32_t low, high;
  uint32_t window; // When decoding, the last four bytes read.
  uint8_t *stream;
  uint16_t chance_of_one[FIELDS][256]; // Indexed by a one bit, then the bits of the byte so far.
} Coder;

static void start(Coder *coder, uint8_t *stream) {
  *coder = (Coder){.high = UINT32_MAX, .stream = stream};
  for (int field = 0; field < FIELDS; field++)
    for (int prefix = 0; prefix < 256; prefix++)
      coder->chance_of_one[field][prefix] = 1 << (PROBABILITY_BITS - 1);
}

static uint32_t split_point(const Coder *coder, uint16_t chance) {
  return coder->low + (uint32_t)((uint64_t)(coder->high - coder->low) * chance >> PROBABILITY_BITS);
}

static void narrow(Coder *coder, uint16_t *chance, bool bit) {
  uint32_t split = split_point(coder, *chance);
  if (bit) {
    coder->high = split;
    *chance += ((1 << PROBABILITY_BITS) - *chance) >> ADAPTATION_SHIFT;
  } else {
    coder->low = split + 1;
    *chance -= *chance >> ADAPTATION_SHIFT;
  }
}

static bool top_byte_is_settled(const Coder *coder) {
  return (coder->low ^ coder->high) >> 24 == 0;
}

static uint8_t shift_out(Coder *coder) {
  uint8_t byte = coder->low >> 24;
  coder->low <<= 8;
  coder->high = coder->high << 8 | 0xff;
  return byte;
}

static void shift_in(Coder *coder) {
  coder->window = coder->window << 8 | *coder->stream++;
}

static void encode(Coder *coder, Field field, uint8_t byte) {
  for (int position = 7, prefix = 1; position >= 0; position--) {
    bool bit = byte >> position & 1;
    narrow(coder, &coder->chance_of_one[field][prefix], bit);
    prefix = prefix << 1 | bit;
    while (top_byte_is_settled(coder))
      *coder->stream++ = shift_out(coder);
  }
}

static uint8_t decode(Coder *coder, Field field) {
  int prefix = 1;
  while (prefix < 256) {
    uint16_t *chance = &coder->chance_of_one[field][prefix];
    bool bit = coder->window <= split_point(coder, *chance);
    narrow(coder, chance, bit);
    prefix = prefix << 1 | bit;
    while (top_byte_is_settled(coder)) {
      shift_out(coder);
      shift_in(coder);
    }
  }
  return (uint8_t)prefix;
}

// Links each position to the previous one with the same hash. Zero ends a chain.
static void build_chains(const uint8_t *text, uint16_t *previous) {
  uint16_t latest[1 << HASH_BITS] = {0};
  for (int at = 0; at + SHORTEST_MATCH <= TEXT_SIZE; at++) {
    uint32_t word =
        text[at] | text[at + 1] << 8 | text[at + 2] << 16 | (uint32_t)text[at + 3] << 24;
    uint32_t hash = word * 0x9e3779b1 >> (32 - HASH_BITS);
    previous[at] = latest[hash];
    latest[hash] = at;
  }
}

typedef struct {
  int length, distance;
} Match;

static Match longest_match(const uint8_t *text, const uint16_t *previous, int at) {
  int limit = TEXT_SIZE - at < LONGEST_MATCH ? TEXT_SIZE - at : LONGEST_MATCH;
  Match best = {0, 0};
  for (int from = previous[at], tried = 0; from && tried < MATCH_ATTEMPTS;
       from = previous[from], tried++) {
    int length = 0;
    while (length < limit && text[from + length] == text[at + length])
      length++;
    if (length >= SHORTEST_MATCH && length > best.length)
      best = (Match){length, at - from};
  }
  return best;
}

static size_t compress(const uint8_t *text, uint8_t *packed) {
  static uint16_t previous[TEXT_SIZE];
  build_chains(text, previous);
  Coder coder;
  start(&coder, packed);
  for (int at = 0; at < TEXT_SIZE;) {
    Match match = longest_match(text, previous, at);
    encode(&coder, LENGTH, match.length);
    if (match.length == 0) {
      encode(&coder, LITERAL, text[at++]);
      continue;
    }
    encode(&coder, DISTANCE_HIGH, match.distance >> 8);
    encode(&coder, DISTANCE_LOW, match.distance & 0xff);
    at += match.length;
  }
  for (size_t i = 0; i < sizeof coder.low; i++)
    *coder.stream++ = shift_out(&coder);
  return coder.stream - packed;
}

static void decompress(uint8_t *packed, uint8_t *text) {
  Coder coder;
  start(&coder, packed);
  for (size_t i = 0; i < sizeof coder.window; i++)
    shift_in(&coder);
  for (int at = 0; at < TEXT_SIZE;) {
    int length = decode(&coder, LENGTH);
    if (length == 0) {
      text[at++] = decode(&coder, LITERAL);
      continue;
    }
    int distance = decode(&coder, DISTANCE_HIGH) << 8;
    distance |= decode(&coder, DISTANCE_LOW);
    for (; length > 0; length--, at++)
      text[at] = text[at - distance];
  }
}

// Words from a vocabulary in which, as in prose, a few are far more frequent than the rest.
static void write_text(uint8_t *text) {
  for (int at = 0; at < TEXT_SIZE;) {
    uint32_t word = random_below(1 + random_below(2000));
    for (uint32_t letters = word * word * 7919; letters && at < TEXT_SIZE; letters /= 26)
      text[at++] = 'a' + letters % 26;
    if (at < TEXT_SIZE)
      text[at++] = ' ';
  }
}

static void round_trip(uint64_t *checksum) {
  static uint8_t text[TEXT_SIZE], packed[2 * TEXT_SIZE], restored[TEXT_SIZE];
  write_text(text);
  size_t size = compress(text, packed);
  decompress(packed, restored);
  require(size < TEXT_SIZE, "the text to shrink");
  require(memcmp(text, restored, TEXT_SIZE) == 0, "the same text");
  mix_bytes(checksum, packed, size);
}

int main(int argc, char **argv) {
  repeat_and_report("packed", round_trip, parse_rounds(argc, argv));
}
