// Drawing sprites with OpenGL 3.3, core or compatibility.
//
// A frame is one wisp_prepare_frame and then the passes, with the host's own drawing between them:
// shadows first and blended sprites last. Passes draw into the bound framebuffer's first colour
// buffer and its depth, honour the host's scissor, stencil and depth clamping, and leave OpenGL
// 3.3's state as they found it. They expect the default glDepthRange and no transform feedback;
// embedding.md lists the rest. Calls that create, destroy, sync, prepare or draw need the context
// current, and may read glGetError, which clears any error that the host left pending.
//
// Z is up. Angles are pitch (positive looks down), yaw (counterclockwise from +X) and roll, in
// degrees. Colours blend as stored, and 1 is full. A viewport is as glViewport takes it.
#ifndef WISP_RENDERER_H
#define WISP_RENDERER_H

#include <wisp/sprite.h>

// A library's sprites in one GL context, and not in those that share objects with it. After losing
// the context, call wisp_forget_context, destroy the renderer and make a new one.
typedef struct wisp_renderer wisp_renderer;

typedef void (*wisp_gl_function)(void);

typedef struct wisp_renderer_desc {
    wisp_library *library; // must outlive the renderer
    // As SDL_GL_GetProcAddress: it must find OpenGL 1.1's functions too. It is called only while
    // the renderer is created.
    wisp_gl_function (*load_gl)(void *user, const char *name);
    void *user;         // passed to load_gl
    uint32_t page_side; // texels across an atlas page, 64 or more; 0 for the default
    uint32_t reserved[15];
} wisp_renderer_desc;

// Quake's gl_texturemode values.
typedef enum wisp_texture_mode {
    WISP_TEXTURE_NEAREST = 0,
    WISP_TEXTURE_NEAREST_MIPMAP_NEAREST = 1,
    WISP_TEXTURE_NEAREST_MIPMAP_LINEAR = 2,
    WISP_TEXTURE_LINEAR = 3,
    WISP_TEXTURE_LINEAR_MIPMAP_NEAREST = 4,
    WISP_TEXTURE_LINEAR_MIPMAP_LINEAR = 5,
} wisp_texture_mode;

// Which animations crossfade from each image to the next.
typedef enum wisp_interpolation {
    WISP_FADE_NEVER = 0,
    WISP_FADE_IF_SET = 1, // sprites with the `interpolate` setting
    WISP_FADE_ALWAYS = 2,
} wisp_interpolation;

enum { WISP_MAX_SHADOW_LIGHTS = 16 };

// Start from wisp_default_options(). For no cap on memory use UINT64_MAX, and not 0.
typedef struct wisp_options {
    wisp_texture_mode texture_mode; // for the world, and sprites with no `filter` setting
    wisp_interpolation interpolation;
    uint64_t sprite_memory;         // bytes for one sprite; a larger one is halved until it fits
    uint64_t sprite_memory_total;   // bytes for all; the largest are halved first
    bool shadows;                   // the top-down shadow
    bool shadow_contact;            // adds a soft patch under upright casters
    float shadow_pitch, shadow_yaw; // the way its light travels; a pitch of -90 is straight down
    float shadow_darkness;          // the share of map light that it takes away, 0 to 1
    float shadow_max_depth;         // how many world units past its caster it reaches
    // How many of the nearest lights with `shadow` get one, up to WISP_MAX_SHADOW_LIGHTS.
    uint32_t shadow_lights;
    // Texels across each of the top-down shadow's three maps, 128 to 4096, or as many as the driver
    // allows. Each of a light's six faces has half as many.
    uint32_t shadow_size;
    // The bytes of texels that a frame may upload or make mips from; 0 for no limit. Until all of a
    // sprite is uploaded it draws nothing, or its earlier version. Each wisp_prepare_frame begins a
    // frame, and so does a wisp_draw_2d with none since the last one.
    uint64_t upload_bytes;
    // The bytes that wisp_sync_sprites keeps free for sprites that arrive later. Growing the pages
    // takes one call that cannot be spread over frames, and a software renderer is slow at it.
    uint64_t spare_bytes;
    uint32_t reserved[32];
} wisp_options;

// Quake's fog: exp(-(density * depth / 64)^2) of a colour is left. A density of 0 is none.
typedef struct wisp_fog {
    float color[3];
    float density;
} wisp_fog;

