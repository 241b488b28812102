// Borrowing the host's GL state and giving it back.
#ifndef RENDERER_BACK_GL_STATE_H
#define RENDERER_BACK_GL_STATE_H

#include <glad/gl.h>
#include <stdbool.h>
#include <stdint.h>

// The first three hold the pages under each filter, or a material and the lightmap.
typedef enum TextureUnit {
    UNIT_SUN = 3,
    UNIT_RECEIVER_DEPTH,
    UNIT_CUBES,
    UNIT_DEPTH,
    UNIT_TRANSLUCENT_DEPTH,
    TEXTURE_UNIT_COUNT
} TextureUnit;

enum { UNPACK_SETTINGS = 7, DRAW_BUFFERS = 8 };

typedef struct TextureUnitState {
    GLint texture_2d, texture_array, cube_map, sampler;
} TextureUnitState;

typedef struct BlendState {
    GLint factors[4];   // source and destination, for colour and then for alpha
    GLint equations[2]; // for colour and for alpha
} BlendState;

extern const BlendState PREMULTIPLIED_BLEND;

typedef struct GlState {
    uint32_t enabled; // one bit for each capability that wisp sets
    GLint program, vertex_array, array_buffer, unpack_buffer, read_framebuffer, active_texture;
    GLint draw_framebuffer, scissor_box[4];
    GLint viewport[4], polygon_mode[2], unpack[UNPACK_SETTINGS];
    BlendState blend; // of the first draw buffer
    GLint depth_function, cull_face, front_face;
    GLboolean depth_mask;
    GLboolean blends[DRAW_BUFFERS], color_masks[DRAW_BUFFERS][4]; // a host may set each apart
    TextureUnitState units[TEXTURE_UNIT_COUNT];
} GlState;

typedef void(GLAD_API_PTR *SetBufferFactors)(GLuint buffer, GLenum, GLenum, GLenum, GLenum);
typedef void(GLAD_API_PTR *SetBufferEquations)(GLuint buffer, GLenum, GLenum);

// The context, with what wisp asks of it only once.
typedef struct GlContext {
    GladGLContext calls;
    bool is_compatibility;
    // Null unless the host can give each draw buffer a blend of its own, as from OpenGL 4.0.
    SetBufferFactors set_buffer_factors;
    SetBufferEquations set_buffer_equations;
} GlContext;

// Leaves the further draw buffers' alone, if they can differ.
void gl_set_blend(const GlContext *context, BlendState blend);

// Saves the state and sets wisp's baseline: no tests, no culling, no blending but the
// premultiplied blend function, default unpacking, and unit 0 active.
GlState gl_save_state(const GlContext *context);
void gl_restore_state(const GlContext *context, const GlState *state);

#endif
