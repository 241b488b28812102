#include "renderer/atlas/texel_cache.h"

#include "sprites/data/cache_key.h"

#include <string.h>

static CacheKey key_of(Hash inputs) {
    return cache_key_of("texels", TEXEL_CACHE_VERSION, inputs);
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
