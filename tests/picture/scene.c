#include "tests/picture/scene.h"

#include "engine/platform/headless.h"
#include "engine/platform/offscreen.h"

#include <cglm/cglm.h>
#include <glad/gl.h>

TestScene scene;
static HeadlessContext headless;
static Offscreen target;
static int gl_errors;

static void GLAD_API_PTR count_error(GLenum source, GLenum type, GLuint id, GLenum severity,
                                     GLsizei length, const GLchar *message, const void *user) {
    (void)id, (void)severity, (void)length, (void)user;
    // A shader that does not compile makes wisp's own call fail, so it is not counted here.
    if (type == GL_DEBUG_TYPE_ERROR && source != GL_DEBUG_SOURCE_SHADER_COMPILER) {
        print_error("OpenGL: %s\n", message);
        gl_errors++;
    }
}

static int open_with(GlProfile profile) {
    if (!headless_open(&headless, profile) || !gladLoadGLUserPtr(headless_load_gl, NULL) ||
        !offscreen_create(&target, SIDE, SIDE, 0))
        return -1;
    print_message("drawing with %s\n", (const char *)glGetString(GL_RENDERER));
    if (GLAD_GL_KHR_debug) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(count_error, NULL);
    }
    return 0;
}

int context_open(void **state) {
    (void)state;
    return open_with(PROFILE_CORE);
}

int context_open_compatibility(void **state) {
    (void)state;
    return open_with(PROFILE_COMPATIBILITY);
}

const HeadlessContext *scene_context(void) {
    return &headless;
}

int context_close(void **state) {
    (void)state;
    offscreen_destroy(&target);
    headless_close(&headless);
    return 0;
}

wisp_renderer *make_renderer(uint32_t page_side) {
    const wisp_renderer_desc desc = {
        .library = library, .load_gl = headless_load_gl, .page_side = page_side};
    wisp_renderer *renderer;
    assert_int_equal(wisp_create_renderer(&desc, &renderer), WISP_OK);
    return renderer;
}

void replace_renderer(uint32_t page_side) {
    wisp_destroy_renderer(scene.renderer);
    scene.renderer = make_renderer(page_side);
}

void use_host(wisp_host host) {
    wisp_destroy_renderer(scene.renderer);
    fixture_restart(host);
    scene.renderer = make_renderer(0);
}

