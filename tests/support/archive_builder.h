// Writes .pak and zip files byte by byte, so that a test can also spoil any field of them.
#ifndef TESTS_SUPPORT_ARCHIVE_BUILDER_H
#define TESTS_SUPPORT_ARCHIVE_BUILDER_H

#include "common/writer.h"

// A Quake .pak of one file. It frees `contents`.
Writer build_pak(const char *name, Writer contents);

// A zeroed builder makes an empty zip.
typedef struct ZipBuilder {
    Writer file;      // the local headers and the data
    Writer directory; // the central headers
    uint32_t count;
    bool is_zip64; // puts the sizes, offsets and counts in Zip64 fields; set it before adding files
    Writer extra;  // an extra field for the central header of the next file; adding that empties it
} ZipBuilder;

// Adds a file as Unix programs do, with its name marked as UTF-8. It is deflated if that makes it
// smaller.
void zip_builder_add(ZipBuilder *zip, const char *name, const void *data, size_t size);
void zip_builder_add_link(ZipBuilder *zip, const char *name, const char *target);
// Gives the whole zip, which the caller frees, and leaves the builder zeroed.
Writer zip_builder_end(ZipBuilder *zip);

#endif
