// A file past each stated limit is refused, with a message that names the limit. The tests add up
// all the memory that the loading thread asks for, freed or not. It must be little more than
// reading the file takes, which shows that the refusal came before the work. Without ASan, which
// needs terabytes of addresses, the whole process is also capped at 1 GiB.
#include "tests/fuzz/allocations.h"
#include "tests/fuzz/generators.h"
#include "tests/program/bsp_builder.h"
#include "tests/support/archive_builder.h"
#include "tests/support/ase_builder.h"
#include "tests/support/spr_builder.h"
#include "tests/support/wad_builder.h"

#include <sys/resource.h>
#include <unistd.h>

enum { SMALL_MIB = 4, MIB = 1 << 20 };

static Engine *engine;

static int open_engine(void **state) {
    (void)state;
    engine = sandbox_open(&(FuzzInput){0});
    return 0;
}

static int close_engine(void **state) {
    (void)state;
    return (int)sandbox_close(engine);
}

#define LIMIT_TEST(name) cmocka_unit_test_setup_teardown(name, open_engine, close_engine)

static void assert_says(const char *commands, size_t most_mib, const char *message) {
    Log *log = &engine->services.log;
    log_clear(log);
    limit_allocations((AllocationLimits){0});
    search_path_rescan(&engine->services.files, log);
    sandbox_run(engine, commands);
    const size_t mib = end_allocation_limits().bytes / MIB;
    require(sandbox_has_logged(engine, message), "%s: not \"%s\" but \"%s\"", commands, message,
            log_line(log, 0) ? log_line(log, 0)->text : "");
    require(mib <= most_mib, "%s: %zu MiB were asked for before \"%s\"", commands, mib, message);
    sandbox_run(engine, "map void");
}

static void assert_refuses(Writer file, const char *message) {
    static int count;
    char *commands = string_format("spawn file%d", count++);
    sandbox_put(commands + strlen("spawn "), file);
    assert_says(commands, SMALL_MIB + 16 * file.size / MIB, message);
    free(commands);
}

// Makes a sparse file, which takes no room on the disk.
static void put_sparse(const char *name, size_t size) {
    sandbox_put(name, quoted("{"));
    char *path = string_format("%s/%s", engine->services.user_folder, name);
    assert_int_equal(truncate(path, (off_t)size), 0);
    free(path);
}

static void overwrite(Writer *file, size_t at, uint32_t value, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        file->data[at + i] = (uint8_t)(value >> 8 * i);
}

// A zlib stream of zeros with no end. After its tables, each two zero bits are a match of 258
// bytes.
static void write_bomb(Writer *file, size_t matches) {
    BYTES(file, 0x78, 0xda, 0xed, 0xc1, 0x01, 0x01, 0, 0, 0, 0x80, 0x90, 0xfe, 0xaf, 0xee, 0x08,
          0x02);
    write_zeros(file, matches / 4);
}

static Writer png_claiming(uint32_t width, uint32_t height, size_t matches) {
    Writer file = quoted("\x89PNG\r\n\x1a\n"), header = {0}, rows = {0};
    write_u32_be(&header, width);
    write_u32_be(&header, height);
    BYTES(&header, 8, 6, 0, 0, 0);
    write_bomb(&rows, matches);
    png_write_chunk(&file, "IHDR", &header);
    png_write_chunk(&file, "IDAT", &rows);
    png_write_chunk(&file, "IEND", &(Writer){0});
    writer_free(&header);
    writer_free(&rows);
    return file;
}

static Writer aseprite_claiming(uint32_t side, uint32_t frames, uint32_t cel_side, size_t matches) {
    Ase ase = {.width = side, .height = side};
    ase_layer(&ase, (LayerPlan){.name = "solid"});
    for (uint32_t i = 0; i < frames; i++) {
        Writer cel = ase_cel_start((CelPlan){0}, i == 0 ? 2 : 1); // the rest link to the first
        write_u32(&cel, i == 0 ? cel_side * 0x10001 : 0);
        if (i == 0)
            write_bomb(&cel, matches);
        ase_chunk(&ase, 0x2005, cel);
        ase_end_frame(&ase, 100);
    }
    return ase_end(&ase);
}

