#include "tests/program/multi_file.h"

#include "tests/support/archive_builder.h"
#include "tests/support/spr_builder.h"

#include <stdio.h>

void save_frames(const char *format, int count) {
    const Rgba colors[] = {RED, GREEN, BLUE};
    const char *percent = strchr(format, '%');
    const int width = (int)strtol(percent + 1, NULL, 10);
    for (int i = 1; i <= count; i++) {
        char *path = text_format("%.*s%0*d%s", (int)(percent - format), format, width, i,
                                 strchr(percent, 'd') + 1);
        save_square(path, colors[(i - 1) % 3]);
        free(path);
    }
}

static const struct {
    const char *name;
    Rgba color;
} MOD_FILES[] = {{"sprites/imp/IMPXA0.png", {255, 0, 0, 255}},
                 {"sprites/imp/impxb0.png", {0, 255, 0, 255}},
                 {"sprites/ORBSA0.png", {0, 0, 255, 255}},
                 {"textures/wall.png", {255, 255, 255, 255}}};

Writer build_mod(void) {
    ZipBuilder zip = {0};
    for (size_t i = 0; i < COUNT_OF(MOD_FILES); i++) {
        Writer png = test_image_encode(test_image_solid(16, 16, MOD_FILES[i].color), encode_png);
        zip_builder_add(&zip, MOD_FILES[i].name, png.data, png.size);
        writer_free(&png);
    }
    return zip_builder_end(&zip);
}

Writer build_zip_of_pictures(const char *first, const char *second) {
    ZipBuilder zip = {0};
    Writer png = test_image_encode(test_image_solid(16, 16, RED), encode_png);
    zip_builder_add(&zip, first, png.data, png.size);
    zip_builder_add(&zip, second, png.data, png.size);
    writer_free(&png);
    return zip_builder_end(&zip);
}

void save_mod_folder(const char *folder) {
    for (size_t i = 0; i < COUNT_OF(MOD_FILES); i++) {
        char *path = text_format("%s/%s", folder, MOD_FILES[i].name);
        save_square(path, MOD_FILES[i].color);
        free(path);
    }
}

void save_atlas_json(const char *path) {
    save_quoted(path, "{'textures': ["
                      "{'image': 'hero-0.png', 'frames': [{'filename': 'run_1', "
                      "'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 16}}]},"
                      "{'image': 'hero-1.png', 'frames': [{'filename': 'run_2', "
                      "'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 16}}]}], 'meta': {}}");
}

void save_sp2(const char *path, const char *prefix) {
    Writer file = {0};
    write_bytes(&file, "IDS2", 4);
    write_u32(&file, 2); // the version
    write_u32(&file, 2); // the number of frames
    for (int i = 0; i < 2; i++) {
        const uint32_t size_and_origin[] = {16, 16, 8, 8};
        for (size_t k = 0; k < COUNT_OF(size_and_origin); k++)
            write_u32(&file, size_and_origin[k]);
        char name[64] = {0};
        snprintf(name, sizeof name, "%s%d.png", prefix, i);
        write_bytes(&file, name, sizeof name);
    }
    save_file(path, file);
}

void save_plain_spr(const char *path) {
    Writer file = spr_begin((SprHeader){.version = 1, .type = 2, .frames = 1});
    write_u32(&file, SPR_SINGLE);
    spr_image(&file, -8, 8, 16, 16, 15);
    save_file(path, file);
}

const cJSON *info_of(const char *flags, const char *name) {
    char *arguments = text_format("%s info --json '%s'", flags, name);
    require(run_wisp(arguments, "") == 0, "%s: %s", name, ran.err);
    free(arguments);
    return printed_json(0);
}

int count_images(const char *flags, const char *name) {
    return cJSON_GetArraySize(json_at(info_of(flags, name), "images"));
}