typedef struct wisp_view {
    float view[16];       // world to eye, column-major; the eye looks along -Z
    float projection[16]; // perspective or orthographic, column-major
    int32_t viewport[4];  // x and y from the bottom left, width, height
    double time;          // the game clock, in seconds
    wisp_fog fog;
    const wisp_light *lights; // besides those that entities carry
    size_t light_count;
    // Optional. Gives the map's light at a lit sprite's origin, 1 being full. Without it all is
    // fully lit.
    void (*map_light)(void *user, const float origin[3], float rgb[3]);
    void *user; // passed to map_light
    // Optional. A GL_TEXTURE_2D that holds the framebuffer's depth, pixel for pixel, when soft
    // sprites or wisp_darken_frame draw: a copy, and not the attachment itself. Without it wisp
    // copies the depth, which it cannot do if `multisampled`: soft sprites are then hard, and
    // wisp_darken_frame is refused.
    uint32_t depth_texture;
    bool reversed_depth;    // nearer is greater
    bool depth_zero_to_one; // as glClipControl can make it; its origin must stay lower left
    bool multisampled;      // the framebuffer is; wisp does not ask OpenGL
    // Lets tens of thousands of sprites be prepared through wisp_host.run_jobs, which then calls
    // map_light from several threads at once.
    bool use_jobs;
    uint64_t reserved[16];
} wisp_view;

enum {
    WISP_ENTITY_ONCE = 1 << 0, // plays one time from animation.start, and rests at its end
    WISP_ENTITY_NO_SHADOW = 1 << 1,
    WISP_ENTITY_OWN_LIGHT = 1 << 2, // `light` stands in for wisp_view.map_light
    WISP_ENTITY_ADDITIVE = 1 << 3,  // whatever the sprite's blend, as Half-Life's render modes need
    WISP_ENTITY_MIRRORED = 1 << 4,  // flips the image about its origin
};

// Start from wisp_make_entity().
typedef struct wisp_entity {
    wisp_animation animation;
    float origin[3];
    float angles[3]; // pitch, yaw and roll
    float scale;     // times the sprite's own; at 0 or less nothing shows
    float tint[3];   // multiplies the colour
    float alpha;     // at 0 or less nothing shows; under 1 even an alphaTest sprite blends
    uint32_t flags;  // WISP_ENTITY_*
    float light[3];  // the map's light at its origin, with WISP_ENTITY_OWN_LIGHT
    int32_t skin;    // one out of range picks the first
    uint32_t reserved[8];
} wisp_entity;

// One image drawn on the screen. wisp_make_picture, in hud.h, fills one from an animation.
typedef struct wisp_picture {
    wisp_sprite sprite;        // null fills the rectangle with `color`
    uint32_t image;            // one out of range picks the first
    wisp_rect source;          // the part to draw, in its pixels; all zero for the whole image
    float x, y, width, height; // where to, in pixels from the viewport's top left
    float color[4];            // tint and straight alpha; {1, 1, 1, 1} changes nothing
    // A crossfade, where wisp_options.interpolation allows one. The next image has the same top
    // left corner, scale and `source`, and its own size.
    uint32_t next_image;
    float fade;    // the next image's share, from 0 to 1
    bool mirrored; // flips each image, or its `source`, where it lies
    uint32_t reserved[7];
} wisp_picture;

typedef struct wisp_stats {
    // Since the last wisp_prepare_frame began:
    uint32_t sprites; // that it found in view
    uint32_t sprite_draws, shadow_draws, hud_draws, world_draws;
    // Now:
    uint32_t pages;           // of the atlas
    uint64_t texture_bytes;   // used by sprites under the budget, with mips and padding
    uint64_t allocated_bytes; // of all pages
    uint32_t uploading;       // sprites that wait for wisp_options.upload_bytes
} wisp_stats;

typedef struct wisp_sprite_memory {
    uint64_t bytes;    // with mips and padding, and with any images that it shares
    uint32_t halvings; // of its resolution, to fit the budget
    uint32_t reserved[5];
} wisp_sprite_memory;

// Where an entity is drawn. Corners go round the image from its top left, by its top right.
typedef struct wisp_quad {
    float corners[4][3]; // of the untrimmed image, in the world
    float visible[4][3]; // of the rectangle around its visible pixels; all alike if it has none
    uint32_t image;      // that shows
    bool mirrored;
    uint32_t reserved[6];
} wisp_quad;

// A rectangle of an atlas page that holds an image, or one tile of a large one.
typedef struct wisp_atlas_slot {
    float x, y, width, height; // as wisp_draw_atlas shows it, in pixels from the top left
    uint32_t page, image;
    uint32_t halvings; // a large image also has smaller copies, for the distance
    uint32_t reserved[5];
} wisp_atlas_slot;