static void assert_all_formats_refuse(uint32_t width, uint32_t height, const char *message) {
    Writer gif = test_image_encode(test_image_solid(1, 1, RED), encode_gif);
    overwrite(&gif, 6, width | height << 16, 4);
    Writer webp = test_image_encode(test_image_colors(1, 2, (Rgba[]){RED, BLUE}), encode_webp);
    overwrite(&webp, 24, width - 1, 3);
    overwrite(&webp, 27, height - 1, 3);
    Writer ase = aseprite_claiming(1, 1, 1, 0), tga = {0}, bmp = {0}, jpeg = {0}, patch = {0};
    overwrite(&ase, 8, width | height << 16, 4);
    BYTES(&tga, [2] = 10, [16] = 32, [63] = 0);
    overwrite(&tga, 12, width | height << 16, 4);
    BYTES(&bmp, 'B', 'M', [10] = 54, [14] = 40, [26] = 1, [28] = 24, [63] = 0);
    overwrite(&bmp, 18, width, 4);
    overwrite(&bmp, 22, height, 4);
    BYTES(&jpeg, 255, 0xd8, 255, 0xc0, 0, 11, 8, height >> 8, height, width >> 8, width, 1, 1, 17,
          0);
    Writer spr = spr_begin((SprHeader){.version = 1, .frames = 1});
    write_zeros(&spr, 20);
    overwrite(&spr, spr.size - 8, width, 4);
    overwrite(&spr, spr.size - 4, height, 4);
    const Writer files[] = {gif, webp, ase, tga,
                            bmp, jpeg, spr, png_claiming(width, height, 1 << 20)};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_refuses(files[i], message);
    WadPlan wad = {0};
    write_u64(&patch, width | height << 16);
    wad_lump(&wad, "HUGEA0", patch);
    sandbox_put("a.wad", wad_end(&wad));
    assert_says("spawn a.wad:HUGE", SMALL_MIB, message);
}

TEST(a_side_is_16384_pixels) {
    assert_all_formats_refuse(16385, 1, "limit of 16384 pixels a side");
    assert_refuses(aseprite_claiming(1, 1, 16385, 0), "limit of 16384 pixels a side");
}

TEST(an_image_is_2_to_the_27_pixels_and_a_sprite_2_to_the_31) {
    assert_all_formats_refuse(16384, 8193, "(2^27) pixels");
    assert_refuses(aseprite_claiming(1024, 2049, 1, 0),
                   "2049 frames of 1024x1024 are 2148532224 pixels, over the limit of 2147483648 "
                   "(2^31); keep at most 2048 frames");
    sandbox_put(
        "sheet.json",
        quoted("{'meta': {'image': 'textures/wall.png'}, 'frames': [{'frame':"
               "{'x': 0, 'y': 0, 'w': 1, 'h': 1}, 'sourceSize': {'w': 16384, 'h': 8193}}]}"));
    assert_says("spawn sheet.json", SMALL_MIB, "(2^27) pixels");
}

// 600 frames of 2^20 pixels are 629 million, and about 25 KB allow 537 + 26 million.
TEST(a_small_aseprite_file_may_not_ask_for_minutes_of_painting) {
    assert_refuses(aseprite_claiming(1024, 600, 1024, 0),
                   "600 frames of 1024x1024 would take too long to paint: their cels count as 629");
}

TEST(a_sprite_is_65535_images) {
    InputGenerator *const generators[] = {generate_gif_frames, generate_apng_frames,
                                          generate_webp_frames, generate_spr_frames,
                                          generate_sheet_frames};
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        const char *commands = generators[i](65536);
        assert_says(commands, 160, "limit of 65535 images");
        close_engine(NULL);
        open_engine(NULL);
    }
}

TEST(sequences_and_regions_past_their_limits_are_left_out) {
    Writer json = quoted("{'sheet': {'columns': 16, 'rows': 16}, 'sequences': [");
    write_each(&json, 16385, "{},"); // of 256 steps each
    write_text(&json, "]}");
    sandbox_put("textures/wall.png.json", json);
    assert_says("spawn textures/wall.png", 40, "4194304 steps in all");
    assert_says(generate_regions(4097), 8, "limit of 4096");
}

