// Small sprites that between them use each part of each format.
#include "tests/fuzz/targets.h"
#include "tests/support/ase_builder.h"
#include "tests/support/spr_builder.h"
#include "tests/support/still_builder.h"
#include "tests/support/wad_builder.h"

#include <stb_image_write.h>

static void add_encoded(Seeds *seeds, Encoder *encode) {
    add_seed(seeds, test_image_encode(test_image_noise(9, 5, 1, 1), encode));
    add_seed(seeds, test_image_encode(
                        test_image_colors(6, 3, (Rgba[]){RED, CLEAR, RGBA(1, 2, 3, 99)}), encode));
    add_seed(seeds, test_image_encode(test_image_noise(17, 11, 2, 2), encode));
}

void seed_gif(Seeds *seeds) {
    add_encoded(seeds, encode_gif);
}

static void add_chunk(Writer *file, const char *type, Writer body) {
    png_write_chunk(file, type, &body);
    writer_free(&body);
}

// 5x5 pixels. Zeros are valid rows for any kind, and a decoder takes as many as it needs.
static Writer png_of_kind(uint8_t color_type, uint8_t bits, bool is_interlaced) {
    Writer file = {0}, header = {0}, colors = {0}, alphas = {0}, rows = {0};
    write_text(&file, "\x89PNG\r\n\x1a\n");
    BYTES(&header, 0, 0, 0, 5, 0, 0, 0, 5, bits, color_type, 0, 0, is_interlaced);
    add_chunk(&file, "IHDR", header);
    BYTES(&colors, 1, 2, 3, 4, 5, 6);
    add_chunk(&file, "PLTE", colors);
    write_zeros(&alphas, color_type == 2 ? 6 : 2);
    add_chunk(&file, "tRNS", alphas);
    write_zlib(&rows, (uint8_t[256]){0}, 256, ZLIB_QUICK);
    add_chunk(&file, "IDAT", rows);
    add_chunk(&file, "IEND", (Writer){0});
    return file;
}

void seed_png(Seeds *seeds) {
    static const uint8_t KINDS[][2] = {{0, 1}, {0, 16}, {2, 8}, {2, 16},
                                       {3, 2}, {3, 8},  {4, 8}, {6, 16}};
    add_encoded(seeds, encode_png);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        add_seed(seeds, png_of_kind(KINDS[i][0], KINDS[i][1], i % 2));
}

static void add_tiles(Ase *ase, uint16_t layer) {
    static const uint8_t PIXELS[2 * 2 * 2 * 4] = {1, 2, 3, 4, [16] = 5, 6, 7, 8, 9, 10, 11, 12};
    Writer set = {0}, packed = {0}, cel = ase_cel_start((CelPlan){.layer = layer}, 3);
    BYTES(&set, 0, 0, 0, 0, 6, 0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 0); // two tiles of 2x2
    write_zeros(&set, 18);
    write_zlib(&packed, PIXELS, ase->bits, ZLIB_QUICK);
    write_u32(&set, (uint32_t)packed.size);
    write_bytes(&set, packed.data, packed.size);
    writer_free(&packed);
    ase_chunk(ase, 0x2023, set);
    BYTES(&cel, 2, 0, 2, 0, 8, 0, 31, 0, 0, 0, 32, 0, 0, 0, 64, 0, 0, 0, 128, 0, 0, 0);
    write_zeros(&cel, 10);
    write_zlib(&cel, (uint8_t[]){0, 1, 97, 129}, 4, ZLIB_QUICK);
    ase_chunk(ase, 0x2005, cel);
}

