#include "renderer/back/gl_state.h"

#include "common/array.h"

// Only a compatibility context has these two, and there they affect shaders too.
#define GL_ALPHA_TEST 0x0BC0
#define GL_POLYGON_STIPPLE 0x0B42

// The first INHERITED_COUNT capabilities stay as the host set them, except while wisp draws its own
// shadow maps. The others are disabled. The last COMPATIBILITY_COUNT exist only in a compatibility
// context.
enum { INHERITED_COUNT = 2, COMPATIBILITY_COUNT = 2 };
static const GLenum CAPABILITIES[] = {
    GL_SCISSOR_TEST,
    GL_DEPTH_CLAMP,
    GL_DEPTH_TEST,
    GL_CULL_FACE,
    GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_SMOOTH,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
    GL_FRAMEBUFFER_SRGB,
    GL_COLOR_LOGIC_OP,
    GL_PRIMITIVE_RESTART,
    GL_RASTERIZER_DISCARD,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
    GL_ALPHA_TEST,
    GL_POLYGON_STIPPLE,
};

static const struct {
    GLenum name;
    GLint baseline;
} UNPACKING[UNPACK_SETTINGS] = {
    {GL_UNPACK_ALIGNMENT, 4},   {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_IMAGE_HEIGHT, 0},
    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SKIP_ROWS, 0},  {GL_UNPACK_SKIP_IMAGES, 0},
    {GL_UNPACK_SWAP_BYTES, 0},
};

const BlendState PREMULTIPLIED_BLEND = {
    {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA}, {GL_FUNC_ADD, GL_FUNC_ADD}};

void gl_set_blend(const GlContext *context, BlendState blend) {
    const GLint *factors = blend.factors, *equations = blend.equations;
    if (gl_blends_each_buffer(context)) {
        context->set_buffer_factors(0, factors[0], factors[1], factors[2], factors[3]);
        context->set_buffer_equations(0, equations[0], equations[1]);
    } else {
        context->calls.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
        context->calls.BlendEquationSeparate(equations[0], equations[1]);
    }
}

BlendState gl_swap_buffer_blend(const GlContext *context, GLuint buffer, BlendState blend) {
    static const GLenum FACTORS[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA};
    static const GLenum EQUATIONS[] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    BlendState old = blend;
    for (size_t i = 0; !context->host_resets_state && i < COUNT_OF(FACTORS); i++) {
        context->calls.GetIntegeri_v(FACTORS[i], buffer, &old.factors[i]);
        context->calls.GetIntegeri_v(EQUATIONS[i % 2], buffer, &old.equations[i % 2]);
    }
    const GLint *factors = blend.factors;
    context->set_buffer_factors(buffer, factors[0], factors[1], factors[2], factors[3]);
    context->set_buffer_equations(buffer, blend.equations[0], blend.equations[1]);
    return old;
}

static size_t capability_count(const GlContext *context) {
    return COUNT_OF(CAPABILITIES) - (context->is_compatibility ? 0 : COMPATIBILITY_COUNT);
}

static void save(const GladGLContext *gl, GlState *state) {
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    gl->GetIntegerv(GL_SCISSOR_BOX, state->scissor_box);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    gl->GetIntegerv(GL_BLEND_SRC_RGB, &state->blend.factors[0]);
    gl->GetIntegerv(GL_BLEND_DST_RGB, &state->blend.factors[1]);
    gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &state->blend.factors[2]);
    gl->GetIntegerv(GL_BLEND_DST_ALPHA, &state->blend.factors[3]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &state->blend.equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &state->blend.equations[1]);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    gl->GetIntegerv(GL_FRONT_FACE, &state->front_face);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    for (GLuint i = 0; i < DRAW_BUFFERS; i++) {
        state->blends[i] = gl->IsEnabledi(GL_BLEND, i);
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, state->color_masks[i]);
    }
    for (size_t i = 0; i < UNPACK_SETTINGS; i++)
        gl->GetIntegerv(UNPACKING[i].name, &state->unpack[i]);
    for (GLuint unit = TEXTURE_UNIT_COUNT; unit-- > 0;) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->units[unit].texture_2d);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &state->units[unit].texture_array);
        gl->GetIntegerv(GL_TEXTURE_BINDING_CUBE_MAP, &state->units[unit].cube_map);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state->units[unit].sampler);
    }
}

