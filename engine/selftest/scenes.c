#include "engine/selftest/scenes.h"

#include "encoders/encoders.h"

enum { IMAGE_SIDE = 32, IMAGE_PIXELS = IMAGE_SIDE * IMAGE_SIDE };

// A name is a letter for each image's colour. The top right quarter of every image is clear.
static Rgba color_named(char letter) {
    return (Rgba){strchr("rw", letter) ? 255 : 0, strchr("gw", letter) ? 255 : 0,
                  strchr("bw", letter) ? 255 : 0, 255};
}

static wisp_status make_file(void *user, const char *name, size_t max_size, wisp_file *file) {
    (void)user, (void)max_size;
    const size_t count = strlen(name);
    if (strspn(name, "rgbw") != count)
        return WISP_ERROR_NOT_FOUND;
    Rgba *pixels = must(calloc(count * IMAGE_PIXELS + 1, sizeof *pixels));
    for (size_t i = 0; i < count * IMAGE_PIXELS; i++)
        if (i % IMAGE_SIDE < IMAGE_SIDE / 2 || i % IMAGE_PIXELS >= IMAGE_PIXELS / 2)
            pixels[i] = color_named(name[i / IMAGE_PIXELS]);
    Writer bytes = {0};
    encode_png(&bytes, &(Animation){IMAGE_SIDE, IMAGE_SIDE, (uint32_t)count, .pixels = pixels});
    free(pixels);
    MUST(!bytes.failed);
    *file = (wisp_file){.data = bytes.data, .size = bytes.size};
    return WISP_OK;
}

static void free_file(void *user, const wisp_file *file) {
    (void)user;
    free((void *)file->data);
}

wisp_host known_files_host(void) {
    return (wisp_host){.read_file = make_file, .release_file = free_file};
}

// The pointer lasts until the next entity is added.
static wisp_entity *add(KnownFrame *frame, const char *name, float x, const char *blend) {
    wisp_sprite sprite;
    wisp_load_sprite(frame->library, name, 0, &sprite);
    wisp_set_setting(frame->library, sprite, "blend", blend);
    wisp_entity entity = wisp_make_entity(sprite, 0);
    entity.origin[0] = x;
    MUST_PUSH(frame->entities, entity);
    return &frame->entities.items[frame->entities.count - 1];
}

static void set(const KnownFrame *frame, const char *key, const char *json) {
    const wisp_entity *last = &frame->entities.items[frame->entities.count - 1];
    wisp_set_setting(frame->library, last->animation.sprite, key, json);
}

static const char CUT_OUT[] = "\"alphaTest\"", ALPHA[] = "\"alpha\"", ADDITIVE[] = "\"additive\"";

static void build_cut_outs(KnownFrame *frame) {
    add(frame, "r", 128, CUT_OUT);
    add(frame, "g", 256, CUT_OUT)->scale = 2;
    frame->entities.items[1].flags = WISP_ENTITY_MIRRORED; // It shows through the clear quarter.
}

static void build_compressed(KnownFrame *frame) {
    build_cut_outs(frame);
    frame->options.sprite_compression = WISP_COMPRESS_ALWAYS;
}

// Each image lasts 0.1 s, and three days are a whole number of cycles.
static void build_animation(KnownFrame *frame) {
    add(frame, "rg", 128, CUT_OUT);
    frame->view.time = 3 * 86400 + 0.15;
}

static void build_crossfade(KnownFrame *frame) {
    add(frame, "rg", 128, ALPHA);
    frame->options.interpolation = WISP_FADE_ALWAYS;
    frame->view.time = 0.05;
}

// Half of red lies over half of blue, and a quarter of green is added in front.
static void build_blending(KnownFrame *frame) {
    add(frame, "g", 126, ADDITIVE)->alpha = 0.25F;
    add(frame, "r", 128, ALPHA)->alpha = 0.5F;
    add(frame, "b", 130, ALPHA)->alpha = 0.5F;
}

// Half way to its radius, a light gives half of its colour.
static void build_light(KnownFrame *frame) {
    static const wisp_light RED_LIGHT = {.origin = {96, 0, 0}, .radius = 64, .color = {1, 0, 0}};
    wisp_entity *entity = add(frame, "w", 128, CUT_OUT);
    entity->flags = WISP_ENTITY_OWN_LIGHT;
    entity->light[0] = entity->light[1] = entity->light[2] = 0.25F;
    set(frame, "lit", "true");
    frame->view.lights = &RED_LIGHT;
    frame->view.light_count = 1;
}