static void add_notes(Ase *ase) {
    Writer palette = {0}, old_palette = {0}, tags = {0}, slice = {0};
    BYTES(&old_palette, 1, 0, 1, 1, 10, 20, 30);
    ase_chunk(ase, 0x0004, old_palette);
    BYTES(&palette, 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, [20] = 1, 0, 9, 8, 7, 255, 1, 0, 'x');
    ase_chunk(ase, 0x2019, palette);
    BYTES(&tags, 2, [10] = 0, 0, 1, 0, 2, 3, [27] = 1, 0, 'a', 1, 0, 2, 0, 1, [47] = 1, 0, 'b');
    ase_chunk(ase, 0x2018, tags);
    BYTES(&slice, 1, 0, 0, 0, 2, [11] = 0);
    write_counted_text(&slice, "player");
    BYTES(&slice, [4] = 1, [8] = 1, [12] = 2, [16] = 2, [20] = 1, [27] = 0);
    ase_chunk(ase, 0x2022, slice);
}

Writer ase_everything(uint32_t bits) {
    static const uint8_t PIXELS[16] = {1, 200, 3, 255, 1, 90, 7, 128, 0, 0, 0, 0, 1, 1, 1, 255};
    Ase ase = {.width = 6, .height = 4, .bits = bits, .flags = 3};
    ase_layer(&ase, (LayerPlan){.name = "solid", .flags = ASE_BACKGROUND});
    ase_layer(&ase, (LayerPlan){.name = "foreground", .kind = ASE_GROUP, .mode = 1, .fade = 9});
    ase_layer(&ase, (LayerPlan){.name = "hat", .level = 1, .mode = 12});
    ase_layer(&ase, (LayerPlan){.name = "tiles", .kind = ASE_TILEMAP, .mode = 7});
    add_notes(&ase);
    add_tiles(&ase, 3);
    ase_cel(&ase, (CelPlan){.y = 3}, 4, PIXELS);
    ase_end_frame(&ase, 50);
    Writer raw = ase_cel_start((CelPlan){.layer = 2, .x = -1, .z_index = -1}, 0);
    BYTES(&raw, 2, 0, 2, 0);
    write_bytes(&raw, PIXELS, bits / 2);
    ase_chunk(&ase, 0x2005, raw);
    ase_end_frame(&ase, 0);
    Writer link = ase_cel_start((CelPlan){.x = 3}, 1);
    write_u16(&link, 0);
    ase_chunk(&ase, 0x2005, link);
    return ase_end(&ase);
}

void seed_aseprite(Seeds *seeds) {
    for (uint32_t bits = 8; bits <= 32; bits *= 2)
        add_seed(seeds, ase_everything(bits));
    add_seed(seeds, ase_figure());
    add_file(seeds, quoted("{'skins': {'a': ['body', 1], 'b': ['gear']}}"));
}

static void seed_spr(Seeds *seeds) {
    static const float INTERVALS[8] = {0.1F, 0.2F, 0.3F, 0.4F, 0.5F, 0.6F, 0.7F, 0.8F};
    add_seed(seeds, test_image_encode(test_image_noise(3, 2, 2, 1), encode_spr));
    for (uint32_t version = 1; version <= 2; version++) {
        Writer file = spr_begin((SprHeader){version, 3, 3, 1, 2});
        write_u32(&file, SPR_SINGLE);
        spr_image(&file, -2, 3, 4, 3, 7);
        for (uint32_t kind = SPR_GROUP, count = 2; kind <= SPR_ANGLED; kind++, count = 8) {
            spr_group(&file, kind, count, INTERVALS);
            for (uint32_t i = 0; i < count; i++)
                spr_image(&file, 0, 1, 2, 1, (uint8_t)(255 - i));
        }
        add_seed(seeds, file);
    }
}

static void seed_wad(Seeds *seeds) {
    add_seed(seeds, wad_monster());
    add_file(seeds, quoted("{'sequences': [{'letters': 'ABC'}]}"));
    WadPlan wad = {0}, colors = {0};
    wad_lump(&wad, "SS_START", (Writer){0});
    wad_patch(&wad, "MONSA1A9", 3);
    wad_lump(&wad, "MONSB0", png_of_kind(3, 8, false));
    wad_lump(&wad, "SS_END", (Writer){0});
    wad_palette(&colors);
    add_seed(seeds, wad_end(&wad));
    add_file(seeds, quoted("{'palette': 'colors'}"));
    add_file(seeds, wad_end(&colors));
}