// WISP_ERROR_OPENGL, with the version found in the log, if the current context is older than 3.3.
// It starts with the default options.
WISP_API wisp_status wisp_create_renderer(const wisp_renderer_desc *desc, wisp_renderer **renderer);
WISP_API void wisp_destroy_renderer(wisp_renderer *renderer);

// For a context that is already gone: the renderer and its worlds can then only be destroyed, which
// frees their memory and calls no OpenGL.
WISP_API void wisp_forget_context(wisp_renderer *renderer);

WISP_API wisp_options wisp_default_options(void);
// A value out of range gives WISP_ERROR_ARGUMENT, and nothing changes.
WISP_API wisp_status wisp_set_options(wisp_renderer *renderer, const wisp_options *options);

// Uploads what the library has loaded, frees what it has unloaded, and refits to the budget.
// Drawing does this a little at a time; call it after a load to have it all done at once.
// A sprite that the driver has no room for is logged and draws as a placeholder. Whichever call
// tried to upload it does the rest of its work, and gives WISP_ERROR_MEMORY.
WISP_API wisp_status wisp_sync_sprites(wisp_renderer *renderer);

// At the world's origin, with scale, tint and alpha 1, and its animation starting at `time`.
WISP_API wisp_entity wisp_make_entity(wisp_sprite sprite, double time);

// Culls, animates, lights and sorts. The view and the entities are not needed after it returns.
// Do not load, poll, unload, sync or set options until the frame's sprites are drawn.
// WISP_ERROR_MEMORY is either a sprite that found no room, which leaves a frame to draw, or no
// frame at all, which the passes then refuse; so it is safe to go on either way.
WISP_API wisp_status wisp_prepare_frame(wisp_renderer *renderer, const wisp_view *view,
                                        const wisp_entity *entities, size_t count);
// The prepared frame's lights, those of entities included, for a host that lights its own world.
// They are in no set order, and last until the next frame is prepared.
WISP_API const wisp_light *wisp_get_lights(const wisp_renderer *renderer, size_t *count);

// The passes give WISP_ERROR_ARGUMENT without a prepared frame. With WISP_ERROR_MEMORY or
// WISP_ERROR_OPENGL some or all of the pass is missing, and the others may still be drawn.

// The opaque alphaTest sprites, which write depth. Drawn before the world, they save shading it.
WISP_API wisp_status wisp_draw_cutouts(wisp_renderer *renderer);
// All the others, far to near. Draw them after everything opaque.
WISP_API wisp_status wisp_draw_blended(wisp_renderer *renderer);

// Draws the pictures in order, in one draw call, without depth. It needs no prepared frame.
WISP_API wisp_status wisp_draw_2d(wisp_renderer *renderer, const int32_t viewport[4],
                                  const wisp_picture *pictures, size_t count);
// Shows the atlas pages side by side, scaled to fit the viewport.
WISP_API wisp_status wisp_draw_atlas(wisp_renderer *renderer, const int32_t viewport[4]);

// The pointer lasts as long as the renderer, which keeps the numbers up to date.
WISP_API const wisp_stats *wisp_get_stats(const wisp_renderer *renderer);
// WISP_ERROR_NOT_LOADED until a sync or a frame has seen this version of the sprite.
WISP_API wisp_status wisp_get_sprite_memory(const wisp_renderer *renderer, wisp_sprite sprite,
                                            wisp_sprite_memory *memory);
// As the prepared frame draws that entity, or would if it were in view. WISP_ERROR_NOT_LOADED for
// one that shows nothing.
WISP_API wisp_status wisp_get_entity_quad(const wisp_renderer *renderer, const wisp_entity *entity,
                                          wisp_quad *quad);
// Returns how many slots the sprite has, and fills in the first `capacity` as wisp_draw_atlas shows
// them in that viewport. Equal images, of one sprite or of several, may have the same slot.
WISP_API size_t wisp_get_atlas_slots(const wisp_renderer *renderer, wisp_sprite sprite,
                                     const int32_t viewport[4], wisp_atlas_slot *slots,
                                     size_t capacity);

// Reads the files of wisp's shaders/ folder through the host, as FOLDER/sprite.frag and so on, and
// uses them in place of the built-in ones; those that are missing stay built in. If one does not
// compile, that is logged and nothing changes. A null folder goes back to the built-in ones.
// Shaders are no part of the interface: they must be of this version of wisp.
WISP_API wisp_status wisp_reload_shaders(wisp_renderer *renderer, const char *folder);

#endif
