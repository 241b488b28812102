// Checks the host's OpenGL state around every call that takes a renderer. tests/interface.sh checks
// that no call is left out.
#include "engine/platform/headless.h"
#include "tests/picture/shadow_scene.h"

#include <glad/gl.h>

#define NAMED(name)                                                                                \
    { name, #name }

typedef struct NamedState {
    GLenum name;
    const char *text;
} NamedState;

// Most of these would spoil the picture if wisp left them enabled while it draws.
static const NamedState CAPABILITIES[] = {
    NAMED(GL_BLEND),
    NAMED(GL_CULL_FACE),
    NAMED(GL_DEPTH_TEST),
    NAMED(GL_POLYGON_OFFSET_FILL),
    NAMED(GL_POLYGON_SMOOTH),
    NAMED(GL_COLOR_LOGIC_OP),
    NAMED(GL_RASTERIZER_DISCARD),
    NAMED(GL_PRIMITIVE_RESTART),
    NAMED(GL_FRAMEBUFFER_SRGB),
    NAMED(GL_SAMPLE_ALPHA_TO_COVERAGE),
    NAMED(GL_SAMPLE_ALPHA_TO_ONE),
    NAMED(GL_SAMPLE_COVERAGE),
    NAMED(GL_SAMPLE_MASK),
    NAMED(GL_DEPTH_CLAMP),
    NAMED(GL_CLIP_DISTANCE0),
    NAMED(GL_CLIP_DISTANCE1),
    NAMED(GL_CLIP_DISTANCE2),
    NAMED(GL_CLIP_DISTANCE3),
    NAMED(GL_CLIP_DISTANCE4),
    NAMED(GL_CLIP_DISTANCE5),
    NAMED(GL_CLIP_DISTANCE6),
    NAMED(GL_CLIP_DISTANCE7),
    NAMED(GL_SCISSOR_TEST),
    NAMED(GL_STENCIL_TEST),
    NAMED(GL_PROGRAM_POINT_SIZE),
};

static const NamedState PIXEL_STORE[] = {
    NAMED(GL_UNPACK_ALIGNMENT),   NAMED(GL_UNPACK_ROW_LENGTH), NAMED(GL_UNPACK_IMAGE_HEIGHT),
    NAMED(GL_UNPACK_SKIP_PIXELS), NAMED(GL_UNPACK_SKIP_ROWS),  NAMED(GL_UNPACK_SKIP_IMAGES),
    NAMED(GL_UNPACK_SWAP_BYTES),  NAMED(GL_PACK_ALIGNMENT),    NAMED(GL_PACK_ROW_LENGTH),
};

static const NamedState VALUES[] = {
    NAMED(GL_ACTIVE_TEXTURE),
    NAMED(GL_CURRENT_PROGRAM),
    NAMED(GL_VERTEX_ARRAY_BINDING),
    NAMED(GL_ARRAY_BUFFER_BINDING),
    NAMED(GL_ELEMENT_ARRAY_BUFFER_BINDING),
    NAMED(GL_PIXEL_PACK_BUFFER_BINDING),
    NAMED(GL_PIXEL_UNPACK_BUFFER_BINDING),
    NAMED(GL_UNIFORM_BUFFER_BINDING),
    NAMED(GL_COPY_READ_BUFFER),
    NAMED(GL_COPY_WRITE_BUFFER),
    NAMED(GL_TEXTURE_BUFFER),
    NAMED(GL_RENDERBUFFER_BINDING),
    NAMED(GL_READ_FRAMEBUFFER_BINDING),
    NAMED(GL_DRAW_FRAMEBUFFER_BINDING),
    NAMED(GL_READ_BUFFER),
    NAMED(GL_DRAW_BUFFER0),
    NAMED(GL_VIEWPORT),
    NAMED(GL_SCISSOR_BOX),
    NAMED(GL_DEPTH_RANGE),
    NAMED(GL_DEPTH_FUNC),
    NAMED(GL_DEPTH_WRITEMASK),
    NAMED(GL_DEPTH_CLEAR_VALUE),
    NAMED(GL_COLOR_CLEAR_VALUE),
    NAMED(GL_BLEND_SRC_RGB),
    NAMED(GL_BLEND_DST_RGB),
    NAMED(GL_BLEND_SRC_ALPHA),
    NAMED(GL_BLEND_DST_ALPHA),
    NAMED(GL_BLEND_EQUATION_RGB),
    NAMED(GL_BLEND_EQUATION_ALPHA),
    NAMED(GL_BLEND_COLOR),
    NAMED(GL_LOGIC_OP_MODE),
    NAMED(GL_STENCIL_FUNC),
    NAMED(GL_STENCIL_REF),
    NAMED(GL_STENCIL_WRITEMASK),
    NAMED(GL_STENCIL_PASS_DEPTH_PASS),
    NAMED(GL_CULL_FACE_MODE),
    NAMED(GL_FRONT_FACE),
    NAMED(GL_POLYGON_MODE),
    NAMED(GL_POLYGON_OFFSET_FACTOR),
    NAMED(GL_POLYGON_OFFSET_UNITS),
    NAMED(GL_PROVOKING_VERTEX),
    NAMED(GL_PRIMITIVE_RESTART_INDEX),
    NAMED(GL_DITHER),
    NAMED(GL_MULTISAMPLE),
    NAMED(GL_TEXTURE_CUBE_MAP_SEAMLESS),
};

static const NamedState OF_EACH_UNIT[] = {
    NAMED(GL_TEXTURE_BINDING_2D),       NAMED(GL_TEXTURE_BINDING_2D_ARRAY),
    NAMED(GL_TEXTURE_BINDING_CUBE_MAP), NAMED(GL_TEXTURE_BINDING_3D),
    NAMED(GL_TEXTURE_BINDING_BUFFER),   NAMED(GL_SAMPLER_BINDING),
};
static const GLenum TARGETS[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP};
static const GLenum BUFFERS[] = {GL_ARRAY_BUFFER,   GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                                 GL_UNIFORM_BUFFER, GL_COPY_READ_BUFFER,     GL_COPY_WRITE_BUFFER,
                                 GL_TEXTURE_BUFFER};
static const int32_t VIEWPORT[] = {0, 0, SIDE, SIDE};

enum { UNITS = 16, DRAW_BUFFERS = 8 }; // the minimums of OpenGL 3.3

static void write_states(Writer *text, const NamedState *states, size_t count, int index) {
    for (size_t i = 0; i < count; i++) {
        GLdouble v[4] = {0};
        glGetDoublev(states[i].name, v);
        write_format(text, "%s[%d] %g %g %g %g\n", states[i].text, index, v[0], v[1], v[2], v[3]);
    }
}

// From OpenGL 4.0, each draw buffer has a blend function of its own.
static bool has_several_blends(void) {
    GLint major;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    return major >= 4;
}

// Returns a text with one line for each piece of state.
static Writer describe_state(void) {
    Writer text = {0};
    write_states(&text, CAPABILITIES, COUNT_OF(CAPABILITIES), 0);
    write_states(&text, PIXEL_STORE, COUNT_OF(PIXEL_STORE), 0);
    write_states(&text, VALUES, COUNT_OF(VALUES), 0);
    for (GLuint i = 0; i < DRAW_BUFFERS; i++) {
        GLboolean mask[4];
        GLint uniforms, factor = 0;
        if (has_several_blends())
            glGetIntegeri_v(GL_BLEND_SRC_RGB, i, &factor);
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, mask);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, i, &uniforms);
        write_format(&text, "GL_COLOR_WRITEMASK[%u] %d %d %d %d\n", i, mask[0], mask[1], mask[2],
                     mask[3]);
        write_format(&text, "GL_BLEND[%u] %d, by %d\n", i, glIsEnabledi(GL_BLEND, i), factor);
        write_format(&text, "GL_UNIFORM_BUFFER_BINDING[%u] %d\n", i, uniforms);
    }
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        write_states(&text, OF_EACH_UNIT, COUNT_OF(OF_EACH_UNIT), unit);
    }
    glActiveTexture((GLenum)active);
    return text;
}

