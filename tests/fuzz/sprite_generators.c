#include "tests/fuzz/generators.h"
#include "tests/support/ase_builder.h"
#include "tests/support/wad_builder.h"

void write_each(Writer *text, uint32_t n, const char *format) {
    Writer pattern = quoted(format);
    for (uint32_t i = 0; i < n; i++)
        write_format(text, writer_text(&pattern), i, i, i);
    writer_free(&pattern);
}

static const char *sprite_of_file(Writer file) {
    sandbox_put("heap", file);
    return "spawn heap";
}

static void put_settings(const char *before, uint32_t n, const char *format, const char *after) {
    Writer json = quoted(before);
    write_each(&json, n, format);
    write_each(&json, 1, after);
    sandbox_put("heap.json", json);
}

const char *generate_gif_frames(uint32_t n) {
    Writer file = quoted("GIF89a");
    BYTES(&file, 2, 0, 2, 0, 0x80, 0, 0, 0, 0, 0, 9, 9, 9);
    while (n-- > 0) // one pixel
        BYTES(&file, ',', 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x4c, 1, 0);
    return sprite_of_file(file);
}

const char *generate_apng_frames(uint32_t n) {
    Writer file = quoted("\x89PNG\r\n\x1a\n"), rows = {0}, body = {0};
    png_write_rows(&rows, &RED, 1, 1);
    BYTES(&body, 0, 0, 0, 1, 0, 0, 0, 1, 8, 6, 0, 0, 0);
    png_write_chunk(&file, "IHDR", &body);
    body.size = 0;
    write_u32_be(&body, n);
    write_u32_be(&body, 0);
    png_write_chunk(&file, "acTL", &body);
    png_write_chunk(&file, "IDAT", &rows);
    for (uint32_t i = 0; i < 2 * n; i++) {
        body.size = 0;
        write_u32_be(&body, i);
        if (i % 2)
            write_bytes(&body, rows.data, rows.size);
        else
            BYTES(&body, [3] = 1, [7] = 1, [21] = 0);
        png_write_chunk(&file, i % 2 ? "fdAT" : "fcTL", &body);
    }
    png_write_chunk(&file, "IEND", &(Writer){0});
    writer_free(&body);
    writer_free(&rows);
    return sprite_of_file(file);
}

const char *generate_webp_frames(uint32_t n) {
    enum { RIFF_BYTES = 12 };
    Writer still = test_image_encode(test_image_solid(1, 1, RED), encode_webp),
           file = quoted("RIFF");
    const uint8_t *chunk = still.data + RIFF_BYTES;
    while (memcmp(chunk, "VP8L", 4) != 0)
        chunk++;
    const uint32_t size = 8 + (chunk[4] + 1U) / 2 * 2;
    write_u32(&file, 4 + 18 + 14 + n * (24 + size));
    write_text(&file, "WEBP");
    BYTES(&file, 'V', 'P', '8', 'X', 10, [8] = 2, [18] = 'A', 'N', 'I', 'M', 6, [31] = 0);
    for (uint32_t i = 0; i < n; i++) {
        BYTES(&file, 'A', 'N', 'M', 'F', (uint8_t)(16 + size), [23] = 0);
        write_bytes(&file, chunk, size);
    }
    writer_free(&still);
    return sprite_of_file(file);
}

const char *generate_spr_frames(uint32_t n) {
    return sprite_of_file(test_image_encode(test_image_noise(2, 2, n, 1), encode_spr));
}

const char *generate_pixels(uint32_t n) {
    return sprite_of_file(test_image_encode(test_image_noise((int32_t)n, 256, 1, 1), encode_png));
}

static const char *end_frames(Ase *ase, uint32_t frames) {
    while (frames-- > 0)
        ase_end_frame(ase, 100);
    return sprite_of_file(ase_end(ase));
}

const char *generate_aseprite_frames(uint32_t n) {
    return end_frames(&(Ase){.width = 2, .height = 2}, n);
}

