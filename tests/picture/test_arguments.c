// Every call that returns WISP_ERROR_ARGUMENT must log its own name and what was wrong.
#include "engine/platform/headless.h"
#include "tests/picture/scene.h"

static const int32_t VIEWPORT[] = {0, 0, SIDE, SIDE};
static const uint8_t PIXELS[4 * 12] = {0};

// `call` is the text of the call, which starts with the function's name.
static void assert_refused(wisp_status status, const char *call, const char *fault) {
    char *expected = text_format("error: %.*s: %s", (int)strcspn(call, "("), call, fault);
    require(status == WISP_ERROR_ARGUMENT, "%s gave %s", call, wisp_status_name(status));
    assert_logged_once(expected);
    free(expected);
}

#define REFUSED(call, fault) assert_refused(call, #call, fault)

// Makes one change to a copy of `valid`, which the call refers to as `changed`.
#define REFUSED_WITH(valid, change, call, fault)                                                   \
    do {                                                                                           \
        __typeof__(valid) changed = valid;                                                         \
        changed.change;                                                                            \
        REFUSED(call, fault);                                                                      \
    } while (0)

TEST(a_wrong_renderer_description_is_named) {
    wisp_renderer_desc desc = {.library = library, .load_gl = headless_load_gl};
    wisp_renderer *renderer;
    REFUSED(wisp_create_renderer(&desc, NULL), "renderer is null");
    REFUSED_WITH(desc, load_gl = NULL, wisp_create_renderer(&changed, &renderer),
                 "desc->load_gl is null");
    REFUSED_WITH(desc, page_side = 63, wisp_create_renderer(&changed, &renderer),
                 "desc->page_side is 63, but must be 0 or at least 64");
    REFUSED_WITH(desc, reserved[11] = 1, wisp_create_renderer(&changed, &renderer),
                 "desc->reserved is not zero");
    // Without a library there is no log to write to.
    desc.library = NULL;
    assert_int_equal(wisp_create_renderer(&desc, &renderer), WISP_ERROR_ARGUMENT);
    assert_int_equal(wisp_create_renderer(NULL, &renderer), WISP_ERROR_ARGUMENT);
    assert_null(renderer);
}

#define OPTION(change, fault)                                                                      \
    REFUSED_WITH(scene.options, change, wisp_set_options(scene.renderer, &changed),                \
                 "options->" fault)

TEST(a_wrong_option_is_named) {
    REFUSED(wisp_set_options(scene.renderer, NULL), "options is null");
    OPTION(reserved[0] = 1, "reserved is not zero");
    OPTION(texture_mode = 6, "texture_mode is 6, but must be from 0 to 5");
    OPTION(interpolation = 3, "interpolation is 3, but must be from 0 to 2");
    OPTION(shadow_lights = 17, "shadow_lights is 17, but must be from 0 to 16");
    OPTION(shadow_darkness = -0.5F, "shadow_darkness is -0.5, but must be from 0 to 1");
    OPTION(shadow_size = 127, "shadow_size is 127, but must be from 128 to 4096");
    OPTION(shadow_pitch = NAN, "shadow_pitch is not finite");
    OPTION(shadow_yaw = INFINITY, "shadow_yaw is not finite");
    OPTION(shadow_max_depth = INFINITY, "shadow_max_depth is not finite");
}

#define VIEW(change, fault)                                                                        \
    REFUSED_WITH(scene.view, change, wisp_prepare_frame(scene.renderer, &changed, NULL, 0),        \
                 "view->" fault);                                                                  \
    REFUSED_WITH(scene.view, change,                                                               \
                 wisp_draw_casters(scene.renderer, &changed, WISP_LIGHT_POINT, NULL, 0),           \
                 "light_view->" fault)