// Frees `before`.
static void assert_state_is(Writer before, const char *call) {
    Writer after = describe_state();
    const char *old = writer_text(&before), *now = writer_text(&after);
    for (int length; *old; old += length, now += length) {
        length = (int)strcspn(old, "\n") + 1;
        require(strncmp(old, now, (size_t)length) == 0, "%s changed\n%.*sto\n%.*s", call, length,
                old, (int)strcspn(now, "\n"), now);
    }
    writer_free(&before);
    writer_free(&after);
}

#define KEEPS_AS(name, call)                                                                       \
    do {                                                                                           \
        const Writer before = describe_state();                                                    \
        call;                                                                                      \
        assert_state_is(before, name);                                                             \
    } while (0)
#define KEEPS(call) KEEPS_AS(#call, call)
#define SUCCEEDS(call) KEEPS_AS(#call, require((call) == WISP_OK, "%s: %s", #call, take_log()))

static void use_new_program(void) {
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER), program = glCreateProgram();
    glShaderSource(shader, 1, &(const char *){"#version 330\nvoid main() { gl_Position.x = 0; }"},
                   NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
}

// The objects are freed with the context.
static void bind_objects(void) {
    GLuint name;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    for (size_t i = 0; i < COUNT_OF(BUFFERS); i++) {
        glGenBuffers(1, &name);
        glBindBuffer(BUFFERS[i], name);
    }
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
            glGenTextures(1, &name);
            glBindTexture(TARGETS[i], name);
        }
        glGenSamplers(1, &name);
        glBindSampler(unit, name);
    }
    use_new_program();
}