GLuint gl_host_framebuffer(const GlContext *context, GLuint declared) {
    GLint bound = (GLint)declared;
    if (!context->host_resets_state)
        context->calls.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    return (GLuint)bound;
}

GlState gl_save_state(const GlContext *context) {
    const GladGLContext *gl = &context->calls;
    // Some drivers return only one polygon mode, or none.
    GlState state = {.polygon_mode = {GL_FILL, GL_FILL}};
    if (context->host_resets_state)
        gl->ActiveTexture(GL_TEXTURE0);
    else
        save(gl, &state);
    for (size_t i = 0; i < capability_count(context); i++) {
        if (context->host_resets_state || gl->IsEnabled(CAPABILITIES[i])) {
            state.enabled |= 1U << i;
            if (i >= INHERITED_COUNT)
                gl->Disable(CAPABILITIES[i]);
        }
    }
    for (size_t i = 0; i < UNPACK_SETTINGS; i++)
        gl->PixelStorei(UNPACKING[i].name, UNPACKING[i].baseline);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    // The shaders have one output, so any further draw buffers of the host's would get undefined
    // colours.
    gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    gl->ColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->Disable(GL_BLEND);
    gl_set_blend(context, PREMULTIPLIED_BLEND);
    return state;
}

static void restore_polygon_mode(const GlContext *context, const GLint mode[2]) {
    context->calls.PolygonMode(GL_FRONT_AND_BACK, (GLenum)mode[0]);
    if (context->is_compatibility && mode[1] != mode[0])
        context->calls.PolygonMode(GL_BACK, (GLenum)mode[1]);
}

void gl_restore_state(const GlContext *context, const GlState *state) {
    const GladGLContext *gl = &context->calls;
    if (context->host_resets_state) {
        gl->BindVertexArray(0); // or the host's next attribute pointers would change wisp's array
        return;
    }
    for (size_t i = 0; i < capability_count(context); i++)
        (state->enabled >> i & 1 ? gl->Enable : gl->Disable)(CAPABILITIES[i]);
    for (size_t i = 0; i < UNPACK_SETTINGS; i++)
        gl->PixelStorei(UNPACKING[i].name, state->unpack[i]);
    for (GLuint unit = 0; unit < TEXTURE_UNIT_COUNT; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->units[unit].texture_2d);
        gl->BindTexture(GL_TEXTURE_2D_ARRAY, (GLuint)state->units[unit].texture_array);
        gl->BindTexture(GL_TEXTURE_CUBE_MAP, (GLuint)state->units[unit].cube_map);
        gl->BindSampler(unit, (GLuint)state->units[unit].sampler);
    }
    gl->ActiveTexture((GLenum)state->active_texture);
    // If the host deleted its program while it was in use, the program ceased to exist when wisp
    // bound another.
    gl->UseProgram(state->program && gl->IsProgram((GLuint)state->program) ? state->program : 0);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->Scissor(state->scissor_box[0], state->scissor_box[1], state->scissor_box[2],
                state->scissor_box[3]);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    restore_polygon_mode(context, state->polygon_mode);
    gl_set_blend(context, state->blend);
    gl->DepthFunc((GLenum)state->depth_function);
    gl->CullFace((GLenum)state->cull_face);
    gl->FrontFace((GLenum)state->front_face);
    gl->DepthMask(state->depth_mask);
    for (GLuint i = 0; i < DRAW_BUFFERS; i++) {
        const GLboolean *mask = state->color_masks[i];
        gl->ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        (state->blends[i] ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
    }
}
