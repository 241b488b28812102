// A 128-bit content hash: wide enough that equal hashes stand for equal data. Not cryptographic.
#ifndef COMMON_HASH_H
#define COMMON_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Hash {
    uint64_t low, high;
} Hash;

static inline Hash hash_add(Hash hash, uint64_t word) {
    const uint64_t low = (hash.low ^ word) * 0x9e3779b97f4a7c15U + 1;
    const uint64_t high = (hash.high + word + (hash.low >> 7)) * 0xd6e8feb86659fd93U;
    return (Hash){low ^ low >> 32, high ^ high >> 29};
}

static inline bool hash_equal(Hash a, Hash b) {
    return a.low == b.low && a.high == b.high;
}

// Both take in the length too, so "ab" then "c" differs from "a" then "bc".
Hash hash_bytes(Hash hash, const void *bytes, size_t size);
Hash hash_text(Hash hash, const char *text);

typedef struct HashDigits {
    char text[33];
} HashDigits;

// In lower-case hexadecimal.
HashDigits hash_digits(Hash hash);

#endif
