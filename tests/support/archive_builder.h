// What the tests need of archives beyond encoders/zip.h.
#ifndef TESTS_SUPPORT_ARCHIVE_BUILDER_H
#define TESTS_SUPPORT_ARCHIVE_BUILDER_H

#include "encoders/zip.h"

// A Quake .pak of one file, whose contents it takes.
Writer build_pak(const char *name, Writer contents);
void zip_add_link(Zip *zip, const char *name, const char *target);

#endif
