#include "common/hash.h"

#include "common/array.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// xxHash is compiled into this file, so that a host of the library has nothing more to link.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

static Hash hash_words(const uint64_t *words, size_t count) {
    const XXH128_hash_t hash = XXH3_128bits(words, count * sizeof *words);
    return (Hash){hash.low64, hash.high64};
}

Hash hash_number(Hash hash, uint64_t number) {
    const uint64_t words[] = {hash.low, hash.high, number};
    return hash_words(words, COUNT_OF(words));
}

Hash hash_bytes(Hash hash, const void *bytes, size_t size) {
    const XXH128_hash_t part = XXH3_128bits(bytes, size);
    const uint64_t words[] = {hash.low, hash.high, part.low64, part.high64};
    return hash_words(words, COUNT_OF(words));
}

Hash hash_text(Hash hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

Hash hash_bytes_nocase(Hash hash, const char *text, size_t length) {
    char lower[256];
    while (length > 0) {
        const size_t count = MIN(length, sizeof lower);
        for (size_t i = 0; i < count; i++)
            lower[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
        hash = hash_bytes(hash, lower, count);
        text += count;
        length -= count;
    }
    return hash;
}

HashDigits hash_digits(Hash hash) {
    HashDigits digits;
    snprintf(digits.text, sizeof digits.text, "%016" PRIx64 "%016" PRIx64, hash.high, hash.low);
    return digits;
}
