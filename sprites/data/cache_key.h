// The name of an entry in the host's cache.
#ifndef SPRITES_DATA_CACHE_KEY_H
#define SPRITES_DATA_CACHE_KEY_H

#include "common/hash.h"
#include "common/library_names.h"

#include <stdio.h>
#include <wisp/core.h>

typedef struct CacheKey {
    char text[64];
} CacheKey;

// `version` is that of the kind of entry, and `inputs` a hash of all that the entry depends on.
static inline CacheKey cache_key_of(const char *kind, const char *version, Hash inputs) {
    CacheKey key;
    snprintf(key.text, sizeof key.text, "%s-%s", kind,
             hash_digits(hash_text(hash_text(inputs, WISP_VERSION), version)).text);
    return key;
}

#endif
