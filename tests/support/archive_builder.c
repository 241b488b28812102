#include "tests/support/archive_builder.h"

#include "tests/support/check.h"

Writer build_pak(const char *name, Writer contents) {
    Writer file = {0};
    char padded[56] = {0};
    memcpy(padded, name, strlen(name) + 1);
    write_text(&file, "PACK");
    write_u32(&file, 12 + (uint32_t)contents.size);
    write_u32(&file, 64);
    write_bytes(&file, contents.data, contents.size);
    write_bytes(&file, padded, sizeof padded);
    write_u32(&file, 12);
    write_u32(&file, (uint32_t)contents.size);
    writer_free(&contents);
    return file;
}

void zip_add_link(Zip *zip, const char *name, const char *target) {
    enum { TOP_OF_MODE = 41, LINK_MODE = 0120777 };
    const size_t listing = zip->directory.size;
    assert_true(zip_add(zip, name, target, strlen(target)));
    zip->directory.data[listing + TOP_OF_MODE] = LINK_MODE >> 8;
}
