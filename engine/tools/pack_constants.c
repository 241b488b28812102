#include "engine/tools/pack_constants.h"

#include <ctype.h>
#include <libdeflate.h>

// Appends a name to an identifier. Letters become upper case, and a character beyond ASCII becomes
// its code point, such as U00E9. A run of other characters becomes a single underscore, because C++
// reserves identifiers with two in a row.
static void write_words(Writer *identifier, const char *name) {
    for (bool starts_word = true; *name;) {
        const uint32_t character = text_next_character(&name);
        const bool is_plain = character < 0x80 && isalnum((int)character);
        if (is_plain)
            write_format(identifier, "%s%c", starts_word ? "_" : "", toupper((int)character));
        else if (character >= 0x80)
            write_format(identifier, "_U%04X", character);
        starts_word = !is_plain;
    }
}

// Returns a C string literal, for the caller to free. It is all ASCII, so that it has the same
// bytes under any compiler. A question mark is escaped because two of them could begin a trigraph.
static char *literal_of(const char *text) {
    Writer literal = {0};
    write_text(&literal, "\"");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < ' ' || *c > '~')
            write_format(&literal, "\\%03o", *c);
        else
            write_format(&literal, "%s%c", strchr("\"\\?", *c) ? "\\" : "", *c);
    write_text(&literal, "\"");
    return string_take(&literal);
}

// Takes ownership of `value`. `part` names a sequence, region or skin, and is empty for the file.
static void add_constant(PackConstants *constants, const char *kind, const char *file,
                         const char *part, char *value) {
    Writer identifier = {0};
    write_text(&identifier, kind);
    write_words(&identifier, file);
    write_words(&identifier, part);
    const uint32_t of_file = libdeflate_crc32(0, file, strlen(file) + 1);
    PackConstant constant = {string_take(&identifier),
                             .checksum = libdeflate_crc32(of_file, part, strlen(part))};
    constant.value = value;
    MUST_PUSH(*constants, constant);
}

void constants_add_file(PackConstants *constants, const char *name) {
    add_constant(constants, "FILE", name, "", literal_of(name));
}

// When sequences or skins share a name, only the first gets constants, as only it can be found.
void constants_add_sprite(PackConstants *constants, const wisp_library *library,
                          wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    add_constant(constants, "SPRITE", info->name, "", literal_of(info->name));
    for (int32_t i = 0, found; i < (int32_t)info->sequence_count; i++) {
        const char *name = wisp_get_sequence(library, sprite, i)->name;
        if (wisp_find_sequence(library, sprite, name, &found) != WISP_OK || found != i)
            continue;
        add_constant(constants, "SEQUENCE", info->name, name, literal_of(name));
        add_constant(constants, "FRAME", info->name, name, string_format("%d", i));
    }
    for (uint32_t i = 0; i < info->region_count; i++) {
        const char *name = wisp_get_region(library, sprite, i)->name;
        add_constant(constants, "REGION", info->name, name, literal_of(name));
    }
    for (int32_t i = 0, found; i < (int32_t)info->skin_count; i++)
        if (wisp_find_skin(library, sprite, info->skins[i], &found) == WISP_OK && found == i)
            add_constant(constants, "SKIN", info->name, info->skins[i], string_format("%d", i));
}

void constants_add_group(PackConstants *constants, const wisp_library *library,
                         wisp_sprite sprite) {
    const size_t first = constants->count;
    constants_add_sprite(constants, library, sprite);
    for (size_t i = first; i < constants->count; i++)
        constants->items[i].gives_way = true;
}

static int compare_identifiers(const void *a, const void *b) {
    return strcmp((*(PackConstant *const *)a)->identifier, (*(PackConstant *const *)b)->identifier);
}

// Every constant of a clash gets a suffix. Adding a file can therefore remove a constant that code
// uses, but never change its meaning. The suffix is the checksum, or else the constant's index,
// which settles a clash that the checksum left. Returns whether there was a clash.
static bool rename_clashes(PackConstants *constants, bool by_checksum) {
    PackConstant **sorted = must(calloc(constants->count + 1, sizeof(PackConstant *)));
    for (size_t i = 0; i < constants->count; i++)
        sorted[i] = &constants->items[i];
    qsort(sorted, constants->count, sizeof(PackConstant *), compare_identifiers);
    bool has_clash = false;
    for (size_t first = 0, end = 0; first < constants->count; first = end) {
        size_t firm_count = 0;
        while (end < constants->count && compare_identifiers(&sorted[first], &sorted[end]) == 0)
            firm_count += !sorted[end++]->gives_way;
        for (size_t i = first; end - first > 1 && i < end; i++) {
            if (firm_count == 1 && !sorted[i]->gives_way)
                continue;
            char *shared = sorted[i]->identifier;
            const uint32_t place = (uint32_t)(sorted[i] - constants->items);
            sorted[i]->identifier =
                string_format("%s_%08X", shared, by_checksum ? sorted[i]->checksum : place);
            free(shared);
            has_clash = true;
        }
    }
    free(sorted);
    return has_clash;
}

Writer constants_write(PackConstants *constants) {
    for (bool is_first = true; rename_clashes(constants, is_first);)
        is_first = false;
    Writer lines = {0}, header = {0};
    bool follows_file = false;
    for (size_t i = 0; i < constants->count; i++) {
        const PackConstant *constant = &constants->items[i];
        const bool is_file = text_starts_with_nocase(constant->identifier, "FILE");
        if (text_starts_with_nocase(constant->identifier, "SPRITE") || (is_file && !follows_file))
            write_text(&lines, "\n");
        write_format(&lines, "#define %s %s\n", constant->identifier, constant->value);
        follows_file = is_file;
    }
    const uint32_t guard = libdeflate_crc32(0, writer_text(&lines), lines.size);
    write_format(&header,
                 "/* The names in a pack. `wisp pack` wrote this file: do not edit it. */\n"
                 "#ifndef WISP_PACK_%08X_H\n#define WISP_PACK_%08X_H\n%s\n#endif\n",
                 guard, guard, writer_text(&lines));
    header.failed |= lines.failed;
    writer_free(&lines);
    return header;
}

void constants_free(PackConstants *constants) {
    for (size_t i = 0; i < constants->count; i++) {
        free(constants->items[i].identifier);
        free(constants->items[i].value);
    }
    free(constants->items);
}
