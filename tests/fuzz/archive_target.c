// Opens an archive and reads each file that it offers.
#include "engine/files/archive.h"
#include "tests/fuzz/sandbox.h"
#include "tests/fuzz/targets.h"
#include "tests/support/archive_builder.h"

#include <unistd.h>

enum { LARGEST_ENTRY_BYTES = 1 << 20 };

static void seed_archive(Seeds *seeds) {
    static const char TEXT[] = "echo again; echo again; echo again; echo again; echo again";
    ZipBuilder zip = {0};
    zip_builder_add(&zip, "gfx/Deep/a.cfg", TEXT, strlen(TEXT));
    zip_builder_add(&zip, "gfx/b", "b", 1);
    zip_builder_add(&zip, "../c", "c", 1);
    zip_builder_add(&zip, "empty/", "", 0);
    zip_builder_add_link(&zip, "gfx/link", "Deep/../b");
    add_seed(seeds, zip_builder_end(&zip));
    zip.is_zip64 = true;
    zip_builder_add(&zip, "gfx/a.cfg", TEXT, strlen(TEXT));
    add_seed(seeds, zip_builder_end(&zip));
    add_seed(seeds, build_pak("gfx/a.cfg", quoted(TEXT)));
}

// True if any entry could be read.
static bool read_entries(const Archive *archive) {
    bool has_read = false;
    for (size_t i = 0; i < archive->directory.entries.count; i++) {
        const char *name = archive->directory.entries.items[i].name;
        char *clean = search_name_clean(name);
        fuzz_require(clean && archive_directory_find(&archive->directory, name));
        free(clean);
        wisp_file file = {0};
        has_read |= archive_read(archive, name, LARGEST_ENTRY_BYTES, &file) == WISP_OK;
        read_every_byte(file.data, file.size);
        free((void *)file.data);
    }
    return has_read;
}

static bool run_archive(const FuzzInput *input) {
    const wisp_file *file = &input->files[0];
    char *path = scratch_pattern();
    const int descriptor = mkstemp(path);
    fuzz_require(descriptor >= 0 &&
                 write(descriptor, file->data, file->size) == (ssize_t)file->size);
    close(descriptor);
    Log *log = must(calloc(1, sizeof *log));
    log->is_silent = !getenv("WISP_FUZZ_LOG");
    Archive archive = {0};
    const bool is_open = archive_open(&archive, path, log);
    const bool has_read = is_open && read_entries(&archive);
    fuzz_require(is_open || log->written > 0);
    if (is_open)
        archive_close(&archive);
    log_clear(log);
    free(log);
    fuzz_require(remove(path) == 0);
    free(path);
    return has_read;
}

const FuzzTarget ARCHIVE_TARGET = {"archive", {"a.pk3"}, seed_archive, run_archive};
