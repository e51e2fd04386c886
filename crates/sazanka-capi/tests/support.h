// Shared by the tests of the C interface and of the provider.

#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What is being tested, for the report of a failure.
static _Thread_local char subject[200];
#define SUBJECT(...) snprintf(subject, sizeof subject, __VA_ARGS__)

#define CHECK(condition)                                                                           \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      fprintf(stderr, "%s:%d: %s: not true: %s\n", __FILE__, __LINE__, subject, #condition);       \
      exit(1);                                                                                     \
    }                                                                                              \
  } while (0)

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
  uint8_t *at;
  size_t len;
} bytes;

static inline int is(const char *name, const char *other) { return name && !strcmp(name, other); }

static inline int same(const uint8_t *at, size_t len, bytes expected) {
  return len == expected.len && memcmp(at, expected.at, len) == 0;
}

// Fixed bytes with no pattern.
static inline void fill(uint8_t *at, size_t len, uint32_t seed) {
  for (size_t i = 0; i < len; i++) {
    seed = seed * 1664525 + 1013904223;
    at[i] = (uint8_t)(seed >> 24);
  }
}

static inline bytes from_hex(const char *hex, size_t repeat) {
  size_t len = strlen(hex) / 2;
  bytes result = {malloc(len * repeat + 1), len * repeat};
  for (size_t i = 0; i < result.len; i++) {
    const char *pair = hex + 2 * (i % len);
    result.at[i] = (uint8_t)strtoul((char[]){pair[0], pair[1], 0}, NULL, 16);
  }
  return result;
}

typedef struct {
  const char *cipher, *mode;
  size_t iterations;
  bytes key, iv, aad, plaintext, ciphertext;
} record;

// Passes `check` each line of records.jq on standard input, and returns how many there were.
static inline size_t each_record(void (*check)(const record *)) {
  char *line = NULL, *field[9];
  size_t room = 0, count = 0;
  while (getline(&line, &room, stdin) > 0) {
    for (size_t i = 0; i < COUNT(field); i++) CHECK((field[i] = strtok(i ? NULL : line, " \n")));
    record r = {.cipher = field[0], .mode = field[1], .iterations = strtoul(field[3], NULL, 10)};
    bytes *parts[] = {&r.key, &r.iv, &r.aad, &r.plaintext, &r.ciphertext};
    for (size_t i = 0; i < COUNT(parts); i++)
      *parts[i] = from_hex(field[4 + i] + 1, parts[i] == &r.plaintext ? (size_t)atol(field[2]) : 1);
    SUBJECT("record %zu, %s %s", ++count, r.cipher, r.mode);
    check(&r);
    for (size_t i = 0; i < COUNT(parts); i++) free(parts[i]->at);
  }
  free(line);
  CHECK(count > 0);
  return count;
}
