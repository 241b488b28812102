// 128-bit content hashes, from xxHash. They are wide enough that equal hashes stand for equal data,
// but they are not cryptographic.
//
// Each function extends the hash that it is given, so a hash of several parts is a chain of calls
// that starts from `(Hash){0}`. The parts stay apart: "ab" then "c" differs from "a" then "bc".
#ifndef COMMON_HASH_H
#define COMMON_HASH_H

#include "common/common_names.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Hash {
    uint64_t low, high;
} Hash;

static inline bool hash_equal(Hash a, Hash b) {
    return a.low == b.low && a.high == b.high;
}

Hash hash_number(Hash hash, uint64_t number);
Hash hash_bytes(Hash hash, const void *bytes, size_t size);
Hash hash_text(Hash hash, const char *text);
// Ignores the case of ASCII letters.
Hash hash_bytes_nocase(Hash hash, const char *text, size_t length);

typedef struct HashDigits {
    char text[33];
} HashDigits;

// In lower-case hexadecimal.
HashDigits hash_digits(Hash hash);

#endif
