#include "tests/fuzz/use_sprite.h"

#include "tests/fuzz/fake_gl.h"

#include <cglm/cglm.h>
#include <wisp/hud.h>
#include <wisp/pick.h>
#include <wisp/shadow.h>

enum { MOST_TRIED = 6 }; // of a sprite's sequences, or skins

static bool climbs(const char *name) {
    for (const char *part = name; *part; part += strspn(part, "/\\")) {
        const size_t length = strcspn(part, "/\\");
        if (length == 2 && strncmp(part, "..", 2) == 0)
            return true;
        part += length;
    }
    return *name == '/' || *name == '\\';
}

static wisp_status read_file(void *user, const char *name, size_t max_size, wisp_file *file) {
    const FuzzInput *input = user;
    fuzz_require(!climbs(name));
    for (size_t i = 0; i < input->count; i++) {
        if (strcmp(input->names[i], name) == 0 && input->files[i].size > 0) {
            *file = input->files[i];
            return file->size > max_size ? WISP_ERROR_LIMIT : WISP_OK;
        }
    }
    return WISP_ERROR_NOT_FOUND;
}

static void check_message(void *user, wisp_log_level level, const char *message) {
    (void)user, (void)level;
    fuzz_require(*message);
}

wisp_host bundle_host(const FuzzInput *input) {
    return (wisp_host){.user = (void *)input, .read_file = read_file, .log = check_message};
}

static void check_images(const wisp_library *library, wisp_sprite sprite) {
    uint64_t pixels = 0;
    const wisp_image_info *image;
    for (uint32_t i = 0; (image = wisp_get_image(library, sprite, i)); i++) {
        fuzz_require(MIN(image->width, image->height) > 0 &&
                     MAX(image->width, image->height) <= 16384);
        fuzz_require(isfinite(image->origin[0] + image->origin[1]));
        fuzz_require(image->duration_ms > 0 && isfinite(image->duration_ms));
        pixels += (uint64_t)image->width * image->height;
        if (image->pixels)
            read_every_byte(image->pixels, sizeof(Rgba) * image->width * image->height);
    }
    fuzz_require(pixels > 0 && pixels <= 1 << 27);
}

static void check_sprite(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    fuzz_require(info->sequence_count > 0 && info->image_count <= 65535);
    fuzz_require(info->scale > 0 && isfinite(info->bounds.radius));
    check_images(library, sprite);
    for (int32_t frame = 0; frame < (int32_t)info->sequence_count; frame++) {
        const wisp_sequence_info *sequence = wisp_get_sequence(library, sprite, frame);
        fuzz_require(sequence->from < info->image_count && sequence->to < info->image_count);
        fuzz_require(sequence->cycle >= 0 && isfinite(sequence->cycle) && sequence->duration >= 0);
        const int32_t last = wisp_get_sequence_image(library, sprite, frame,
                                                     sequence->rotations - 1, sequence->steps - 1);
        fuzz_require((uint32_t)last < info->image_count);
    }
}

static wisp_status play(wisp_hud *hud, wisp_renderer *renderer, const wisp_library *library,
                        wisp_sprite sprite) {
    static const double TIMES[] = {0, 0.1, 0.33, 86400.7, 1e12};
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    wisp_playback playback;
    wisp_status status = wisp_create_playback(hud, sprite, WISP_CLOCK_GAME, &playback);
    for (uint32_t frame = 0; !status && frame < MIN(info->sequence_count, MOST_TRIED); frame++) {
        wisp_set_hud_time(hud, 0, 0);
        fuzz_require(wisp_play(hud, playback, (int32_t)frame) == WISP_OK);
        for (uint32_t i = 0; !status && i < COUNT_OF(TIMES); i++) {
            wisp_set_hud_time(hud, TIMES[i], 0);
            wisp_set_playback_view(hud, playback, (int32_t)i * 3);
            fuzz_require(wisp_get_playback(hud, playback)->image < info->image_count);
            const wisp_region_info *region = wisp_get_region(library, sprite, i);
            wisp_element element = wisp_make_element(1, 2);
            element.region = region ? region->name : NULL;
            wisp_picture picture;
            status = wisp_make_picture(hud, playback, NULL, &element, &picture);
            status =
                status ? status : wisp_draw_2d(renderer, (int32_t[]){0, 0, 64, 64}, &picture, 1);
        }
    }
    return status;
}

wisp_view plain_view(void) {
    static const wisp_light lamp = {{0, 0, 50}, 200, {1, 1, 1}, .shadow = true};
    wisp_view view = {.viewport = {0, 0, 64, 64}, .time = 0.35, .lights = &lamp, .light_count = 1};
    mat4 matrix;
    glm_lookat((vec3){-100, 0, 10}, GLM_VEC3_ZERO, GLM_ZUP, matrix);
    memcpy(view.view, matrix, sizeof matrix);
    glm_perspective(GLM_PI_2f, 1, 1, 4096, matrix);
    memcpy(view.projection, matrix, sizeof matrix);
    return view;
}

static wisp_status draw(wisp_renderer *renderer, wisp_sprite sprite) {
    wisp_entity entities[MOST_TRIED];
    for (int32_t i = 0; i < MOST_TRIED; i++) {
        entities[i] = wisp_make_entity(sprite, 0);
        entities[i].animation.frame = entities[i].skin = i;
        entities[i].origin[0] = entities[i].angles[1] = (float)(70 * i * i);
    }
    const wisp_view view = plain_view();
    wisp_status status = wisp_prepare_frame(renderer, &view, entities, MOST_TRIED);
    status = status ? status : wisp_draw_shadows(renderer, NULL);
    status = status ? status : wisp_draw_cutouts(renderer);
    return status ? status : wisp_draw_blended(renderer);
}

static wisp_status pick(wisp_library *library, wisp_sprite sprite) {
    const wisp_entity entity = wisp_make_entity(sprite, 0);
    const wisp_view view = plain_view();
    const wisp_ray ray = wisp_make_ray(&view, 32, 32, 1024);
    wisp_hit hit;
    const wisp_status status = wisp_pick(library, &view, &ray, &entity, 1, &hit);
    const wisp_image_info *image = wisp_get_image(library, sprite, hit.image);
    fuzz_require(hit.pixel[0] < image->width && hit.pixel[1] < image->height);
    return status;
}

static wisp_status wear_skins(wisp_library *library, wisp_sprite sprite) {
    const uint32_t skins = wisp_get_sprite(library, sprite)->skin_count;
    wisp_status status = WISP_OK;
    for (uint32_t skin = 1; !status && skin < MIN(skins, MOST_TRIED); skin++) {
        wisp_sprite skinned;
        status = wisp_load_skin(library, sprite, (int32_t)skin, &skinned);
        if (status == WISP_OK)
            check_sprite(library, skinned);
    }
    return status;
}

wisp_status use_sprite(wisp_library *library, wisp_renderer *renderer, wisp_sprite sprite) {
    check_sprite(library, sprite);
    wisp_hud *hud = NULL;
    wisp_status status = wear_skins(library, sprite);
    status = status ? status : draw(renderer, sprite);
    status = status ? status : pick(library, sprite);
    status = status ? status : wisp_create_hud(library, &hud);
    status = status ? status : play(hud, renderer, library, sprite);
    wisp_destroy_hud(hud);
    return status;
}

wisp_status create_fake_renderer(wisp_library *library, wisp_renderer **renderer) {
    const wisp_renderer_desc desc = {.library = library, .load_gl = fake_gl_load, .page_side = 256};
    return wisp_create_renderer(&desc, renderer);
}
