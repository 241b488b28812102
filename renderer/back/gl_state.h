// Saves and restores the host's OpenGL state around each public call, unless the host resets it.
#ifndef RENDERER_BACK_GL_STATE_H
#define RENDERER_BACK_GL_STATE_H

#include "common/library_names.h"

#include <glad/gl.h>
#include <stdbool.h>
#include <stdint.h>

// Units 0 to 2 hold the atlas under each of the three filters, or else a material and the lightmap.
typedef enum TextureUnit {
    UNIT_SUN = 3,
    UNIT_SUN_CELLS,
    UNIT_RECEIVER_DEPTH,
    UNIT_CUBES,
    UNIT_DEPTH,
    UNIT_TRANSLUCENT_DEPTH,
    UNIT_TABLE,
    UNIT_FRAME,
    UNIT_COMPRESSED_PAGES, // and the next two, for the three filters
    TEXTURE_UNIT_COUNT = UNIT_COMPRESSED_PAGES + 3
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
    uint32_t enabled; // one bit for each entry of CAPABILITIES in gl_state.c
    GLint program, vertex_array, array_buffer, unpack_buffer, read_framebuffer, active_texture;
    GLint draw_framebuffer, scissor_box[4];
    GLint viewport[4], polygon_mode[2], unpack[UNPACK_SETTINGS];
    BlendState blend; // the blend state of the first draw buffer
    GLint depth_function, cull_face, front_face;
    GLboolean depth_mask;
    GLboolean blends[DRAW_BUFFERS], color_masks[DRAW_BUFFERS][4]; // set for each buffer
    TextureUnitState units[TEXTURE_UNIT_COUNT];
} GlState;

typedef void(GLAD_API_PTR *SetBufferFactors)(GLuint buffer, GLenum, GLenum, GLenum, GLenum);
typedef void(GLAD_API_PTR *SetBufferEquations)(GLuint buffer, GLenum, GLenum);

// The OpenGL functions, and the facts about the context that are queried only once.
typedef struct GlContext {
    GladGLContext calls;
    bool is_compatibility;
    // The option of that name. A steady frame must then not ask the driver anything, not even for
    // errors, because each answer waits for a driver that runs in a thread of its own.
    bool host_resets_state;
    // These are null before OpenGL 4.0, where all draw buffers have the same blend function.
    SetBufferFactors set_buffer_factors;
    SetBufferEquations set_buffer_equations;
} GlContext;

// Sets the blend state. From OpenGL 4.0 on, it changes only the first draw buffer's.
void gl_set_blend(const GlContext *context, BlendState blend);

static inline bool gl_blends_each_buffer(const GlContext *context) {
    return context->set_buffer_factors && context->set_buffer_equations;
}
// Where each draw buffer has a blend state, this sets one's, and returns what is needed to restore
// it.
BlendState gl_swap_buffer_blend(const GlContext *context, GLuint buffer, BlendState blend);

// Returns the framebuffer that the host has bound for drawing. `declared` is the view's.
GLuint gl_host_framebuffer(const GlContext *context, GLuint declared);

// Returns the host's state and sets wisp's baseline: the depth test, culling and blending are off,
// the blend function is for premultiplied alpha, unpacking is the default, and unit 0 is active.
GlState gl_save_state(const GlContext *context);
void gl_restore_state(const GlContext *context, const GlState *state);

#endif
