// What the renderer does when the driver refuses something. It is the real driver, behind wrappers
// that fail one kind of call on request.
#include "engine/platform/headless.h"
#include "tests/picture/shadow_scene.h"

#include <glad/gl.h>

// What the wrappers refuse. A zeroed one refuses nothing.
typedef struct DriverFaults {
    GLint texture_format;
    GLsizei widest_allowed; // of the textures of that format
    GLenum buffer_target;
    bool framebuffers, programs, samplers, texture_updates, copies;
} DriverFaults;

static DriverFaults faults;
static int refusals;
static bool has_error;

static bool refuses(bool condition) {
    refusals += condition;
    has_error |= condition;
    return condition;
}

static GLenum GLAD_API_PTR get_error(void) {
    const bool had_error = has_error;
    has_error = false;
    return had_error ? GL_OUT_OF_MEMORY : glGetError();
}

// A refused texture gets one texel, so that the calls which follow raise no real error.
static void GLAD_API_PTR tex_image(GLenum target, GLint level, GLint storage, GLsizei width,
                                   GLsizei height, GLint border, GLenum format, GLenum type,
                                   const void *texels) {
    if (refuses(storage == faults.texture_format && width > faults.widest_allowed))
        width = height = 1;
    glTexImage2D(target, level, storage, width, height, border, format, type, texels);
}

static void GLAD_API_PTR tex_image_3d(GLenum target, GLint level, GLint storage, GLsizei width,
                                      GLsizei height, GLsizei depth, GLint border, GLenum format,
                                      GLenum type, const void *texels) {
    if (!refuses(storage == faults.texture_format))
        glTexImage3D(target, level, storage, width, height, depth, border, format, type, texels);
}

static void GLAD_API_PTR tex_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                       GLsizei height, GLenum format, GLenum type,
                                       const void *texels) {
    if (!refuses(faults.texture_updates))
        glTexSubImage2D(target, level, x, y, width, height, format, type, texels);
}

static void GLAD_API_PTR copy_tex_sub_image(GLenum target, GLint level, GLint to_x, GLint to_y,
                                            GLint x, GLint y, GLsizei width, GLsizei height) {
    if (!refuses(faults.copies))
        glCopyTexSubImage2D(target, level, to_x, to_y, x, y, width, height);
}

static void *GLAD_API_PTR map_buffer(GLenum target, GLintptr offset, GLsizeiptr size,
                                     GLbitfield access) {
    return refuses(target == faults.buffer_target) ? NULL
                                                   : glMapBufferRange(target, offset, size, access);
}

static GLenum GLAD_API_PTR check_framebuffer(GLenum target) {
    refusals += faults.framebuffers;
    return faults.framebuffers ? GL_FRAMEBUFFER_UNSUPPORTED : glCheckFramebufferStatus(target);
}

static void GLAD_API_PTR link_program(GLuint program) {
    if (!refuses(faults.programs))
        glLinkProgram(program);
}

static void GLAD_API_PTR gen_samplers(GLsizei count, GLuint *samplers) {
    refuses(faults.samplers);
    glGenSamplers(count, samplers);
}

static wisp_gl_function load_faulty(void *user, const char *name) {
    static const struct {
        const char *name;
        wisp_gl_function wrapper;
    } WRAPPERS[] = {
        {"glGetError", (wisp_gl_function)get_error},
        {"glTexImage2D", (wisp_gl_function)tex_image},
        {"glTexImage3D", (wisp_gl_function)tex_image_3d},
        {"glTexSubImage2D", (wisp_gl_function)tex_sub_image},
        {"glCopyTexSubImage2D", (wisp_gl_function)copy_tex_sub_image},
        {"glMapBufferRange", (wisp_gl_function)map_buffer},
        {"glCheckFramebufferStatus", (wisp_gl_function)check_framebuffer},
        {"glLinkProgram", (wisp_gl_function)link_program},
        {"glGenSamplers", (wisp_gl_function)gen_samplers},
    };
    for (size_t i = 0; i < COUNT_OF(WRAPPERS); i++)
        if (strcmp(name, WRAPPERS[i].name) == 0)
            return WRAPPERS[i].wrapper;
    return headless_load_gl(user, name);
}

