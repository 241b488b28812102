// What engines other than wisp's own need: their fog, their matrices, their order of translucent
// things, and multisampling.
#include "engine/platform/offscreen.h"
#include "tests/picture/scene.h"

#include <cglm/struct.h>
#include <glad/gl.h>

static wisp_entity *place_square(Rgba color, const char *settings, float x, float y) {
    return place(load_test_image(test_image_solid(16, 16, color), settings), x, y, 0);
}

// The pixel (16, 64) looks along (64, 47.5, -0.5), which is 79.7 long.
TEST(fog_goes_by_depth_or_by_distance) {
    place_square(WHITE, NULL, 64, 48);
    scene.view.fog.density = 1;
    render();
    assert_near(pixel_at(16, 64).r, 255 * exp(-1), 2);
    scene.view.radial_fog = true;
    render();
    assert_near(pixel_at(16, 64).r, 255 * exp(-pow(79.7 / 64, 2)), 2);

    // The right half of the picture has the same slopes, half as many pixels apart.
    memcpy(scene.view.viewport, (int32_t[]){64, 0, 64, 128}, sizeof scene.view.viewport);
    render();
    assert_near(pixel_at(72, 64).r, 255 * exp(-pow(hypot(64, 47) / 64, 2)), 2);
}

TEST(linear_fog_runs_from_its_start_to_its_end_on_sprites_and_walls) {
    place_square(WHITE, NULL, 64, 0);
    build_world(WHITE, 1, &(WorldQuad){{96, 200, -200}, {0, -400, 0}, {0, 0, 400}});
    scene.view.fog.color[2] = 1;
    scene.view.fog_start = 48;
    scene.view.fog_end = 112;
    render();
    assert_color(middle_pixel(), RGB(191, 191, 255));
    assert_color(pixel_at(8, 8), RGB(64, 64, 255));
    scene.view.fog_start = 64;
    scene.view.fog_end = 96;
    render();
    assert_color(middle_pixel(), WHITE);
    assert_color(pixel_at(8, 8), BLUE);
}

// Moves a change of basis from the view matrix into the projection, which keeps their product.
static void shift_into_projection(mat4s change) {
    mat4s view, projection;
    memcpy(&view, scene.view.view, sizeof view);
    memcpy(&projection, scene.view.projection, sizeof projection);
    view = glms_mat4_mul(glms_mat4_inv(change), view);
    projection = glms_mat4_mul(projection, change);
    memcpy(scene.view.view, &view, sizeof view);
    memcpy(scene.view.projection, &projection, sizeof projection);
}

static void assert_any_split_draws_the_same(void) {
    const wisp_view standard = scene.view;
    mat4s whole_view;
    memcpy(&whole_view, standard.view, sizeof whole_view);
    const mat4s along_x = {{{0, 0, -1, 0}, {-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}};
    const mat4s along_z = glms_scale_make((vec3s){{1, 1, -1}});
    render();
    assert_rect(test_image_find(&scene.picture, RED), 56, 56, 8, 8);
    TestImage expected = copy_picture();
    const mat4s changes[] = {along_x, along_z, whole_view};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        scene.view = standard;
        shift_into_projection(changes[i]);
        assert_true(test_image_difference(render(), &expected) <= 1);
    }
    scene.view = standard;
    test_image_free(&expected);
}

TEST(the_eye_may_look_along_any_axis_of_the_view_matrix) {
    set_camera(100, 30, 10, 0, 90, 0);
    place(load_test_image(test_image_quarters(16), "{'filter': 'nearest'}"), 100, 94, 10);
    place(load_test_image(test_image_solid(16, 16, WHITE),
                          "{'soft': 64, 'orientation': 'facingUpright'}"),
          132, 94, 10);
    build_world(BLACK, 1, &(WorldQuad){{-100, 126, -200}, {400, 0, 0}, {0, 0, 400}});
    assert_any_split_draws_the_same();
    const mat4s flat = glms_ortho(-64, 64, -64, 64, 4, 512);
    memcpy(scene.view.projection, &flat, sizeof flat);
    assert_any_split_draws_the_same();
}

TEST(the_hosts_own_lights_are_numbered) {
    const wisp_light own[] = {{{500, 0, 0}, .radius = 10}, {{64, 0, 0}, .radius = 20}};
    scene.view.lights = own;
    scene.view.light_count = 2;
    place_square(RED, "{'light': {'radius': 30}}", 100, 0);
    render();
    size_t count;
    const wisp_light *lights = wisp_get_lights(scene.renderer, &count);
    assert_int_equal(count, 3);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(lights[i].host_number, lights[i].radius == 30 ? 0 : lights[i].radius / 10);
}

static void prepare(void) {
    clear_picture();
    assert_int_equal(
        wisp_prepare_frame(scene.renderer, &scene.view, scene.entities.items, scene.entities.count),
        WISP_OK);
}