static void append(void *file, void *bytes, int count) {
    write_bytes(file, bytes, (size_t)count);
}

static void seed_bmp_forms(Seeds *seeds) {
    static const uint8_t RUNS[] = {3, 1, 0, 0, 0, 2, 1, 0, 0, 4, 1, 2, 0, 0, 0, 1};
    static const BmpPlan PLANS[] = {
        {40, 5, 3, 8, .compression = 1},
        {40, 5, -3, 4, .compression = 2},
        {12, 9, 2, .bits = 1},
        {56, 2, 2, 32, 3, {0xff0000, 0xff00, 0xff, 0xff000000}, .mask_count = 4},
        {40, 3, 2, 16, .gap = 2},
    };
    for (size_t i = 0; i < COUNT_OF(PLANS); i++)
        add_seed(seeds, bmp_file(PLANS[i], RUNS, sizeof RUNS));
}

static void seed_pcx_and_lmp(Seeds *seeds) {
    static const uint8_t RUNS[] = {5, 0xc4, 9, 0xc1, 0xff, 0xde, 1};
    static const PcxPlan PLANS[] = {{3, 2, 8, 1, .plane_bytes = 4},
                                    {3, 2, 8, 3, .plane_bytes = 4},
                                    {9, 2, 1, 4, .plane_bytes = 2},
                                    {3, 2, 4, 1, 2, .is_uncompressed = true}};
    for (size_t i = 0; i < COUNT_OF(PLANS); i++) {
        Writer file = pcx_file(PLANS[i], RUNS, sizeof RUNS);
        if (i == 0)
            pcx_add_palette(&file, 0x9f5b53);
        add_seed(seeds, file);
    }
    add_seed(seeds, lmp_file(3, 2, RUNS, false));
    add_seed(seeds, lmp_file(2, 3, RUNS, true));
}

void seed_stills(Seeds *seeds) {
    seed_bmp_forms(seeds);
    seed_pcx_and_lmp(seeds);
    add_encoded(seeds, encode_webp);
    TestImage art = test_image_noise(9, 10, 1, 1);
    for (int channels = 1; channels <= 4; channels++) {
        Writer bmp = {0}, tga = {0}, jpeg = {0};
        stbi_write_bmp_to_func(append, &bmp, art.width, art.height, channels, art.pixels);
        stbi_write_tga_to_func(append, &tga, art.width, art.height, channels, art.pixels);
        stbi_write_jpg_to_func(append, &jpeg, art.width, art.height, channels, art.pixels,
                               24 * channels);
        add_seed(seeds, bmp);
        add_seed(seeds, tga);
        add_seed(seeds, jpeg);
    }
    test_image_free(&art);
}

static void seed_people(Seeds *seeds) {
    Writer file = {0};
    BYTES(&file, 2, 0, [27] = 1, [51] = 255);                         // skins
    BYTES(&file, 1, 0, 1, 0, 9, 9, 9, 9, 0, 9, 9, 9);                 // the unknown part
    BYTES(&file, 1, 2, 1, 1, 0, 0, 0, 9, 1, 2, 1, 0, 0, 0, 0, 24, 9); // animations
    BYTES(&file, 3, 0, 9, 9);
    for (uint8_t x = 0; x < 3; x++)
        BYTES(&file, 3, 0, 1, 0, x, 0, 5, 0, 8, 0, 8, 0, 9, 9, 9, 9, 1, 2, 0);
    BYTES(&file, 2, 0, 0, 9, 9, 1, 0, 9, 9, [32] = 1, 2, 0, 9, 9); // layer groups
    add_seed(seeds, file);
    add_file(seeds, quoted("{'palette': 'colors', 'columnShift': -2}"));
    add_file(seeds, png_of_kind(3, 8, false));
}

void seed_paletted(Seeds *seeds) {
    seed_spr(seeds);
    seed_wad(seeds);
    seed_people(seeds);
}

