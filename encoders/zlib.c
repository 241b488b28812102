#include "encoders/zlib.h"

#include <libdeflate.h>
#include <stdlib.h>

void write_zlib(Writer *out, const void *data, size_t size, ZlibLevel level) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor((int)level);
    const size_t bound = compressor ? libdeflate_zlib_compress_bound(compressor, size) : 0;
    uint8_t *packed = compressor ? malloc(bound) : NULL;
    if (packed)
        write_bytes(out, packed, libdeflate_zlib_compress(compressor, data, size, packed, bound));
    out->failed |= !packed;
    free(packed);
    libdeflate_free_compressor(compressor);
}