int scene_set_up(void **state) {
    if (fixture_set_up(state) != 0)
        return -1;
    scene = (TestScene){.renderer = make_renderer(0),
                        .options = wisp_default_options(),
                        .view.viewport = {0, 0, SIDE, SIDE},
                        .background = BLACK};
    scene.options.upload_bytes = 0;
    mat4 projection;
    glm_perspective(GLM_PI_2f, 1, 4, 16384, projection);
    memcpy(scene.view.projection, projection, sizeof projection);
    set_camera(0, 0, 0, 0, 0, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl_errors = 0;
    return 0;
}

int scene_tear_down(void **state) {
    wisp_destroy_world(scene.renderer, scene.world);
    wisp_destroy_renderer(scene.renderer);
    free(scene.entities.items);
    test_image_free(&scene.picture);
    return fixture_tear_down(state) + gl_errors + (glGetError() != GL_NO_ERROR);
}

void set_camera(float x, float y, float z, float pitch, float yaw, float roll) {
    const float down = glm_rad(pitch), around = glm_rad(yaw);
    vec3 forward = {cosf(down) * cosf(around), cosf(down) * sinf(around), -sinf(down)};
    vec3 up = {sinf(down) * cosf(around), sinf(down) * sinf(around), cosf(down)};
    glm_vec3_rotate(up, glm_rad(roll), forward);
    mat4 view;
    glm_look((vec3){x, y, z}, forward, up, view);
    memcpy(scene.view.view, view, sizeof view);
}

void assert_logged_once(const char *text) {
    const char *log = take_log();
    assert_contains(log, text);
    require(strlen(log) == strcspn(log, "\n") + 1, "more than one line was logged:\n%s", log);
}

wisp_entity *place(wisp_sprite sprite, float x, float y, float z) {
    wisp_entity entity = wisp_make_entity(sprite, 0);
    memcpy(entity.origin, (float[]){x, y, z}, sizeof entity.origin);
    require(ARRAY_PUSH(scene.entities, entity), "out of memory");
    return &scene.entities.items[scene.entities.count - 1];
}

void build_world_of(size_t count, const WorldQuad *quads, size_t material_count,
                    const wisp_material *materials) {
    struct {
        wisp_vertex wisp;
        float hosts_own;
    } *vertices = calloc(4 * count, sizeof *vertices);
    uint32_t *indices = calloc(6 * count, sizeof *indices);
    wisp_surface *surfaces = calloc(count, sizeof *surfaces);
    require(vertices && indices && surfaces, "out of memory");
    for (size_t i = 0; i < 4 * count; i++) {
        const WorldQuad *quad = &quads[i / 4];
        vertices[i].wisp = (wisp_vertex){.uv = {i & 1 ? 1 : 0, i & 2 ? 0 : 1}};
        for (int axis = 0; axis < 3; axis++)
            vertices[i].wisp.position[axis] = quad->corner[axis] + (i & 1 ? quad->first[axis] : 0) +
                                              (i & 2 ? quad->second[axis] : 0);
    }
    for (uint32_t i = 0; i < 6 * count; i++)
        indices[i] = i / 6 * 4 + (uint32_t[]){0, 1, 2, 2, 1, 3}[i % 6];
    for (uint32_t i = 0; i < count; i++)
        surfaces[i] = (wisp_surface){6 * i, 6, (uint32_t)(i % material_count), 0};
    const wisp_world_desc desc = {
        .vertices = &vertices->wisp,
        .vertex_stride = sizeof *vertices,
        .indices = indices,
        .surfaces = surfaces,
        .materials = materials,
        .vertex_count = 4 * (uint32_t)count,
        .index_count = 6 * (uint32_t)count,
        .surface_count = (uint32_t)count,
        .material_count = (uint32_t)material_count,
    };
    wisp_destroy_world(scene.renderer, scene.world);
    assert_int_equal(wisp_create_world(scene.renderer, &desc, &scene.world), WISP_OK);
    free(vertices);
    free(indices);
    free(surfaces);
}

void build_world(Rgba color, size_t count, const WorldQuad *quads) {
    color.a = 0; // no texel is fullbright
    build_world_of(count, quads, 1, &(wisp_material){.width = 1, .height = 1, .pixels = &color.r});
}

void clear_picture(void) {
    const Rgba color = scene.background;
    glClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1);
    glClearDepth(scene.view.reversed_depth ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_int_equal(wisp_set_options(scene.renderer, &scene.options), WISP_OK);
}

const TestImage *read_back(void) {
    test_image_free(&scene.picture);
    scene.picture = (TestImage){SIDE, SIDE, 1, read_framebuffer(SIDE, SIDE), NULL, 0};
    return &scene.picture;
}

static void draw(void) {
    wisp_renderer *renderer = scene.renderer;
    clear_picture();
    assert_int_equal(
        wisp_prepare_frame(renderer, &scene.view, scene.entities.items, scene.entities.count),
        WISP_OK);
    require(wisp_draw_shadows(renderer, scene.world) == WISP_OK &&
                wisp_draw_cutouts(renderer) == WISP_OK &&
                (!scene.world ||
                 wisp_draw_world(renderer, scene.world, NULL, WISP_ALL_SURFACES) == WISP_OK) &&
                wisp_draw_translucent(renderer, scene.world, NULL, WISP_ALL_SURFACES) == WISP_OK,
            "%s", take_log());
}

const TestImage *render(void) {
    draw();
    return read_back();
}

const TestImage *render_multisampled(void) {
    Offscreen samples;
    assert_true(offscreen_create(&samples, SIDE, SIDE, 4));
    draw();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    offscreen_destroy(&samples);
    return read_back();
}

const TestImage *render_at(double time) {
    scene.view.time = time;
    return render();
}

TestImage copy_picture(void) {
    const TestImage copy = test_image_blank(SIDE, SIDE, 1);
    memcpy((Rgba *)copy.pixels, scene.picture.pixels, sizeof(Rgba) * SIDE * SIDE);
    return copy;
}
