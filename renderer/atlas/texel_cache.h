// Keeps what the atlas has worked out from a sprite's pixels in the host's cache. The size of each
// entry is known beforehand, and a hash at its end shows whether it is intact.
#ifndef RENDERER_ATLAS_TEXEL_CACHE_H
#define RENDERER_ATLAS_TEXEL_CACHE_H

#include "common/hash.h"
#include "common/library_names.h"

#include <wisp/core.h>

// Raise it when the layout of texels, their mip levels, their compression or compare.c changes.
#define TEXEL_CACHE_VERSION "1"

enum { TEXEL_CACHE_CHECK_BYTES = sizeof(Hash) };

// `inputs` is a hash of all that the data depends on. Returns false unless there is an intact entry
// with `size` bytes of data. Give the file back to the host's release_cache.
bool texel_cache_read(const wisp_host *host, Hash inputs, size_t size, wisp_file *file);
// `data` must have TEXEL_CACHE_CHECK_BYTES of room after its `size` bytes.
void texel_cache_write(const wisp_host *host, Hash inputs, uint8_t *data, size_t size);

#endif
