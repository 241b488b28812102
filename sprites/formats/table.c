#include "sprites/formats/table.h"

#include "sprites/formats/decoders.h"
#include "sprites/formats/doom_names.h"
#include "sprites/formats/unsupported.h"
#include "sprites/formats/wad.h"

#include <stdio.h>
#include <string.h>

// Formats are tried in this order, so those with the weakest signatures come last.
static const Format FORMATS[] = {
    {.name = "gif",
     .title = "GIF",
     .extensions = {{".gif", .picture_rank = 6, .sheet_rank = 3}},
     .recognize = recognize_gif,
     .has_sure_signature = true,
     .decode = decode_gif},
    {.name = "png",
     .animated_name = "apng",
     .title = "PNG",
     .extensions = {{".png", .picture_rank = 1, .sheet_rank = 1}, {".apng", .picture_rank = 7}},
     .recognize = recognize_png,
     .has_sure_signature = true,
     .decode = decode_png},
    {.name = "webp",
     .title = "WebP",
     .extensions = {{".webp", .picture_rank = 5, .sheet_rank = 2}},
     .recognize = recognize_webp,
     .has_sure_signature = true,
     .decode = decode_webp},
    {.name = "spr",
     .title = ".spr",
     .extensions = {{.text = ".spr"}},
     .recognize = recognize_spr,
     .has_sure_signature = true,
     .decode = decode_spr,
     .further_files = FURTHER_SPR_REPLACEMENTS,
     .uses_game_palette = true,
     .skips_cache = true},
    {.name = "sp2",
     .title = ".sp2",
     .extensions = {{.text = ".sp2"}},
     .recognize = recognize_sp2,
     .has_sure_signature = true,
     .decode = decode_sp2,
     .further_files = FURTHER_SP2_PICTURES,
     .skips_cache = true},
    {.name = DOOM_FORMAT,
     .title = "Doom WAD",
     .extensions = {{.text = "wad"}}, // without a dot, so that it covers .iwad and .pwad
     .recognize = recognize_wad,
     .decode = decode_doom,
     .is_indexed = true,
     .skips_cache = true,
     .open_container = wad_open},
    {.name = "aseprite",
     .title = "Aseprite",
     .extensions = {{".aseprite", .picture_rank = 2}, {".ase", .picture_rank = 3}},
     .recognize = recognize_aseprite,
     .decode = decode_aseprite,
     .has_layers = true},
    {.name = "jpeg",
     .title = "JPEG",
     .extensions = {{".jpg", .picture_rank = 8, .sheet_rank = 4}, {".jpeg", .picture_rank = 9}},
     .recognize = recognize_jpeg,
     .has_sure_signature = true,
     .decode = decode_jpeg},
    {.name = "bmp",
     .title = "BMP",
     .extensions = {{".bmp", .picture_rank = 10, .sheet_rank = 6}},
     .recognize = recognize_bmp,
     .decode = decode_bmp,
     .skips_cache = true},
    {.name = "pcx",
     .title = "PCX",
     .extensions = {{".pcx", .picture_rank = 11, .sheet_rank = 7}},
     .recognize = recognize_pcx,
     .decode = decode_pcx,
     .skips_cache = true},
    {.name = "tga",
     .title = "TGA",
     .extensions = {{".tga", .picture_rank = 4, .sheet_rank = 5}},
     .recognize = recognize_tga,
     .decode = decode_tga,
     .skips_cache = true},
    {.name = "lmp",
     .title = ".lmp",
     .extensions = {{.text = ".lmp"}},
     .recognize = recognize_lmp,
     .decode = decode_lmp,
     .uses_game_palette = true,
     .skips_cache = true},
    {.name = "people",
     .title = "PeopleSprites*.dat",
     .extensions = {{.text = ".dat"}},
     .name_prefix = "PeopleSprites",
     .decode = decode_people,
     .is_indexed = true,
     .shifts_columns = true,
     .skips_cache = true},
    {.name = FRAMES_FORMAT, .decode = decode_frames},
};

static bool has_extension(const Format *format, const char *name) {
    for (size_t i = 0; i < COUNT_OF(format->extensions) && format->extensions[i].text; i++)
        if (text_ends_with_nocase(name, format->extensions[i].text))
            return true;
    return false;
}

static void fail_as_unknown(Report *report) {
    char titles[sizeof report->cause];
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(FORMATS) && length < sizeof titles; i++)
        if (FORMATS[i].title)
            length += (size_t)snprintf(titles + length, sizeof titles - length, "%s%s",
                                       i ? ", " : "", FORMATS[i].title);
    report_fail(report, WISP_ERROR_FORMAT, "unknown format (not %s or a sheet)", titles);
}

