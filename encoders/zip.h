// Writing a zip, which is what a .pk3 is. It holds no times, owners or modes of the files, so the
// same files in the same order give the same bytes.
#ifndef ENCODERS_ZIP_H
#define ENCODERS_ZIP_H

#include "common/writer.h"

// Zero is an empty one. When memory runs out, file.failed is set in the end.
typedef struct Zip {
    Writer file, directory;
    uint32_t count;
} Zip;

// False, with nothing added, past the format's 65,534 files or 4 GiB.
bool zip_add(Zip *zip, const char *name, const void *data, size_t size);
// Gives the file, for the caller to free.
Writer zip_end(Zip *zip);

#endif