TEST(a_wrong_view_or_entity_list_is_named) {
    wisp_renderer *renderer = scene.renderer;
    VIEW(reserved[0] = 1, "reserved is not zero");
    VIEW(viewport[2] = 0, "viewport is 0x128");
    VIEW(viewport[3] = -1, "viewport is 128x-1");
    VIEW(viewport[2] = INT32_MAX,
         "viewport is 2147483647x128, but each side must be from 1 to 65536");
    VIEW(viewport[3] = 65537, "viewport is 128x65537");
    VIEW(viewport[0] = INT32_MAX, "viewport is at (2147483647, 0)");
    VIEW(viewport[1] = -65537, "viewport is at (0, -65537)");
    VIEW(light_count = 1, "lights is null");
    REFUSED(wisp_prepare_frame(renderer, NULL, NULL, 0), "view is null");
    REFUSED(wisp_prepare_frame(renderer, &scene.view, NULL, 1), "entities is null");
    REFUSED(wisp_draw_casters(renderer, &scene.view, WISP_LIGHT_POINT, NULL, 1),
            "entities is null");
    REFUSED(wisp_draw_casters(renderer, &scene.view, 2, NULL, 0), "kind is not");
}

TEST(a_call_that_needs_a_frame_says_so) {
    const char *fault = "renderer has no prepared frame";
    wisp_renderer *renderer = scene.renderer;
    build_world(WHITE, 1, &(WorldQuad){0});
    REFUSED(wisp_draw_cutouts(renderer), fault);
    REFUSED(wisp_draw_blended(renderer), fault);
    REFUSED(wisp_draw_shadows(renderer, NULL), fault);
    REFUSED(wisp_darken_frame(renderer, 1), fault);
    REFUSED(wisp_draw_shadow_maps(renderer, VIEWPORT), fault);
    REFUSED(wisp_draw_world(renderer, scene.world, NULL, 0), fault);
    REFUSED(wisp_draw_translucent(renderer, NULL, NULL, 0), fault);
    REFUSED(wisp_get_entity_quad(renderer, &(wisp_entity){0}, &(wisp_quad){0}), fault);
}

TEST(a_wrong_argument_of_a_pass_or_query_is_named) {
    wisp_renderer *renderer = scene.renderer;
    build_world(WHITE, 1, &(WorldQuad){0});
    wisp_world *world = scene.world;
    render();
    REFUSED(wisp_draw_2d(renderer, NULL, NULL, 0), "viewport is null");
    REFUSED(wisp_draw_2d(renderer, VIEWPORT, NULL, 1), "pictures is null");
    REFUSED(wisp_draw_atlas(renderer, (int32_t[4]){0}), "viewport is 0x0");
    const int32_t huge[] = {0, 0, INT32_MAX, INT32_MAX};
    REFUSED(wisp_draw_2d(renderer, huge, NULL, 0), "viewport is 2147483647x");
    REFUSED(wisp_draw_atlas(renderer, huge), "viewport is 2147483647x");
    REFUSED(wisp_draw_shadow_maps(renderer, huge), "viewport is 2147483647x");
    REFUSED(wisp_draw_shadow_maps(renderer, NULL), "viewport is null");
    REFUSED(wisp_get_entity_quad(renderer, NULL, &(wisp_quad){0}), "entity is null");
    REFUSED(wisp_get_entity_quad(renderer, &(wisp_entity){0}, NULL), "quad is null");
    REFUSED(wisp_get_sprite_memory(renderer, (wisp_sprite){0}, NULL), "memory is null");
    REFUSED(wisp_draw_world(renderer, NULL, NULL, 0), "world is null");
    REFUSED(wisp_draw_world(renderer, world, NULL, 1), "surfaces is null");
    const uint32_t list[] = {0, 7};
    REFUSED(wisp_draw_world(renderer, world, list, WISP_ALL_SURFACES), "surfaces must be null");
    REFUSED(wisp_draw_translucent(renderer, world, list, 2),
            "surfaces[1] is 7, but the world has 1");
    REFUSED(wisp_update_lightmap(renderer, NULL, 0, 1, PIXELS), "world is null");
    REFUSED(wisp_update_lightmap(renderer, world, 0, 1, NULL), "rows is null");
    REFUSED(wisp_update_lightmap(renderer, world, -1, 1, PIXELS), "first_row is -1");
    REFUSED(wisp_update_lightmap(renderer, world, 0, 2, PIXELS),
            "row_count is 2, but must be from 0 to 1");
}

#define WORLD(change, fault)                                                                       \
    REFUSED_WITH(desc, change, wisp_create_world(scene.renderer, &changed, &world), "desc->" fault)