static wisp_status create_faulty_renderer(wisp_renderer **renderer) {
    return wisp_create_renderer(&(wisp_renderer_desc){.library = library, .load_gl = load_faulty},
                                renderer);
}

static int set_up(void **state) {
    faults = (DriverFaults){0};
    refusals = 0;
    if (shadow_scene_set_up(state) != 0)
        return -1;
    wisp_destroy_world(scene.renderer, scene.world);
    wisp_destroy_renderer(scene.renderer);
    scene.world = NULL;
    assert_int_equal(create_faulty_renderer(&scene.renderer), WISP_OK);
    build_world(GRAY(FLOOR_GRAY), 1, (WorldQuad[]){LEVEL_AT(0)});
    scene.options.shadow_size = 512;
    return 0;
}

#define REFUSAL_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, scene_tear_down)

// Draws every pass whatever the others return. Returns the last error, or WISP_OK.
static wisp_status draw_frame(void) {
    wisp_renderer *renderer = scene.renderer;
    clear_picture();
    wisp_status statuses[5], result = WISP_OK;
    statuses[0] =
        wisp_prepare_frame(renderer, &scene.view, scene.entities.items, scene.entities.count);
    statuses[1] = wisp_draw_shadows(renderer, scene.world);
    statuses[2] = wisp_draw_cutouts(renderer);
    statuses[3] = wisp_draw_world(renderer, scene.world, NULL, WISP_ALL_SURFACES);
    statuses[4] = wisp_draw_translucent(renderer, scene.world, NULL, WISP_ALL_SURFACES);
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        result = statuses[i] != WISP_OK ? statuses[i] : result;
    read_back();
    assert_false(has_error);
    return result;
}

// In twenty frames the driver is asked in frames 0, 1 and 9, and its refusal is logged once.
static void assert_refused_frames(DriverFaults injected, const char *message) {
    faults = injected;
    for (int frame = 0; frame < 20; frame++)
        assert_int_equal(draw_frame(), WISP_ERROR_MEMORY);
    assert_logged_once(message);
    assert_int_equal(refusals, 3);
}

// After those twenty frames, the next attempt is in frame 73.
static void assert_recovers(void) {
    faults = (DriverFaults){0};
    for (int frame = 20; frame < 73; frame++)
        assert_int_equal(draw_frame(), WISP_ERROR_MEMORY);
    assert_int_equal(draw_frame(), WISP_OK);
    assert_string_equal(take_log(), "");
}

TEST(a_refused_shadow_map_is_logged_once_and_seldom_tried_again) {
    place_caster(WHITE, "", 0, 0, 100);
    assert_refused_frames(
        (DriverFaults){.texture_format = GL_RGBA16},
        "error: the driver refused a texture of 1536x512 for the top-down shadow");
    assert_near(floor_at(0, 0), FLOOR_GRAY, 1);
    assert_recovers();
    assert_near(floor_at(0, 0), FLOOR_GRAY / 2.0, 1);
}

TEST(a_smaller_shadow_map_is_tried_at_once) {
    place_caster(WHITE, "", 0, 0, 100);
    assert_refused_frames((DriverFaults){GL_RGBA16, .widest_allowed = 1000}, "1536x512");
    scene.options.shadow_size = 256;
    assert_int_equal(draw_frame(), WISP_OK);
    assert_near(floor_at(0, 0), FLOOR_GRAY / 2.0, 1);
}

TEST(without_the_receivers_depth_the_shadow_still_shows) {
    place_caster(WHITE, "", 0, 0, 100);
    assert_refused_frames((DriverFaults){.texture_format = GL_RG16}, "passes through floors");
    assert_near(floor_at(0, 0), FLOOR_GRAY / 2.0, 1);
}