TEST(a_file_is_256_mib_and_json_16) {
    put_sparse("big.gif", 256 * MIB + 1);
    put_sparse("maps/big.bsp", 256 * MIB + 1);
    put_sparse("maps/large.map", 256 * MIB + 1);
    put_sparse("big.cfg", 64 * MIB + 1);
    put_sparse("gfx/a.ase.json", 16 * MIB + 1);
    put_sparse("sprites.json", 16 * MIB + 1);
    assert_says("spawn big.gif", SMALL_MIB, "limit of 256 MiB");
    assert_says("map big", SMALL_MIB, "limit of 256 MiB");
    assert_says("map large", SMALL_MIB, "limit of 256 MiB");
    assert_says("exec big.cfg", SMALL_MIB, "limit of 64 MiB");
    assert_says("spawn a.ase", SMALL_MIB, "limit of 16 MiB");
    assert_says(generate_brushes(1), 16, "limit of 16 MiB");
}

// Each stream holds 258 MiB.
TEST(a_compression_bomb_is_not_unpacked) {
    assert_refuses(png_claiming(4, 4, 1 << 20), "compressed data is broken");
    assert_refuses(aseprite_claiming(4, 1, 4, 1 << 20), "not of the size given");
    ZipBuilder zip = {0};
    Writer zeros = {0};
    write_zeros(&zeros, 4096);
    zip_builder_add(&zip, "bomb.gif", zeros.data, zeros.size);
    overwrite(&zip.file, 22, 1U << 31, 4); // its size unpacked
    overwrite(&zip.directory, 24, 1U << 31, 4);
    sandbox_put("bomb.pk3", zip_builder_end(&zip));
    assert_says("spawn bomb.gif", SMALL_MIB, "limit of 256 MiB");
    writer_free(&zeros);
}

TEST(a_link_in_an_archive_is_not_unpacked) {
    ZipBuilder zip = {0};
    zip_builder_add(&zip, "link", "target", 6);
    overwrite(&zip.file, 22, 1U << 29, 4); // its size unpacked
    overwrite(&zip.directory, 24, 1U << 29, 4);
    overwrite(&zip.directory, 40, 0120777, 2); // its mode
    sandbox_put("link.pk3", zip_builder_end(&zip));
    assert_says("", SMALL_MIB, "link.pk3: skipping 1 file");
}

TEST(an_archives_index_is_32_mib) {
    enum { INDEX_BYTES = 32 * MIB + 64 };
    ZipBuilder zip = {0};
    write_zeros(&zip.directory, INDEX_BYTES);
    sandbox_put("large.pk3", zip_builder_end(&zip));
    assert_says("", SMALL_MIB,
                "large.pk3: cannot open the archive: its index is over the limit of 32 MiB");
    Writer pak = quoted("PACK");
    write_u32(&pak, 12);
    write_u32(&pak, INDEX_BYTES);
    write_zeros(&pak, INDEX_BYTES);
    sandbox_put("large.pak", pak);
    assert_says("", SMALL_MIB,
                "large.pak: cannot open the archive: its index is over the limit of 32 MiB");
}

// The paths of the folders in this name add up to 8000 x 8000 bytes.
TEST(a_deep_name_in_an_archive_costs_only_its_length) {
    Writer name = {0};
    write_each(&name, 8000, "a/");
    write_text(&name, "x");
    ZipBuilder zip = {0};
    zip_builder_add(&zip, writer_text(&name), "", 0);
    zip_builder_add(&zip, "deep.cfg", "echo opened", strlen("echo opened"));
    sandbox_put("deep.pk3", zip_builder_end(&zip));
    assert_says("exec deep.cfg", SMALL_MIB, "opened");
    writer_free(&name);
}

TEST(aseprite_cels_that_cost_no_bytes_are_bounded) {
    assert_refuses(aseprite_claiming(1, 1, 11000, 0), "not of the size given");
    assert_refuses(aseprite_claiming(1, 33, 8192, 0), "limit of 2^31 pixels");
    assert_refuses(aseprite_claiming(1, 40000, 1, 1 << 20), "limit of 2^31 pixels");
}