static void make_state_odd(void) {
    bind_objects();
    for (size_t i = 0; i < COUNT_OF(CAPABILITIES); i++)
        glEnable(CAPABILITIES[i].name);
    for (size_t i = 0; i < COUNT_OF(PIXEL_STORE); i++)
        glPixelStorei(PIXEL_STORE[i].name, PIXEL_STORE[i].name == GL_PACK_ROW_LENGTH ? 0 : 2);
    glScissor(0, 0, SIDE, SIDE); // wisp honours it, but must not for its larger shadow maps
    glViewport(1, 2, 3, 4);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_SRC_ALPHA, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glLogicOp(GL_INVERT);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonOffset(9, 1e6F);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE); // as a host with several targets has
    glDisablei(GL_BLEND, 2);
    if (has_several_blends())
        ((void(GLAD_API_PTR *)(GLuint, GLenum, GLenum))headless_load_gl(NULL, "glBlendFunci"))(
            3, GL_ONE, GL_ONE);
}

// Creates a floor with glass over part of it.
static wisp_world *make_world(wisp_renderer *renderer) {
    static const wisp_vertex vertices[] = {
        {.position = {-200, -99, 0}}, {.position = {200, -99, 0}}, {.position = {0, 300, 0}},
        {.position = {-40, -40, 9}},  {.position = {0, -40, 9}},   {.position = {-40, 0, 9}}};
    static const uint8_t gray[] = {FLOOR_GRAY, FLOOR_GRAY, FLOOR_GRAY, 0}, sky[6 * 4] = {0};
    const wisp_material materials[] = {{WISP_MATERIAL_LIT, 1, 1, gray, .clearness = 0},
                                       {WISP_MATERIAL_LIT, 1, 1, gray, .clearness = 0.5F},
                                       {WISP_MATERIAL_SKY_BOX, 1, 6, sky, .clearness = 0}};
    const wisp_world_desc desc = {vertices,
                                  (uint32_t[]){0, 1, 2, 3, 4, 5},
                                  (wisp_surface[]){{0, 3, 0, 0}, {3, 3, 1, 0}},
                                  materials,
                                  6,
                                  6,
                                  2,
                                  COUNT_OF(materials),
                                  gray,
                                  .lightmap_width = 1,
                                  .lightmap_height = 1};
    wisp_world *world;
    SUCCEEDS(wisp_create_world(renderer, &desc, &world));
    SUCCEEDS(wisp_update_lightmap(renderer, world, 0, 1, (uint8_t[]){128, 128, 128, 255}));
    return world;
}

static void draw_every_pass(wisp_renderer *renderer, wisp_world *world) {
    const wisp_entity *entities = scene.entities.items;
    const size_t count = scene.entities.count;
    const wisp_picture card = {entities->animation.sprite, .width = 8, .height = 8,
                               .color = {1, 1, 1, 1}};
    SUCCEEDS(wisp_prepare_frame(renderer, &scene.view, entities, count));
    SUCCEEDS(wisp_draw_shadows(renderer, world));
    SUCCEEDS(wisp_draw_cutouts(renderer));
    SUCCEEDS(wisp_draw_world(renderer, world, NULL, WISP_ALL_SURFACES));
    SUCCEEDS(wisp_darken_frame(renderer, 1));
    SUCCEEDS(wisp_draw_blended(renderer));
    SUCCEEDS(wisp_draw_blended_slice(renderer, 0, INFINITY));
    SUCCEEDS(wisp_draw_weighted(renderer, NULL));
    SUCCEEDS(wisp_draw_additive(renderer));
    SUCCEEDS(wisp_draw_translucent(renderer, world, NULL, WISP_ALL_SURFACES));
    SUCCEEDS(wisp_draw_2d(renderer, VIEWPORT, &card, 1));
    SUCCEEDS(wisp_draw_atlas(renderer, (int32_t[]){0, 0, 16, 16}));
    SUCCEEDS(wisp_draw_shadow_maps(renderer, (int32_t[]){112, 0, 16, 16}));
    SUCCEEDS(wisp_draw_casters(renderer, &scene.view, WISP_LIGHT_POINT, entities, count));
}

