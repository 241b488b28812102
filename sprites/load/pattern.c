#include "sprites/load/pattern.h"

#include "common/allocator.h"
#include "sprites/formats/table.h"

#include <stdlib.h>

#define DIGITS "0123456789"

// For a host that cannot list. Film software starts a shot at frame 1001.
enum { LATEST_FIRST_NUMBER = 1001, LONGEST_GAP = 100, MAX_PADDING = 20 };

// The place of the number within a pattern.
typedef struct NumberField {
    const char *start, *end; // both null if there is none
    int digits;              // to pad the number to
} NumberField;

// The last field counts, as it does in Blender.
static NumberField find_field(const char *pattern) {
    NumberField field = {0};
    for (const char *c = text_base_name(pattern); *c;) {
        const size_t hashes = strspn(c, "#"), width = *c == '%' ? strspn(c + 1, DIGITS) : 0;
        if (hashes > 0)
            field = (NumberField){c, c + hashes, (int)MIN(hashes, MAX_PADDING)};
        else if (*c == '%' && c[1 + width] == 'd')
            field =
                (NumberField){c, c + width + 2, (int)MIN(strtoul(c + 1, NULL, 10), MAX_PADDING)};
        c = field.start == c ? field.end : c + 1;
    }
    return field;
}

bool is_pattern(const char *name) {
    return find_field(name).start != NULL;
}

// Blender adds the extension to a pattern that has none, so such a pattern fits any picture.
static bool has_ending(const char *rest, const char *ending) {
    return text_equal_nocase(rest, ending) ||
           (text_starts_with_nocase(rest, ending) && frame_extension_rank(ending) == 0 &&
            rest + strlen(ending) == strrchr(rest, '.') && frame_extension_rank(rest) > 0);
}

bool pattern_match(const char *pattern, const char *file, uint64_t *number) {
    const NumberField field = find_field(pattern);
    const size_t start = field.start ? (size_t)(field.start - pattern) : 0;
    if (!field.start || strlen(file) <= start ||
        !hash_equal(hash_bytes_nocase((Hash){0}, pattern, start),
                    hash_bytes_nocase((Hash){0}, file, start)))
        return false;
    const size_t digits = strspn(file + start, DIGITS);
    *number = strtoull(file + start, NULL, 10);
    return digits > 0 && has_ending(file + start + digits, field.end);
}

static bool fits_pattern(const char *entry, const char *pattern) {
    return pattern_match(pattern, entry, &(uint64_t){0});
}

static bool probe_numbers(const Fetcher *fetcher, const char *pattern, Listing *files,
                          Report *report) {
    const NumberField field = find_field(pattern);
    uint32_t last = LATEST_FIRST_NUMBER;
    for (uint32_t number = 0; number <= last && files->count <= MAX_IMAGES; number++) {
        char *name = text_format("%.*s%0*u%s", (int)(field.start - pattern), pattern, field.digits,
                                 number, field.end);
        const wisp_status status = name ? fetch_probe(fetcher, name) : WISP_ERROR_MEMORY;
        const bool is_found = status != WISP_ERROR_NOT_FOUND && status != WISP_ERROR_MEMORY;
        const bool is_added =
            is_found && listing_add(files, text_copy(text_base_name(name)), report);
        memory_free(name);
        if (status == WISP_ERROR_MEMORY || is_found != is_added)
            return report_no_memory(report);
        last = is_found ? number + LONGEST_GAP : last;
    }
    return true;
}

bool pattern_find_files(const Fetcher *fetcher, const char *pattern, Listing *files,
                        Report *report) {
    if (!fetch_can_list(fetcher))
        return probe_numbers(fetcher, pattern, files, report);
    char *folder = folder_of(pattern);
    const EntryFilter filter = {fits_pattern, text_base_name(pattern)};
    const bool is_listed =
        folder ? fetch_listing(fetcher, folder, filter, files, report) : report_no_memory(report);
    memory_free(folder);
    return is_listed;
}