TEST(what_is_painted_over_and_over_is_bounded) {
    Writer jpeg = {0}, patch = {0}, people = {0};
    BYTES(&jpeg, 255, 0xd8);
    for (int i = 0; i <= 100; i++)
        BYTES(&jpeg, 255, 0xda, 0, 2);
    assert_refuses(jpeg, "limit of 100 scans");

    BYTES(&patch, 1, 0, 200, [8] = 12, [11] = 0);
    for (int i = 0; i < 3; i++) // each fills the column
        BYTES(&patch, 0, 200, [203] = 0);
    write_u8(&patch, 255);
    WadPlan wad = {0};
    wad_lump(&wad, "OVERA0", patch);
    sandbox_put("a.wad", wad_end(&wad));
    assert_says("spawn a.wad:OVER", SMALL_MIB, "a column runs past its end");

    BYTES(&people, [4] = 1, 1, 9); // nine frames of 255 parts, which are all one bitmap of 512x512
    for (int i = 0; i < 9; i++)
        BYTES(&people, 255, [766] = 0);
    BYTES(&people, 1, [5] = 2, [7] = 2, [12] = 1, [14] = 1, [19] = 0);
    write_zeros(&people, 512 * 512);
    BYTES(&people, 1, [28] = 0);
    sandbox_put("PeopleSprites.dat", people);
    assert_says("spawn PeopleSprites.dat", SMALL_MIB, "limit of 2^29 pixels");
}

TEST(a_painted_level_is_16384_pixels_a_side) {
    sandbox_put("maps/wide.aseprite", aseprite_claiming(16385, 1, 1, 0));
    assert_says("map wide", SMALL_MIB, "limit of 16384 pixels a side");
}

TEST(a_map_source_has_its_limits) {
    assert_says(generate_brushes(65537), 400, "limit of 65536 brushes");
    assert_says(generate_sides(257), SMALL_MIB, "limit of 256 sides");
    assert_says(generate_textures(4097), 32, "limit of 4096 textures");
    assert_says(generate_lights(16385), 32, "limit of 16384 lights");
    assert_says(generate_keys(1025), SMALL_MIB,
                "line 1025: an entity is over the limit of 1024 keys");
    Writer map = {0};
    write_each(&map, 1048577, "{}");
    sandbox_put("maps/crowd.map", map);
    assert_says("map crowd", 512, "limit of 1048576 entities");
    map = quoted("{");
    write_each(&map, 8000001, "''''");
    sandbox_put("maps/crowd.map", map);
    assert_says("map crowd", 512, "limit of 8 million keys");
}

TEST(a_bsp_has_its_limits) {
    Writer bsp = build_bsp((BspPlan){0});
    Reader lump = reader_over(bsp.data + 4 + 2 * 8, 8); // the texture lump's offset and size
    const uint32_t start = read_u32(&lump);
    overwrite(&bsp, start, 1U << 30, 4);
    sandbox_put("maps/a.bsp", bsp);
    assert_says("map a", SMALL_MIB, "limit of 4096");
    sandbox_put("textures/wall.png", test_image_encode(test_image_solid(8193, 1, RED), encode_png));
    assert_says(generate_brushes(1), SMALL_MIB, "limit of 8192 a side");
}

int main(void) {
#ifndef __SANITIZE_ADDRESS__
    const struct rlimit cap = {1 << 30, 1 << 30};
    if (setrlimit(RLIMIT_AS, &cap) != 0)
        return EXIT_FAILURE;
#endif
    const struct CMUnitTest tests[] = {
        LIMIT_TEST(a_side_is_16384_pixels),
        LIMIT_TEST(an_image_is_2_to_the_27_pixels_and_a_sprite_2_to_the_31),
        LIMIT_TEST(a_small_aseprite_file_may_not_ask_for_minutes_of_painting),
        LIMIT_TEST(a_sprite_is_65535_images),
        LIMIT_TEST(sequences_and_regions_past_their_limits_are_left_out),
        LIMIT_TEST(a_file_is_256_mib_and_json_16),
        LIMIT_TEST(a_compression_bomb_is_not_unpacked),
        LIMIT_TEST(a_link_in_an_archive_is_not_unpacked),
        LIMIT_TEST(an_archives_index_is_32_mib),
        LIMIT_TEST(a_deep_name_in_an_archive_costs_only_its_length),
        LIMIT_TEST(aseprite_cels_that_cost_no_bytes_are_bounded),
        LIMIT_TEST(what_is_painted_over_and_over_is_bounded),
        LIMIT_TEST(a_painted_level_is_16384_pixels_a_side),
        LIMIT_TEST(a_map_source_has_its_limits),
        LIMIT_TEST(a_bsp_has_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