// Makes every call, from a renderer's creation to its destruction.
static void make_every_call(void) {
    wisp_renderer *renderer;
    KEEPS(renderer = make_renderer(128)); // calls wisp_create_renderer
    SUCCEEDS(wisp_set_options(renderer, &scene.options));
    SUCCEEDS(wisp_sync_sprites(renderer));
    const wisp_sprite noise = load_test_image(test_image_noise(100, 100, 3, 1), NULL);
    SUCCEEDS(wisp_sync_sprites(renderer)); // this grows the atlas
    wisp_set *set;
    SUCCEEDS(wisp_create_set(renderer, &set));
    KEEPS(wisp_destroy_set(renderer, set));
    wisp_world *world = make_world(renderer);
    SUCCEEDS(wisp_reload_shaders(renderer, NULL));
    SUCCEEDS(wisp_build_shaders(renderer, &scene.view, world, 0, &(uint32_t){0}));
    draw_every_pass(renderer, world);
    KEEPS(wisp_destroy_world(renderer, world));
    KEEPS(wisp_destroy_renderer(renderer));
    wisp_unload_sprite(library, noise);
}

TEST(the_hosts_state_neither_changes_nor_matters) {
    place_caster(RED, "", 24, 24, 16);
    place_caster(GREEN, ", 'blend': 'alpha', 'soft': 32", -20, -20, 4);
    add_light(0, 0, 60, 200, true);
    clear_picture();
    make_every_call();
    assert_true(test_image_count(read_back(), RED) > 32 * 32 / 2);
    TestImage plain = copy_picture();

    clear_picture();
    make_state_odd();
    make_every_call();
    assert_int_equal(test_image_difference(read_back(), &plain), 0);
    test_image_free(&plain);
}

static void assert_capability_does_not_matter(NamedState state, const TestImage *(*take)(void)) {
    take();
    TestImage plain = copy_picture();
    glEnable(state.name);
    const int difference = test_image_difference(take(), &plain);
    const bool is_kept = glIsEnabled(state.name);
    glDisable(state.name);
    test_image_free(&plain);
    require(difference == 0, "%s changed the picture by %d", state.text, difference);
    require(is_kept, "%s was turned off", state.text);
}

TEST(the_hosts_sample_state_does_not_matter) {
    place_caster(GREEN, ", 'blend': 'alpha'", 0, 0, 4)->alpha = 0.5F;
    glSampleCoverage(0.25F, GL_FALSE);
    glSampleMaski(0, 1);
    assert_capability_does_not_matter((NamedState)NAMED(GL_SAMPLE_ALPHA_TO_ONE),
                                      render_multisampled);
    assert_capability_does_not_matter((NamedState)NAMED(GL_SAMPLE_COVERAGE), render_multisampled);
    assert_capability_does_not_matter((NamedState)NAMED(GL_SAMPLE_MASK), render_multisampled);
}

// The light almost touches a ceiling below it, which the cube map's near plane must clip away.
TEST(depth_clamping_stays_out_of_the_shadow_maps) {
    build_world(GRAY(FLOOR_GRAY), 2,
                (WorldQuad[]){LEVEL_AT(0), {{-8, -8, 29.99F}, {0, 16, 0}, {16, 0, 0}}});
    add_light(0, 0, 30, 200, true);
    assert_capability_does_not_matter((NamedState)NAMED(GL_DEPTH_CLAMP), render);
    assert_true(floor_at(0, 0) > FLOOR_GRAY + 50);
}

// A deleted program exists only until another one is bound.
TEST(a_deleted_program_is_restored_as_none) {
    GLint program;
    use_new_program();
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glDeleteProgram((GLuint)program);
    render();
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    assert_int_equal(program, 0);
}

TEST(the_hosts_stipple_and_alpha_test_do_not_matter) {
    enum { GL_POLYGON_STIPPLE = 0x0B42, GL_ALPHA_TEST = 0x0BC0 };
    ((void(GLAD_API_PTR *)(const GLubyte *))headless_load_gl(NULL, "glPolygonStipple"))(
        (GLubyte[32 * 4]){1});
    ((void(GLAD_API_PTR *)(GLenum, GLfloat))headless_load_gl(NULL, "glAlphaFunc"))(GL_NEVER, 0);
    assert_capability_does_not_matter((NamedState)NAMED(GL_POLYGON_STIPPLE), render);
    assert_capability_does_not_matter((NamedState)NAMED(GL_ALPHA_TEST), render);
}

int main(void) {
    const struct CMUnitTest core[] = {
        SHADOW_TEST(the_hosts_sample_state_does_not_matter),
        SHADOW_TEST(depth_clamping_stays_out_of_the_shadow_maps),
        SHADOW_TEST(a_deleted_program_is_restored_as_none),
        SHADOW_TEST(the_hosts_state_neither_changes_nor_matters), // last: it leaves odd state
    };
    const struct CMUnitTest compatibility[] = {
        SHADOW_TEST(the_hosts_stipple_and_alpha_test_do_not_matter),
        SHADOW_TEST(the_hosts_state_neither_changes_nor_matters),
    };
    return cmocka_run_group_tests(core, context_open, context_close) +
           cmocka_run_group_tests(compatibility, context_open_compatibility, context_close);
}