// This leaves exp(-(0.5 * 128 / 64)^2) of the red, which is 94 of 255.
static void build_fog(KnownFrame *frame) {
    add(frame, "r", 128, CUT_OUT);
    frame->view.fog = (wisp_fog){{0, 0, 1}, 0.5F};
}

#define ONE_QUAD(rgb, ...)                                                                         \
    {                                                                                              \
        (const wisp_vertex[]){__VA_ARGS__}, (const uint32_t[]){0, 1, 2, 0, 2, 3},                  \
            &(const wisp_surface){.index_count = 6},                                               \
            &(const wisp_material){.width = 1, .height = 1, .pixels = (const uint8_t *)(rgb)},     \
            .vertex_count = 4, .index_count = 6, .surface_count = 1, .material_count = 1           \
    }

static const wisp_world_desc WHITE_FLOOR =
    ONE_QUAD("\xff\xff\xff", {.position = {8, -512, -64}}, {.position = {512, -512, -64}},
             {.position = {512, 512, -64}}, {.position = {8, 512, -64}});
static const wisp_world_desc BLUE_WALL =
    ONE_QUAD("\0\0\xff", {.position = {160, 512, -512}}, {.position = {160, -512, -512}},
             {.position = {160, -512, 512}}, {.position = {160, 512, 512}});

// The sprite is 32 units from the wall, which is half of the distance that it fades over.
static void build_soft(KnownFrame *frame) {
    add(frame, "r", 128, ALPHA);
    set(frame, "soft", "64");
    frame->world = &BLUE_WALL;
}

// A sprite lies flat, a little above the floor's point (128, 0, -64).
static void build_shadow(KnownFrame *frame) {
    wisp_entity *entity = add(frame, "r", 128, CUT_OUT);
    entity->origin[2] = -32;
    entity->angles[0] = 90;
    set(frame, "orientation", "\"oriented\"");
    set(frame, "shadow", "true");
    frame->options.shadow_darkness = 0.5F;
    frame->options.shadow_max_depth = 4096;
    frame->world = &WHITE_FLOOR;
}

static void build_picture(KnownFrame *frame) {
    frame->picture = (wisp_picture){.width = 256, .height = 256, .color = {1, 0.5F, 1, 1}};
    wisp_load_sprite(frame->library, "w", 0, &frame->picture.sprite);
}

// A grid of 100 by 100 sprites, each 2 pixels wide, fills the middle of the picture.
static void build_crowd(KnownFrame *frame) {
    wisp_entity entity = *add(frame, "gr", 256, CUT_OUT);
    frame->entities.count = 0;
    frame->uses_set = true;
    entity.scale = 4.0F / IMAGE_SIDE;
    frame->options.texture_mode = WISP_TEXTURE_NEAREST;
    for (int row = -50; row < 50; row++)
        for (int column = -50; column < 50; column++) {
            entity.origin[1] = 4.0F * (float)column;
            entity.origin[2] = 4.0F * (float)row;
            MUST_PUSH(frame->entities, entity);
        }
}

// In a sprite at the middle, (120, 120) is in the top left quarter and (136, 120) in the clear one.
const KnownScene KNOWN_SCENES[] = {
    {"cut-outs", build_cut_outs, {{120, 120, {255, 0, 0}}, {136, 120, {0, 255, 0}}}},
    {"compressed", build_compressed, {{120, 120, {255, 0, 0}}, {136, 120, {0, 255, 0}}}},
    {"animation", build_animation, {{120, 120, {0, 255, 0}}, {136, 120, {0, 0, 0}}}},
    {"crossfade", build_crossfade, {{120, 120, {128, 128, 0}}, {136, 120, {0, 0, 0}}}},
    {"blending", build_blending, {{120, 120, {128, 64, 64}}, {136, 120, {0, 0, 0}}}},
    {"light", build_light, {{127, 128, {191, 64, 64}}, {136, 120, {0, 0, 0}}}},
    {"fog", build_fog, {{120, 120, {94, 0, 161}}, {136, 120, {0, 0, 0}}}},
    {"soft edges", build_soft, {{120, 120, {128, 0, 128}}, {136, 120, {0, 0, 255}}}},
    {"shadow", build_shadow, {{120, 192, {128, 128, 128}}, {60, 192, {255, 255, 255}}}},
    {"2D picture", build_picture, {{64, 64, {255, 128, 255}}, {192, 64, {0, 0, 0}}}},
    {"10,000 in a set", build_crowd, {{127, 128, {0, 255, 0}}, {128, 127, {0, 0, 0}}}},
    {0},
};
