#include "renderer/atlas/texel_cache.h"

#include <stdio.h>
#include <string.h>

typedef struct TexelCacheKey {
    char text[64];
} TexelCacheKey;

static TexelCacheKey key_of(Hash inputs) {
    TexelCacheKey key;
    snprintf(key.text, sizeof key.text, "texels-%s",
             hash_digits(hash_text(inputs, WISP_VERSION " " TEXEL_CACHE_VERSION)).text);
    return key;
}

bool texel_cache_read(const wisp_host *host, Hash inputs, size_t size, wisp_file *file) {
    wisp_file entry = {0};
    if (!host->read_cache || !host->read_cache(host->user, key_of(inputs).text, &entry))
        return false;
    if (entry.size == size + TEXEL_CACHE_CHECK_BYTES) {
        const Hash check = hash_bytes(inputs, entry.data, size);
        if (memcmp(&check, (const uint8_t *)entry.data + size, sizeof check) == 0) {
            *file = entry;
            return true;
        }
    }
    host->release_cache(host->user, &entry);
    return false;
}

void texel_cache_write(const wisp_host *host, Hash inputs, uint8_t *data, size_t size) {
    if (!host->write_cache)
        return;
    const Hash check = hash_bytes(inputs, data, size);
    memcpy(data + size, &check, sizeof check);
    host->write_cache(host->user, key_of(inputs).text, data, size + sizeof check);
}
