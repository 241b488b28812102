// Runs every pass on a driver that offers only what OpenGL 3.3 guarantees, and rejects what the
// strictest drivers reject. It is the real driver, behind wrappers that check each draw call.
#include "engine/platform/headless.h"
#include "tests/picture/shadow_scene.h"

#include <glad/gl.h>

// The minimum limits of OpenGL 3.3.
enum { MAX_TEXELS = 1024, MAX_UNIFORM_FLOATS = 1024, MAX_ATTRIBUTES = 16, MAX_UNITS = 16 };

static size_t draws, textures_made;

static GLint integer_of(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void check_attributes(void) {
    for (GLuint i = 0; i < MAX_ATTRIBUTES; i++) {
        GLint is_enabled, stride;
        void *offset;
        glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &is_enabled);
        glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &stride);
        glGetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &offset);
        require(is_enabled || i > 0, "attribute 0 is not an array");
        require((uintptr_t)offset % 4 == 0 && stride % 4 == 0, "attribute %u is not aligned", i);
    }
}

// Leaves the sampler's texture unit active.
static void check_sampler(const char *name, GLenum type, GLint unit) {
    const bool is_2d = type == GL_SAMPLER_2D, is_cube = type == GL_SAMPLER_CUBE;
    const GLenum target = is_2d     ? GL_TEXTURE_2D
                          : is_cube ? GL_TEXTURE_CUBE_MAP
                                    : GL_TEXTURE_2D_ARRAY;
    const GLenum face = is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target;
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    const GLint texture = integer_of(is_2d     ? GL_TEXTURE_BINDING_2D
                                     : is_cube ? GL_TEXTURE_BINDING_CUBE_MAP
                                               : GL_TEXTURE_BINDING_2D_ARRAY);
    require(texture, "%s has no texture", name);

    GLint last_level, width, height, second_width, attachment, attached = 0;
    glGetTexParameteriv(target, GL_TEXTURE_MAX_LEVEL, &last_level);
    glGetTexLevelParameteriv(face, 0, GL_TEXTURE_WIDTH, &width);
    glGetTexLevelParameteriv(face, 0, GL_TEXTURE_HEIGHT, &height);
    glGetTexLevelParameteriv(face, 1, GL_TEXTURE_WIDTH, &second_width);
    require(last_level == 0 || second_width > 0, "%s lacks the mips that it claims", name);
    require(MAX(width, height) <= MAX_TEXELS, "%s is %dx%d", name, width, height);

    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &attachment);
    if (attachment == GL_TEXTURE)
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &attached);
    require(attached != texture, "%s is drawn into", name);
}

// Counts the uniforms as a driver would that pads each one to a vec4.
static void check_uniforms(GLuint program) {
    GLint count, floats = 0;
    bool is_taken[MAX_UNITS] = {0};
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[64];
        GLint size, unit;
        GLenum type;
        glGetActiveUniform(program, i, sizeof name, NULL, &size, &type, name);
        if (type != GL_SAMPLER_2D && type != GL_SAMPLER_2D_ARRAY && type != GL_SAMPLER_CUBE &&
            type != GL_UNSIGNED_INT_SAMPLER_2D_ARRAY) {
            floats += size * (type == GL_FLOAT_MAT4 ? 16 : 4);
            continue;
        }
        glGetUniformiv(program, glGetUniformLocation(program, name), &unit);
        require(unit < MAX_UNITS && !is_taken[unit], "%s shares unit %d", name, unit);
        is_taken[unit] = true;
        check_sampler(name, type, unit);
    }
    require(floats <= MAX_UNIFORM_FLOATS, "the uniforms take %d floats", floats);
}

static void check_draw(void) {
    const GLint active = integer_of(GL_ACTIVE_TEXTURE);
    check_attributes();
    check_uniforms((GLuint)integer_of(GL_CURRENT_PROGRAM));
    glActiveTexture((GLenum)active);
    draws++;
}

static void GLAD_API_PTR draw_arrays(GLenum mode, GLint first, GLsizei count) {
    check_draw();
    glDrawArrays(mode, first, count);
}

static void GLAD_API_PTR draw_arrays_instanced(GLenum mode, GLint first, GLsizei count,
                                               GLsizei instances) {
    check_draw();
    glDrawArraysInstanced(mode, first, count, instances);
}

static void GLAD_API_PTR multi_draw_arrays(GLenum mode, const GLint *firsts, const GLsizei *counts,
                                           GLsizei runs) {
    check_draw();
    glMultiDrawArrays(mode, firsts, counts, runs);
}

static void GLAD_API_PTR draw_elements(GLenum mode, GLsizei count, GLenum type, const void *start) {
    check_draw();
    glDrawElements(mode, count, type, start);
}

static void GLAD_API_PTR draw_elements_instanced(GLenum mode, GLsizei count, GLenum type,
                                                 const void *start, GLsizei instances) {
    check_draw();
    glDrawElementsInstanced(mode, count, type, start, instances);
}

static void GLAD_API_PTR get_integers(GLenum name, GLint *values) {
    if (name == GL_MAX_TEXTURE_SIZE)
        *values = MAX_TEXELS;
    else if (name != GL_POLYGON_MODE) // some core contexts do not answer this
        glGetIntegerv(name, values);
}

static void GLAD_API_PTR make_textures(GLsizei count, GLuint *textures) {
    textures_made += (size_t)count;
    glGenTextures(count, textures);
}

