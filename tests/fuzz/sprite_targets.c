// The targets that load one sprite through the library.
#include "engine/level/player/runner.h"
#include "engine/maps/painted/painted.h"
#include "tests/fuzz/allocations.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/use_sprite.h"
#include "tests/support/wad_builder.h"

#include <libdeflate.h>

enum { NAME_BYTES = 32 };

bool load_and_use(const wisp_host *host, const char *name, uint32_t flags) {
    wisp_library *library;
    wisp_sprite sprite;
    fuzz_require(wisp_create_library(host, &library) == WISP_OK);
    limit_allocations(RATION);
    wisp_renderer *renderer = NULL;
    const bool is_used = !wisp_load_sprite(library, name, flags, &sprite) &&
                         !create_fake_renderer(library, &renderer) &&
                         !use_sprite(library, renderer, sprite);
    end_allocation_limits();
    wisp_destroy_renderer(renderer);
    wisp_destroy_library(library);
    return is_used;
}

static bool run_sprite(const FuzzInput *input) {
    const wisp_host host = bundle_host(input);
    return load_and_use(&host, input->names[0], WISP_LOAD_KEEP_PIXELS);
}

// Corrects the chunks' checksums, which would otherwise reject nearly every mutated file.
static bool run_png(const FuzzInput *input) {
    Reader file = reader_over(input->files[0].data, input->files[0].size);
    read_bytes(&file, 8);
    while (!file.failed) {
        const size_t length = 4 + (size_t)read_u32_be(&file);
        uint8_t *chunk = (uint8_t *)read_bytes(&file, length + 4);
        const uint32_t sum = chunk ? libdeflate_crc32(0, chunk, length) : 0;
        for (size_t i = 0; chunk && i < 4; i++)
            chunk[length + i] = (uint8_t)(sum >> (24 - 8 * i));
    }
    return run_sprite(input);
}

// Only a small canvas is tried as a level, because the engine's allocations have no cap.
static bool run_aseprite(const FuzzInput *input) {
    const Reader file = reader_over(input->files[0].data, input->files[0].size);
    Reader size = reader_part(&file, 8, 4);
    const uint32_t width = read_u16(&size), height = read_u16(&size);
    static Log log = {.is_silent = true};
    Map *map = map_create("a.ase");
    if (width * height <= 1 << 14 && painted_load(map, file, &(MapRequest){.log = &log})) {
        Runner runner = {0};
        for (int i = 0; i < 8; i++)
            runner_step(&runner, painted_solid(map), &map->start, 1, i % 2, 0.05F);
    }
    map_destroy(map);
    log_clear(&log);
    return run_sprite(input);
}

static void keep_prefix(void *user, const char *prefix) {
    snprintf(user, NAME_BYTES, "a.wad:%s", prefix);
}

const char *name_paletted(FuzzInput *input) {
    static const char *const wad[] = {"a.wad", "a.wad.MONS.json", "colors"};
    static const char *const people[] = {"PeopleSprites.dat", "PeopleSprites.dat.json", "colors"};
    const Reader file = reader_over(input->files[0].data, input->files[0].size);
    if (!reader_has(&file, 0, "IDSP"))
        input->names = reader_has(&file, 1, "WAD") ? wad : people;
    return input->names == wad ? "a.wad:MONS" : input->names[0];
}

static bool run_paletted(const FuzzInput *input) {
    FuzzInput named = *input;
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s", name_paletted(&named));
    const wisp_host host = bundle_host(&named);
    wisp_library *library;
    fuzz_require(wisp_create_library(&host, &library) == WISP_OK);
    wisp_list_wad(library, "a.wad", keep_prefix, name);
    wisp_destroy_library(library);
    return load_and_use(&host, name, WISP_LOAD_KEEP_PIXELS);
}

static Writer small_png(void) {
    return test_image_encode(test_image_noise(12, 8, 1, 1), encode_png);
}