TEST(without_a_framebuffer_for_its_cube_a_light_still_shines) {
    scene.options.shadows = false;
    place_caster(WHITE, "", 0, 0, 100);
    add_light(0, 0, 200, 10000, true);
    assert_refused_frames((DriverFaults){.framebuffers = true}, "1536x256 for the lights' shadows");
    assert_near(floor_at(0, 0), 198, 1);
}

// A quarter of the way into its soft distance, the sprite's 200 over the floor's 100 gives 125.
static void place_soft_sprite(void) {
    place(load_test_image(test_image_solid(8, 8, GRAY(200)), "{'soft': 16}"), 0, 0, 4);
}

TEST(without_a_texture_for_the_depth_soft_sprites_are_drawn_hard) {
    place_soft_sprite();
    assert_refused_frames((DriverFaults){.texture_format = GL_DEPTH_COMPONENT24},
                          "129x129 for a copy of the scene's depth"); // 128 is a power of two
    assert_near(floor_at(0, 0), 200, 1);
    assert_recovers();
    assert_near(floor_at(0, 0), 125, 1);
}

// A driver refuses the copy if the framebuffer has no depth, or is multisampled.
TEST(a_depth_that_cannot_be_copied_is_reported_once) {
    place_soft_sprite();
    place_caster(WHITE, "", 40, 40, 100);
    faults.copies = true;
    for (int frame = 0; frame < 2; frame++)
        assert_int_equal(draw_frame(), WISP_OK);
    assert_near(floor_at(0, 0), 200, 1);
    assert_logged_once("soft sprites have hard edges, because the framebuffer has no depth buffer");
    for (int frame = 0; frame < 2; frame++)
        assert_int_equal(wisp_darken_frame(scene.renderer, 1), WISP_ERROR_OPENGL);
    assert_logged_once("wisp_darken_frame draws no shadows, because the framebuffer has no depth");
}

TEST(without_the_depth_of_water_both_it_and_the_sprites_are_drawn) {
    const wisp_material water = {WISP_MATERIAL_LIQUID, 1, 1, &BLUE.r, .clearness = 0.5F};
    build_world_of(1, (WorldQuad[]){LEVEL_AT(0)}, 1, &water);
    place(load_test_image(test_image_solid(8, 8, RED), NULL), 0, 0, 10);
    assert_refused_frames((DriverFaults){.texture_format = GL_R32F}, "translucent surfaces");
    assert_color(middle_pixel(), RGB(128, 0, 128));
    assert_recovers();
    assert_color(middle_pixel(), RED);
}

TEST(a_refused_table_of_sprites_leaves_the_world) {
    place(load_test_image(test_image_solid(8, 8, RED), NULL), 0, 0, 10);
    assert_refused_frames((DriverFaults){.texture_format = GL_RGBA32UI},
                          "some sprites are not drawn");
    assert_color(middle_pixel(), GRAY(FLOOR_GRAY));
    assert_recovers();
    assert_color(middle_pixel(), RED);
}

TEST(a_refused_buffer_of_pictures_is_logged_once) {
    const wisp_picture box = {.width = 8, .height = 8, .color = {1, 1, 1, 1}};
    faults.buffer_target = GL_ARRAY_BUFFER;
    for (int frame = 0; frame < 3; frame++)
        assert_int_equal(wisp_draw_2d(scene.renderer, scene.view.viewport, &box, 1),
                         WISP_ERROR_MEMORY);
    assert_logged_once("some sprites are not drawn");
}

TEST(a_refused_buffer_of_indices_leaves_the_sprites) {
    place(load_test_image(test_image_solid(8, 8, RED), NULL), 0, 0, 10);
    assert_refused_frames((DriverFaults){.buffer_target = GL_ELEMENT_ARRAY_BUFFER},
                          "a buffer of 24 bytes, so some surfaces are not drawn");
    assert_color(middle_pixel(), RED);
}

