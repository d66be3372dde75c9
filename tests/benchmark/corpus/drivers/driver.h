// What the drivers share, in C and in C++.

#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// Unlike `assert`, this stays under NDEBUG.
#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))

static inline void fail(const char *condition) {
  fprintf(stderr, "failed: %s\n", condition);
  exit(1);
}

// Standard input must be a file.
static inline char *read_input(size_t *size) {
  REQUIRE(fseek(stdin, 0, SEEK_END) == 0);
  *size = ftell(stdin);
  rewind(stdin);
  char *bytes = (char *)malloc(*size);
  REQUIRE(bytes && fread(bytes, 1, *size, stdin) == *size);
  return bytes;
}

// FNV-1a.
static inline unsigned hash_bytes(const void *bytes, size_t size) {
  uint32_t hash = 2166136261u;
  for (size_t i = 0; i < size; ++i)
    hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619u;
  return hash;
}