void seed_settings(Seeds *seeds) {
    static const char *const TEXTS[] = {
        "\xef\xbb\xbf{'version': 1, 'scale': 0.5, 'origin': [1, 2], 'blend': 'additive', // so\r\n"
        "'colorKey': {'color': [1, 2, 3], 'tolerance': 9}, 'filter': 'nearest', /* and */ 'fps': 9,"
        "'orientation': 'oriented', 'phase': 'random', 'repeat': 2, 'interpolate': true, 'soft': 4,"
        "'lit': true, 'shadow': true, 'receiveShadow': true, 'lift': false, 'palette': 'a.wad',"
        "'light': {'color': [1, 0, 0], 'radius': 99, 'shadow': true}, 'scal': '\\u00e9',}",
        "{'sheet': {'columns': 3, 'rows': 2, 'frames': 6, 'duration': 80, 'width': 3},"
        "'origins': [[0, 0], [1, 1], [2, 2]], 'regions': {'r': [0, 0, 2, 2]}, 'sequences': ["
        "{'name': 'n', 'from': 0, 'to': 2, 'direction': 'pingpong', 'repeat': 1, 'fps': 5},"
        "{'rotations': 4, 'mirror': true}, {'tag': 'a'}, {'views': ['a', 'b']}, {'letters': 'AB'}],"
        "'skins': {'bare': [0], 'dressed': ['foreground', 'tiles']}}",
        "{'sheet': {'cell': [2, 3], 'margin': 1, 'spacing': [1, 0], 'order': 'columns'},"
        "'origin': 'feet', 'height': 56, 'aspect': 1.2, 'colorKey': '#f0f', 'sequences': ["
        "{'images': [0, 'f', 1], 'rotations': 4, 'mirror': true, 'clockwise': true, 'front': 2}],"
        "'skins': {'bare': [0], 'dressed': [0, 1]}, 'light': {'color': '#ff8000'}}",
        // The dot is escaped, or test_failures.c would take this for the JSON of a sheet.
        "{'lit': true, 'brightmap': 'b\\u002epng', 'normal': 'auto', 'normalStrength': 2, 'sheet': "
        "{'columns': 2}, 'skins': {'a': {'hue': 90, 'recolor': {'#f00': [1, 2, 3]}}, 'b': "
        "{'palette': 'a.wad'}}}",
        "{'lit': true, 'brightmap': 'fullbright', 'normal': 'foreground', 'normalGreen': 'down',"
        "'skins': {'a': {'layers': [0], 'hue': -30}}}",
        "{'animation': {'texture': 'b.png', 'frames': 4, 'duration': 50}}",
        "{'frames': {'f': {'frame': {'x': 1, 'y': 1, 'w': 4, 'h': 5}, 'rotated': true, 'trimmed':"
        "true, 'spriteSourceSize': {'x': 1, 'y': 0, 'w': 2, 'h': 3}, 'sourceSize': {'w': 6, 'h':"
        "6}, 'duration': 70, 'pivot': {'x': 0.5, 'y': 1}}}, 'meta': {'image': 'c:/art/b.png'}}",
        "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}}, {'frame': {'x': 4, 'y': 0, 'w':"
        "4, 'h': 4}}], 'meta': {'image': 'b.png', 'frameTags': [{'name': 't', 'from': 0, 'to': 1,"
        "'direction': 'pingpong_reverse', 'repeat': '3'}], 'slices': [{'name': 's', 'keys': [{"
        "'frame': 0, 'bounds': {'x': 0, 'y': 0, 'w': 2, 'h': 2}, 'pivot': {'x': 1, 'y': 1}}]}]}}",
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++)
        add_seed(seeds, quoted(TEXTS[i]));
    Writer wide = {0};
    write_u16(&wide, 0xfeff);
    for (const char *c = "{\"scale\": 2}"; *c; c++)
        write_u16(&wide, (uint32_t)*c);
    add_seed(seeds, wide);
}