// Changes a field of the description's surface or material, and then puts it back.
#define PART(field, value, fault)                                                                  \
    do {                                                                                           \
        const __typeof__(field) valid = field;                                                     \
        (field) = value;                                                                           \
        REFUSED(wisp_create_world(scene.renderer, &desc, &world), "desc->" fault);                 \
        (field) = valid;                                                                           \
    } while (0)

TEST(a_wrong_field_of_a_world_is_named) {
    wisp_surface surface = {.index_count = 3};
    wisp_material materials[] = {{WISP_MATERIAL_SKY, 2, 1, .pixels = PIXELS},
                                 {WISP_MATERIAL_SKY_BOX, 1, 6, .pixels = PIXELS}};
    wisp_world_desc desc = {
        (wisp_vertex[3]){0}, (uint32_t[]){0, 1, 2}, &surface, materials, 3, 3, 1, 2, PIXELS, 1,
        .lightmap_height = 1};
    wisp_world *world;
    assert_int_equal(wisp_create_world(scene.renderer, &desc, &scene.world), WISP_OK);
    REFUSED(wisp_create_world(scene.renderer, &desc, NULL), "world is null");
    REFUSED(wisp_create_world(scene.renderer, NULL, &world), "desc is null");
    WORLD(reserved[0] = 1, "reserved is not zero");
    WORLD(vertex_stride = 30, "vertex_stride is 30");
    WORLD(vertices = NULL, "vertices is null");
    WORLD(indices = NULL, "indices is null");
    WORLD(surfaces = NULL, "surfaces is null");
    WORLD(materials = NULL, "materials is null");
    WORLD(lightmap_width = 0, "lightmap_width is 0");
    WORLD(lightmap_height = 0, "lightmap_height is 0");
    WORLD(vertex_count = 2, "indices[2]");
    PART(surface.reserved, 1, "surfaces[0].reserved");
    PART(surface.material, 2, "surfaces[0].material");
    PART(surface.index_count, 2, "surfaces[0].index_count");
    PART(surface.first_index, UINT32_MAX, "surfaces[0].first_index");
    PART(materials[1].reserved[5], 1, "materials[1].reserved");
    PART(materials[1].kind, 6, "materials[1].kind");
    PART(materials[1].pixels, NULL, "materials[1].pixels");
    PART(materials[1].width, 0, "materials[1].width");
    PART(materials[0].height, 0, "materials[0].height");
    PART(materials[0].width, 1, "materials[0].width is under 2");
    PART(materials[1].height, 5, "materials[1].height is not 6 times");
    PART(materials[1].next_frame, 3, "materials[1].next_frame");
    PART(materials[1].clearness, 2, "materials[1].clearness");
}

// 10,923 surfaces of 196,608 indices are 2^31 + 65,536.
TEST(more_indices_than_a_draw_can_take_are_refused) {
    enum { INDICES = 3 << 16, SURFACES = 10923 };
    static uint32_t indices[INDICES], list[SURFACES];
    static wisp_surface surfaces[SURFACES];
    static const wisp_vertex vertex;
    for (size_t i = 0; i < SURFACES; i++)
        surfaces[i].index_count = INDICES;
    const wisp_material material = {.width = 1, .height = 1, .pixels = PIXELS};
    wisp_world_desc desc = {&vertex, indices, surfaces, &material,
                            1,       INDICES, SURFACES, .material_count = 1};
    REFUSED(wisp_create_world(scene.renderer, &desc, &scene.world),
            "desc->surfaces has 2147549184 indices");
    render();
    desc.surface_count = 1;
    assert_int_equal(wisp_create_world(scene.renderer, &desc, &scene.world), WISP_OK);
    REFUSED(wisp_draw_world(scene.renderer, scene.world, list, SURFACES),
            "surfaces has 2147549184 indices");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_wrong_renderer_description_is_named),
        SCENE_TEST(a_wrong_option_is_named),
        SCENE_TEST(a_wrong_view_or_entity_list_is_named),
        SCENE_TEST(a_call_that_needs_a_frame_says_so),
        SCENE_TEST(a_wrong_argument_of_a_pass_or_query_is_named),
        SCENE_TEST(a_wrong_field_of_a_world_is_named),
        SCENE_TEST(more_indices_than_a_draw_can_take_are_refused),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