static const GLubyte *GLAD_API_PTR get_string(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"3.3" : glGetString(name);
}

// Rejects what GLSL leaves undefined, though Mesa defines it.
static void GLAD_API_PTR shader_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                                       const GLint *lengths) {
    for (GLsizei i = 0; i < count; i++) {
        assert_lacks(parts[i], "normalize(");         // for a zero vector
        assert_lacks(parts[i], "\nout vec4 o_color"); // without a location
    }
    glShaderSource(shader, count, parts, lengths);
}

static wisp_gl_function load_strict(void *user, const char *name) {
    static const struct {
        const char *name;
        wisp_gl_function function;
    } FUNCTIONS[] = {
        {"glDrawArrays", (wisp_gl_function)draw_arrays},
        {"glDrawArraysInstanced", (wisp_gl_function)draw_arrays_instanced},
        {"glMultiDrawArrays", (wisp_gl_function)multi_draw_arrays},
        {"glDrawElements", (wisp_gl_function)draw_elements},
        {"glDrawElementsInstanced", (wisp_gl_function)draw_elements_instanced},
        {"glGetIntegerv", (wisp_gl_function)get_integers},
        {"glGenTextures", (wisp_gl_function)make_textures},
        {"glGetString", (wisp_gl_function)get_string},
        {"glShaderSource", (wisp_gl_function)shader_source},
    };
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (strcmp(name, FUNCTIONS[i].name) == 0)
            return FUNCTIONS[i].function;
    return headless_load_gl(user, name);
}

// Builds a world with every kind of material, and sprites that need every shader feature at once.
// The renderer keeps its default options.
static void build_scene(void) {
    static const uint8_t texels[4 * 2 * 12] = {FLOOR_GRAY};
    wisp_destroy_world(scene.renderer, scene.world);
    wisp_destroy_renderer(scene.renderer);
    scene.world = NULL;
    const wisp_renderer_desc desc = {.library = library, .load_gl = load_strict};
    assert_int_equal(wisp_create_renderer(&desc, &scene.renderer), WISP_OK);

    enum { KINDS = WISP_MATERIAL_SKY_BOX + 1 };
    wisp_material materials[KINDS + 1];
    WorldQuad quads[KINDS + 1];
    for (int i = 0; i <= KINDS; i++) {
        materials[i] = (wisp_material){(wisp_material_kind)(i % KINDS), 2, 12, texels,
                                       .clearness = i == KINDS ? 0.5F : 0};
        quads[i] = (WorldQuad){{(float)(16 * i - 56), -56, 0}, {16, 0, 0}, {0, 112, 0}};
    }
    build_world_of(COUNT_OF(quads), quads, COUNT_OF(materials), materials);
    place_caster(RED, ", 'blend': 'alphaTest'", -48, 0, 16);
    place_caster(GREEN, ", 'blend': 'alphaTest'", 0, 0, 8)->alpha = 0.5F;
    place(load_test_image(test_image_noise(16, 16, 2, 1),
                          "{'soft': 8, 'interpolate': true, 'lit': true, 'receiveShadow': true}"),
          0, 0, 12);
    add_light(0, 0, 60, 200, true);
    scene.view.time = 0.05;
    scene.view.fog.density = 0.1F;
    assert_int_equal(wisp_sync_sprites(scene.renderer), WISP_OK);
}

static void draw_every_pass(wisp_world *blockers) {
    wisp_renderer *renderer = scene.renderer;
    const wisp_view *view = &scene.view;
    const wisp_entity *entities = scene.entities.items;
    const size_t count = scene.entities.count;
    draws = 0;
    require(wisp_prepare_frame(renderer, view, entities, count) == WISP_OK &&
                wisp_draw_shadows(renderer, blockers) == WISP_OK &&
                wisp_draw_cutouts(renderer) == WISP_OK &&
                wisp_draw_world(renderer, scene.world, NULL, WISP_ALL_SURFACES) == WISP_OK &&
                wisp_darken_frame(renderer, 1) == WISP_OK &&
                wisp_draw_translucent(renderer, scene.world, NULL, WISP_ALL_SURFACES) == WISP_OK &&
                wisp_draw_casters(renderer, view, WISP_LIGHT_POINT, entities, count) == WISP_OK &&
                wisp_draw_atlas(renderer, view->viewport) == WISP_OK &&
                wisp_draw_shadow_maps(renderer, view->viewport) == WISP_OK,
            "%s", take_log());
    assert_int_equal(draws, stats()->sprite_draws + stats()->shadow_draws + stats()->world_draws +
                                stats()->hud_draws);
}

TEST(every_draw_keeps_to_what_all_drivers_allow) {
    build_scene();
    draw_every_pass(NULL);
    draw_every_pass(scene.world);
    assert_int_equal(stats()->sprite_draws,
                     3); // the cut-out, and the rest on each side of the glass
}

TEST(a_split_screen_makes_its_textures_once) {
    build_scene();
    for (int32_t turn = 0; turn < 4; turn++) {
        memcpy(scene.view.viewport, (int32_t[]){turn % 2 * MIDDLE, 0, MIDDLE, SIDE},
               sizeof scene.view.viewport);
        textures_made = 0;
        draw_every_pass(NULL);
        assert_int_equal(textures_made > 0, turn < 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHADOW_TEST(every_draw_keeps_to_what_all_drivers_allow),
        SHADOW_TEST(a_split_screen_makes_its_textures_once),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
