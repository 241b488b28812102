#include "tests/support/fixture.h"

#include <stdio.h>

typedef struct FixtureFile {
    char *name;
    Writer bytes;
} FixtureFile;

wisp_library *library;
static ARRAY(FixtureFile) files;
static Writer logged, taken, json;
static uint32_t loaded;

static wisp_status read_file(void *user, const char *name, size_t max_size, wisp_file *file) {
    (void)user;
    for (size_t i = files.count; i-- > 0;) {
        if (strcmp(files.items[i].name, name) == 0) {
            *file =
                (wisp_file){.data = files.items[i].bytes.data, .size = files.items[i].bytes.size};
            return file->size > max_size ? WISP_ERROR_LIMIT : WISP_OK;
        }
    }
    return WISP_ERROR_NOT_FOUND;
}

// A folder exists if a file's name starts with it. A name that was put twice is listed twice.
wisp_status fixture_list_folder(void *user, const char *folder, wisp_add_entry *add,
                                void *listing) {
    (void)user;
    wisp_status status = WISP_ERROR_NOT_FOUND;
    for (size_t i = files.count; i-- > 0;) {
        const char *name = files.items[i].name;
        if (!*name || strncmp(name, folder, strlen(folder)) != 0)
            continue;
        name += strlen(folder);
        char entry[256];
        snprintf(entry, sizeof entry, "%.*s", (int)strcspn(name, "/") + 1, name);
        status = WISP_OK;
        if (!add(listing, entry))
            break;
    }
    return status;
}

static void keep_message(void *user, wisp_log_level level, const char *message) {
    static const char *const levels[] = {"info", "warning", "error"};
    (void)user;
    write_format(&logged, "%s: %s\n", levels[level], message);
}

wisp_host fixture_host(void) {
    return (wisp_host){
        .read_file = read_file, .log = keep_message, .list_folder = fixture_list_folder};
}

int fixture_set_up(void **state) {
    (void)state;
    loaded = 0;
    const wisp_host host = fixture_host();
    return wisp_create_library(&host, &library);
}

void fixture_restart(wisp_host host) {
    wisp_destroy_library(library);
    host.read_file = read_file;
    host.log = keep_message;
    assert_int_equal(wisp_create_library(&host, &library), WISP_OK);
}

int fixture_tear_down(void **state) {
    (void)state;
    wisp_destroy_library(library);
    for (; files.count > 0; files.count--) {
        free(files.items[files.count - 1].name);
        writer_free(&files.items[files.count - 1].bytes);
    }
    writer_free(&logged);
    return 0;
}

void put_file(const char *name, Writer bytes) {
    require(ARRAY_PUSH(files, (FixtureFile){text_copy(name), bytes}), "out of memory");
}

void put_text(const char *name, const char *text) {
    Writer bytes = {0};
    write_text(&bytes, text);
    put_file(name, bytes);
}

void hide_file(const char *name) {
    for (size_t i = 0; i < files.count; i++)
        if (strcmp(files.items[i].name, name) == 0)
            files.items[i].name[0] = '\0';
}

const char *as_json(const char *text) {
    writer_free(&json);
    for (; *text; text++)
        write_bytes(&json, *text == '\'' ? "\"" : text, 1);
    return writer_text(&json);
}

// The files are called art1, art2 and so on.
static wisp_status load_next(Writer bytes, const char *settings, wisp_sprite *sprite) {
    char name[32], settings_name[40];
    snprintf(name, sizeof name, "art%u", ++loaded);
    snprintf(settings_name, sizeof settings_name, "%s.json", name);
    put_file(name, bytes);
    if (settings)
        put_text(settings_name, as_json(settings));
    return wisp_load_sprite(library, name, WISP_LOAD_KEEP_PIXELS, sprite);
}

wisp_sprite load_file(Writer bytes, const char *settings) {
    wisp_sprite sprite;
    require(load_next(bytes, settings, &sprite) == WISP_OK, "%s", take_log());
    return sprite;
}

wisp_sprite load_test_image(TestImage picture, const char *settings) {
    return load_file(test_image_encode(picture, encode_png), settings);
}

wisp_status load_broken(Writer bytes) {
    wisp_sprite sprite;
    const wisp_status status = load_next(bytes, NULL, &sprite);
    assert_int_not_equal(status, WISP_OK);
    assert_null(wisp_get_sprite(library, sprite));
    return status;
}

const char *take_log(void) {
    writer_free(&taken);
    taken = logged;
    logged = (Writer){0};
    return writer_text(&taken);
}

const wisp_sprite_info *sprite_of(wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    require(info, "the sprite is not loaded");
    return info;
}

const wisp_image_info *image_of(wisp_sprite sprite, uint32_t index) {
    const wisp_image_info *info = wisp_get_image(library, sprite, index);
    require(info, "there is no image %u", index);
    return info;
}

const wisp_sequence_info *sequence_of(wisp_sprite sprite, int32_t frame) {
    const wisp_sequence_info *info = wisp_get_sequence(library, sprite, frame);
    require(info, "the sprite is not loaded");
    return info;
}

Rgba pixel_of(wisp_sprite sprite, uint32_t image, int32_t x, int32_t y) {
    const wisp_image_info *info = image_of(sprite, image);
    require(info->pixels, "the pixels were not kept");
    const TestImage view = {info->width, info->height, 1, (const Rgba *)info->pixels, NULL, 0};
    return test_image_pixel(&view, x, y);
}