// The host's glass is half white, and lies between a far red and a near blue that are both half
// clear.
TEST(a_host_draws_its_glass_between_slices) {
    place_square(BLUE, NULL, 64, 0)->alpha = 0.5F;
    place_square(RED, NULL, 128, 0)->alpha = 0.5F;
    const wisp_picture glass = {.width = SIDE, .height = SIDE, .color = {1, 1, 1, 0.5F}};
    static const float CUTS[] = {65, 128};
    for (size_t i = 0; i < COUNT_OF(CUTS); i++) {
        prepare();
        assert_int_equal(wisp_draw_blended_slice(scene.renderer, CUTS[i], INFINITY), WISP_OK);
        wisp_draw_2d(scene.renderer, scene.view.viewport, &glass, 1);
        assert_int_equal(wisp_draw_blended_slice(scene.renderer, CUTS[i], CUTS[i]), WISP_OK);
        assert_int_equal(wisp_draw_blended_slice(scene.renderer, 0, CUTS[i]), WISP_OK);
        read_back();
        assert_color(middle_pixel(), RGB(96, 64, 191));
        assert_int_equal(stats()->sprite_draws, 2);
    }
    assert_int_equal(wisp_draw_blended_slice(scene.renderer, 2, 1), WISP_ERROR_ARGUMENT);
    assert_logged_once("nearest is over farthest");
}

static void read_middle(GLenum attachment, float rgba[4]) {
    glReadBuffer(attachment);
    glReadPixels(MIDDLE, MIDDLE, 1, 1, GL_RGBA, GL_FLOAT, rgba);
}

// With these numbers the weight is 128 * alpha / depth: 1 for the near sprite, and 0.25 for the far
// one.
static void assert_weighs_both_sprites(void) {
    GLint picture;
    GLuint framebuffer, buffers[2];
    static const GLenum ATTACHMENTS[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    prepare();
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    glDrawBuffers(2, ATTACHMENTS);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i == 0 ? GL_RGBA16F : GL_R8, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, ATTACHMENTS[i], GL_RENDERBUFFER, buffers[i]);
        glClearBufferfv(GL_COLOR, i, (float[4]){(float)i});
    }
    const wisp_weighting weighting = {1, 1, 128, 1, 0.01F, .most = 10};
    assert_int_equal(wisp_draw_weighted(scene.renderer, &weighting), WISP_OK);
    float sum[4], revealed[4];
    read_middle(GL_COLOR_ATTACHMENT0, sum);
    read_middle(GL_COLOR_ATTACHMENT1, revealed);
    const double expected[] = {0.25 * 0.25, 0, 0.5, 0.5 + 0.25 * 0.25};
    for (int i = 0; i < 4; i++)
        assert_near(sum[i], expected[i], 0.005);
    assert_near(revealed[0], 0.5 * 0.75, 0.005);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)picture);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(2, buffers);

    assert_int_equal(wisp_draw_additive(scene.renderer), WISP_OK);
    read_back();
    assert_color(middle_pixel(), GREEN);
}

static wisp_gl_function load_opengl_3(void *user, const char *name) {
    return strstr(name, "Separatei") ? NULL : headless_load_gl(user, name);
}

TEST(the_weighted_pass_sums_all_but_the_additive_sprites) {
    place_square(BLUE, NULL, 64, 0)->alpha = 0.5F;
    place_square(RED, NULL, 128, 0)->alpha = 0.25F;
    place_square(GREEN, "{'blend': 'additive'}", 100, 0);
    assert_weighs_both_sprites();

    wisp_destroy_renderer(scene.renderer);
    wisp_create_renderer(&(wisp_renderer_desc){.library = library, .load_gl = load_opengl_3},
                         &scene.renderer);
    assert_weighs_both_sprites();
    assert_int_equal(stats()->sprite_draws, 3);
    assert_int_equal(wisp_draw_weighted(scene.renderer, &(wisp_weighting){0}), WISP_ERROR_ARGUMENT);
    assert_logged_once("weighting->distance");
}

// The sprite is half of its soft distance from a black wall.
TEST(soft_sprites_need_no_help_with_any_multisampled_depth) {
    static const GLenum FORMATS[] = {GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8,
                                     GL_DEPTH_COMPONENT32F, GL_DEPTH32F_STENCIL8,
                                     GL_DEPTH_COMPONENT16};
    place_square(WHITE, "{'soft': 64}", 64, 0);
    build_world(BLACK, 1, &(WorldQuad){{96, 200, -200}, {0, -400, 0}, {0, 0, 400}});
    scene.view.multisampled = true;
    GLint picture;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        Offscreen samples;
        assert_true(offscreen_create(&samples, SIDE, SIDE, 4));
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, FORMATS[i], SIDE, SIDE);
        prepare();
        wisp_draw_world(scene.renderer, scene.world, NULL, WISP_ALL_SURFACES);
        assert_int_equal(wisp_draw_blended(scene.renderer), WISP_OK);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)picture);
        glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)picture);
        offscreen_destroy(&samples);
        read_back();
        assert_color(middle_pixel(), RGB(128, 128, 128));
    }
    assert_string_equal(take_log(), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(fog_goes_by_depth_or_by_distance),
        SCENE_TEST(linear_fog_runs_from_its_start_to_its_end_on_sprites_and_walls),
        SCENE_TEST(the_eye_may_look_along_any_axis_of_the_view_matrix),
        SCENE_TEST(the_hosts_own_lights_are_numbered),
        SCENE_TEST(a_host_draws_its_glass_between_slices),
        SCENE_TEST(the_weighted_pass_sums_all_but_the_additive_sprites),
        SCENE_TEST(soft_sprites_need_no_help_with_any_multisampled_depth),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
