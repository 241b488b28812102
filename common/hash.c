#include "common/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static uint64_t word_at(const uint8_t *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

// Two chains run side by side, as each step waits for the multiplication before it.
Hash hash_bytes(Hash hash, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    Hash other = hash_add(hash, size);
    for (; size >= 16; at += 16, size -= 16) {
        hash = hash_add(hash, word_at(at, 8));
        other = hash_add(other, word_at(at + 8, 8));
    }
    if (size > 0)
        hash = hash_add(hash, word_at(at, size < 8 ? size : 8));
    if (size > 8)
        other = hash_add(other, word_at(at + 8, size - 8));
    return hash_add(hash_add(hash_add(hash, other.low), other.high), 0);
}

Hash hash_text(Hash hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

HashDigits hash_digits(Hash hash) {
    HashDigits digits;
    snprintf(digits.text, sizeof digits.text, "%016" PRIx64 "%016" PRIx64, hash.high, hash.low);
    return digits;
}