const Format *format_recognize(const Reader *file, const char *name, Report *report) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].name_prefix && has_extension(&FORMATS[i], name) &&
            text_starts_with_nocase(text_base_name(name), FORMATS[i].name_prefix))
            return &FORMATS[i];
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].recognize && FORMATS[i].recognize(file))
            return &FORMATS[i];
    if (file->size == 0)
        report_fail(report, WISP_ERROR_FORMAT, "the file is empty");
    else if (!explain_unsupported(file, name, report))
        fail_as_unknown(report);
    return NULL;
}

const Format *format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (strcmp(name, FORMATS[i].name) == 0 ||
            (FORMATS[i].animated_name && strcmp(name, FORMATS[i].animated_name) == 0))
            return &FORMATS[i];
    return NULL;
}

static bool decode_picture(Decoding *picture) {
    const Format *format = format_recognize(&picture->file, picture->report->file, picture->report);
    if (format && format->extensions[0].picture_rank == 0)
        return report_fail(picture->report, WISP_ERROR_FORMAT,
                           "a %s file cannot be part of another sprite; save it as PNG",
                           format->title);
    return format && format_decode(format, picture);
}

bool format_decode(const Format *format, Decoding *decoding) {
    Sprite *sprite = decoding->sprite;
    decoding->decode_picture = decode_picture;
    sprite->info.format = format->name;
    if (!format->decode(decoding))
        return false;
    return sprite->images.count > 0 ||
           report_fail(decoding->report, WISP_ERROR_DAMAGED, "the file holds no image");
}

static const char *ranked_extension(uint32_t index, bool for_sheet) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        for (size_t k = 0; k < COUNT_OF(FORMATS[i].extensions); k++) {
            const Extension *extension = &FORMATS[i].extensions[k];
            if ((for_sheet ? extension->sheet_rank : extension->picture_rank) == index + 1ULL)
                return extension->text;
        }
    }
    return NULL;
}

const char *sheet_image_extension(uint32_t index) {
    return ranked_extension(index, true);
}

uint32_t frame_extension_rank(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        for (size_t k = 0; k < COUNT_OF(FORMATS[i].extensions); k++) {
            const Extension *extension = &FORMATS[i].extensions[k];
            if (extension->picture_rank > 0 && format_can_be_sheet(&FORMATS[i]) &&
                text_ends_with_nocase(name, extension->text))
                return extension->picture_rank;
        }
    }
    return 0;
}

const char *wisp_picture_extension(uint32_t index) {
    return ranked_extension(index, false);
}

bool is_archive_name(const char *name) {
    static const char *const EXTENSIONS[] = {".pk3", ".ipk3", ".pke", ".zip", ".pak"};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
        if (text_ends_with_nocase(name, EXTENSIONS[i]))
            return true;
    return false;
}

static wisp_name_kind classify_ending(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (has_extension(&FORMATS[i], name))
            return FORMATS[i].open_container ? WISP_NAME_COLLECTION : WISP_NAME_SPRITE;
    return is_archive_name(name) ? WISP_NAME_COLLECTION : WISP_NAME_OTHER;
}

// A folder can have any name, so there the four letters alone mark the name as a collection's.
const char *wisp_inner_name(const char *name) {
    const char *colon = name ? strrchr(name, ':') : NULL;
    if (!colon || colon == name || strchr(colon, '/'))
        return NULL;
    char ending[16]; // longer than any extension
    const int length = (int)MIN(colon - name, (ptrdiff_t)sizeof ending - 1);
    snprintf(ending, sizeof ending, "%.*s", length, colon - length);
    const wisp_name_kind kind = classify_ending(ending);
    const bool is_in_folder = kind == WISP_NAME_OTHER && doom_is_prefix(colon + 1);
    return kind == WISP_NAME_COLLECTION || is_in_folder ? colon + 1 : NULL;
}

// Quake keeps these tables beside its pictures, with the same extension.
static bool is_quake_table(const char *name) {
    static const char *const TABLES[] = {"palette.lmp", "colormap.lmp", "pop.lmp"};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        if (text_equal_nocase(text_base_name(name), TABLES[i]))
            return true;
    return false;
}

wisp_name_kind wisp_classify_name(const char *name) {
    if (!name || is_quake_table(name))
        return WISP_NAME_OTHER;
    if (wisp_inner_name(name) || text_ends_with_nocase(name, ".json"))
        return WISP_NAME_SPRITE;
    const wisp_name_kind kind = classify_ending(name);
    return kind == WISP_NAME_OTHER && has_unsupported_extension(name) ? WISP_NAME_UNSUPPORTED
                                                                      : kind;
}

bool wisp_takes_file(const char *name, const void *head, size_t size) {
    const Reader file = reader_over(head, head ? size : 0);
    for (size_t i = 0; head && i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].has_sure_signature && FORMATS[i].recognize(&file))
            return true;
    const wisp_name_kind kind = wisp_classify_name(name);
    return kind == WISP_NAME_SPRITE || kind == WISP_NAME_UNSUPPORTED;
}