const char *generate_layers(uint32_t n) {
    Ase ase = {.width = 2, .height = 2};
    for (uint32_t i = 0; i < n; i++) {
        char name[16];
        snprintf(name, sizeof name, "layer%u", i);
        ase_layer(&ase, (LayerPlan){.name = name});
        Writer cel = ase_cel_start((CelPlan){.layer = (uint16_t)i}, 0);
        BYTES(&cel, 1, 0, 1, 0, 9, 9, 9, 9);
        ase_chunk(&ase, 0x2005, cel);
    }
    return end_frames(&ase, 1);
}

// There are as many skins as layers, and each names a layer that does not exist.
const char *generate_skins(uint32_t n) {
    put_settings("{'skins': {", n, "'skin%u': ['layer%u', 'lair%u'],", "}}");
    return generate_layers(n);
}

// There is a sequence for each tag, and every second one names a tag that does not exist.
const char *generate_tags(uint32_t n) {
    Ase ase = {.width = 2, .height = 2};
    Writer tags = {0};
    write_u16(&tags, n);
    write_zeros(&tags, 8);
    for (uint32_t i = 0; i < n; i++) {
        write_zeros(&tags, 17);
        write_u16(&tags, 8);
        write_format(&tags, "tag%05u", i);
    }
    ase_chunk(&ase, 0x2018, tags);
    put_settings("{'sequences': [", n / 2, "{'tag': 'tag%05u'}, {'tag': 'tog%05u'},", "]}");
    return end_frames(&ase, 1);
}

// There are as many of these as frames, and none of them fits the image.
const char *generate_slices(uint32_t n) {
    Ase ase = {.width = 2, .height = 2};
    for (uint32_t i = 0; i < n; i++) {
        Writer slice = {0};
        BYTES(&slice, 1, [12] = 1, 0, 's', [27] = 9, [31] = 9, [34] = 0);
        ase_chunk(&ase, 0x2022, slice);
    }
    return end_frames(&ase, n);
}

const char *generate_lumps(uint32_t n) {
    WadPlan wad = {0};
    wad_palette(&wad);
    for (uint32_t i = 0; i < n; i++) {
        char name[16];
        snprintf(name, sizeof name, "%04X%c%u", i / 64, 'A' + i / 8 % 8, 1 + i % 8);
        wad_patch(&wad, name, (uint8_t)i);
    }
    sandbox_put("heap.wad", wad_end(&wad));
    return "spawn heap.wad:0000";
}

// The format gets each number from 0, and gives the name of a file. Each picture is different.
static void put_pictures(uint32_t n, const char *format) {
    for (uint32_t i = 0; i < n; i++) {
        char name[64];
        snprintf(name, sizeof name, format, i);
        sandbox_put(name, test_image_encode(test_image_noise(2, 2, 1, i), encode_png));
    }
}

const char *generate_numbered_frames(uint32_t n) {
    put_pictures(n, "heap/frame_%u.png");
    return "spawn heap";
}

const char *generate_numbered_stems(uint32_t n) {
    put_pictures(n, "heap/pose%u_1.png");
    return "spawn heap";
}

const char *generate_mod_files(uint32_t n) {
    put_pictures(n, "heap/sprites/%04XA0.png");
    return "spawn heap:0000";
}

const char *generate_sheet_frames(uint32_t n) {
    put_settings("{'meta': {}, 'frames': {", n,
                 "'%u': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 2}},", "}}");
    return generate_pixels(2);
}

const char *generate_sequences(uint32_t n) {
    put_settings("{'sequences': [", n, "{'name': 'n%u', 'from': %u, 'to': %u},", "]}");
    return generate_gif_frames(n);
}

const char *generate_regions(uint32_t n) {
    put_settings("{'regions': {", n, "'region%u': [0, 0, 1, 1],", "}}");
    return generate_pixels(2);
}

// There are as many of these as frames, and each of them covers all the frames.
const char *generate_repeated_settings(uint32_t n) {
    put_settings("{", n, "'origin': [%u, 0], 'sequences': [{}],", "}");
    return generate_gif_frames(n);
}
