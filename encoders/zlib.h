// Compression for the PNG and Aseprite writers.
#ifndef ENCODERS_ZLIB_H
#define ENCODERS_ZLIB_H

#include "common/writer.h"

// The values are libdeflate's compression levels.
typedef enum ZlibLevel { ZLIB_QUICK = 6, ZLIB_SMALL = 10 } ZlibLevel;

// Appends the data as a zlib stream, or sets out->failed.
void write_zlib(Writer *out, const void *data, size_t size, ZlibLevel level);

#endif