TEST(a_refused_program_is_built_and_logged_once) {
    faults.programs = true;
    for (int frame = 0; frame < 3; frame++)
        assert_int_equal(draw_frame(), WISP_ERROR_OPENGL);
    assert_logged_once("the driver refused the world shader");
    assert_int_equal(refusals, 1);
}

TEST(a_refused_renderer_world_or_lightmap_is_logged) {
    wisp_renderer *renderer;
    wisp_world *world;
    faults = (DriverFaults){.samplers = true, .texture_format = GL_RGBA8, .texture_updates = true};
    assert_int_equal(create_faulty_renderer(&renderer), WISP_ERROR_MEMORY);
    assert_logged_once("the driver refused the renderer's samplers or buffers");
    assert_int_equal(wisp_create_world(scene.renderer, &(wisp_world_desc){0}, &world),
                     WISP_ERROR_MEMORY);
    assert_logged_once("there is no memory for the world's textures");
    for (int frame = 0; frame < 2; frame++)
        assert_int_equal(wisp_update_lightmap(scene.renderer, scene.world, 0, 1, &WHITE.r),
                         WISP_ERROR_MEMORY);
    assert_logged_once("the driver refused new rows for the lightmap");
}

// The pixels are too few for these sizes, so reading them would crash.
TEST(a_texture_over_the_drivers_limit_never_reaches_it) {
    wisp_world *world;
    for (wisp_material_kind kind = 0; kind <= WISP_MATERIAL_SKY_BOX; kind++) {
        const int32_t width = kind == WISP_MATERIAL_SKY_BOX ? INT32_MAX / 6 : INT32_MAX;
        const wisp_material material = {kind, width, kind == WISP_MATERIAL_SKY_BOX ? 6 * width : 1,
                                        .pixels = &WHITE.r};
        const wisp_world_desc desc = {.materials = &material, .material_count = 1};
        assert_int_equal(wisp_create_world(scene.renderer, &desc, &world), WISP_ERROR_MEMORY);
        assert_logged_once("the world's material 0 needs a texture of");
    }
    const wisp_world_desc desc = {
        .lightmap = &WHITE.r, .lightmap_width = 1, .lightmap_height = INT32_MAX};
    assert_int_equal(wisp_create_world(scene.renderer, &desc, &world), WISP_ERROR_MEMORY);
    assert_logged_once("the world's lightmap needs a texture of 1x2147483647");

    place_soft_sprite();
    scene.view.viewport[0] = 65536;
    assert_int_equal(draw_frame(), WISP_ERROR_MEMORY);
    assert_logged_once("a texture of 65664x129");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        REFUSAL_TEST(a_refused_shadow_map_is_logged_once_and_seldom_tried_again),
        REFUSAL_TEST(a_smaller_shadow_map_is_tried_at_once),
        REFUSAL_TEST(without_the_receivers_depth_the_shadow_still_shows),
        REFUSAL_TEST(without_a_framebuffer_for_its_cube_a_light_still_shines),
        REFUSAL_TEST(without_a_texture_for_the_depth_soft_sprites_are_drawn_hard),
        REFUSAL_TEST(a_depth_that_cannot_be_copied_is_reported_once),
        REFUSAL_TEST(without_the_depth_of_water_both_it_and_the_sprites_are_drawn),
        REFUSAL_TEST(a_refused_table_of_sprites_leaves_the_world),
        REFUSAL_TEST(a_refused_buffer_of_pictures_is_logged_once),
        REFUSAL_TEST(a_refused_buffer_of_indices_leaves_the_sprites),
        REFUSAL_TEST(a_refused_program_is_built_and_logged_once),
        REFUSAL_TEST(a_refused_renderer_world_or_lightmap_is_logged),
        REFUSAL_TEST(a_texture_over_the_drivers_limit_never_reaches_it),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