const char *place_json(FuzzInput *input, wisp_file json, JsonPlace place) {
    static const struct {
        const char *loaded, *files[2];
    } PLACES[PLACE_COUNT] = {
        {"a.png", {"a.png", "a.png.json"}},
        {"a.ase", {"a.ase", "a.ase.json"}},
        {"a.wad:MONS", {"a.wad", "a.wad.MONS.json"}},
        {"a.json", {"b.png", "a.json"}},
    };
    static Writer arts[PLACE_COUNT];
    if (!arts[place].data)
        arts[place] = place == BESIDE_ASEPRITE ? ase_everything(32)
                      : place == BESIDE_WAD    ? wad_monster()
                                               : small_png();
    *input = (FuzzInput){
        PLACES[place].files, {{.data = arts[place].data, .size = arts[place].size}, json}, 2};
    return PLACES[place].loaded;
}

static bool run_settings(const FuzzInput *input) {
    bool is_used = false;
    for (JsonPlace place = 0; place < PLACE_COUNT; place++) {
        FuzzInput files;
        const char *name = place_json(&files, input->files[0], place);
        const wisp_host host = bundle_host(&files);
        is_used |= load_and_use(&host, name, 0);
    }
    return is_used;
}

// The host's cache. It serves one entry under any key, with the right checksum for that key.
static struct {
    const wisp_file *body;
    Seeds *seeds;
} store;

static bool read_cache(void *user, const char *key, wisp_file *file) {
    (void)user;
    const wisp_file *body = store.body;
    uint8_t *entry = body ? malloc(body->size + 4) : NULL;
    if (!entry)
        return false;
    const uint32_t sum =
        libdeflate_crc32(libdeflate_crc32(0, key, strlen(key)), body->data, body->size);
    memcpy(entry, body->data, body->size);
    for (int i = 0; i < 4; i++)
        entry[body->size + i] = (uint8_t)(sum >> 8 * i);
    *file = (wisp_file){.data = entry, .size = body->size + 4};
    return true;
}

static void release_cache(void *user, const wisp_file *file) {
    (void)user;
    free((void *)file->data);
}

static void write_cache(void *user, const char *key, const void *data, size_t size) {
    (void)user, (void)key;
    Writer body = {0};
    if (store.seeds) {
        write_bytes(&body, data, size - 4);
        add_seed(store.seeds, body);
    }
}

static bool load_through_cache(const void *data, size_t size) {
    const FuzzInput input = {(const char *[]){"a"}, {{.data = data, .size = size}}, 1};
    wisp_host host = bundle_host(&input);
    host.read_cache = read_cache;
    host.release_cache = release_cache;
    host.write_cache = write_cache;
    return load_and_use(&host, "a", 0);
}

static void seed_cache(Seeds *seeds) {
    Writer files[] = {small_png(), ase_everything(32)};
    store.seeds = seeds;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        load_through_cache(files[i].data, files[i].size);
        writer_free(&files[i]);
    }
    store.seeds = NULL;
}

// The file itself is broken, so a sprite results only if the library accepts the entry.
static bool run_cache(const FuzzInput *input) {
    store.body = &input->files[0];
    const bool is_used = load_through_cache("GIF89a", 6);
    store.body = NULL;
    return is_used;
}

const FuzzTarget GIF_TARGET = {"gif", {"a.gif"}, seed_gif, run_sprite};
const FuzzTarget PNG_TARGET = {"png", {"a.png"}, seed_png, run_png};
const FuzzTarget ASEPRITE_TARGET = {
    "aseprite", {"a.ase", "a.ase.json"}, seed_aseprite, run_aseprite};
const FuzzTarget PALETTED_TARGET = {
    "paletted", {"a.spr", "a.spr.json", "gfx/palette.lmp"}, seed_paletted, run_paletted};
const FuzzTarget STILLS_TARGET = {"stills", {"a"}, seed_stills, run_sprite};
const FuzzTarget ATLAS_TARGET = {
    "atlas", {"a.json", "a-0.png", "a-1.png", "b.json"}, seed_atlas, run_sprite};
const FuzzTarget QUAKE_PICTURES_TARGET = {
    "quake-pictures", {"a.spr", "a.spr_0.png", "a.spr_1_1.tga"}, seed_quake_pictures, run_sprite};
const FuzzTarget SETTINGS_TARGET = {"settings", {"a.json"}, seed_settings, run_settings};
const FuzzTarget CACHE_TARGET = {"cache", {"entry"}, seed_cache, run_cache};
