// What the workloads share: a command line, repeatable random numbers and checksums.
//
// Each is run as `PROGRAM ROUNDS [FILE]`. Its time grows with ROUNDS, and what it prints depends on
// nothing but its arguments.
#pragma once

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void require(bool condition, const char *expectation) {
  if (!condition) {
    fprintf(stderr, "expected %s\n", expectation);
    exit(EXIT_FAILURE);
  }
}

static inline int parse_rounds(int argc, char **argv) {
  require(argc > 1 && atoi(argv[1]) > 0, "a positive number of rounds");
  return atoi(argv[1]);
}

// Returns the contents of FILE with a zero byte after them. The caller frees them.
static inline char *read_input_file(int argc, char **argv) {
  FILE *file = argc > 2 ? fopen(argv[2], "rb") : NULL;
  require(file != NULL, "a readable file after the number of rounds");
  fseek(file, 0, SEEK_END);
  size_t size = (size_t)ftell(file);
  rewind(file);
  char *contents = (char *)calloc(size + 1, 1);
  require(fread(contents, 1, size, file) == size, "to read the whole file");
  fclose(file);
  return contents;
}

// The high half of a linear congruential generator, with Knuth's MMIX constants.
static inline uint32_t random_bits(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(state >> 32);
}

static inline uint32_t random_below(uint32_t bound) {
  return (uint32_t)((uint64_t)random_bits() * bound >> 32);
}

// In [0, 1).
static inline double random_fraction(void) {
  return random_bits() * 0x1p-32;
}

// Folds a value into a checksum. Order matters, and every bit reaches every other.
static inline void mix(uint64_t *checksum, uint64_t value) {
  uint64_t product = (*checksum + value + 1) * 0x9e3779b97f4a7c15U;
  *checksum = product ^ product >> 29;
}

static inline void mix_double(uint64_t *checksum, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  mix(checksum, bits);
}

// Takes a word at a time, so that checking costs little beside the work that is checked.
static inline void mix_bytes(uint64_t *checksum, const void *data, size_t size) {
  const unsigned char *bytes = (const unsigned char *)data;
  uint64_t word;
  for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
    memcpy(&word, bytes, sizeof word);
    mix(checksum, word);
  }
  while (size-- > 0)
    mix(checksum, *bytes++);
}

static inline void report(const char *name, uint64_t checksum) {
  printf("%-16s %016" PRIx64 "\n", name, checksum);
}

// A piece of work that folds its results into a checksum.
typedef void Kernel(uint64_t *checksum);

static inline void repeat_and_report(const char *name, Kernel *kernel, int rounds) {
  uint64_t checksum = 0;
  for (int round = 0; round < rounds; round++)
    kernel(&checksum);
  report(name, checksum);
}
