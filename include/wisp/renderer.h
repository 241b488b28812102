// Drawing sprites with OpenGL 3.3, in a core or a compatibility context.
//
// A frame is one call of wisp_prepare_frame followed by the passes, with the shadows first and the
// blended sprites last. The host may do its own drawing between them. A pass draws into the first
// colour buffer and the depth buffer of the bound framebuffer. It honours the host's scissor,
// stencil and depth clamping, and by default leaves the state of OpenGL 3.3 as it found it. It
// expects the default glDepthRange and no transform feedback; embedding.md lists the rest. Calls
// that create, destroy, sync, prepare or draw need the context to be current. They may call
// glGetError, which clears any error that the host left pending.
//
// Z is up. Angles are in degrees: pitch (positive looks down), yaw (counterclockwise from +X) and
// roll. Colours are blended as they are stored, and 1 is full intensity. A viewport is the x, y,
// width and height that glViewport takes. Its sides are from 1 to 65536, and x and y are from
// -65536 to 65536.
#ifndef WISP_RENDERER_H
#define WISP_RENDERER_H

#include <wisp/sprite.h>

// Draws a library's sprites in one OpenGL context. It cannot be used in another context, even one
// that shares objects with it. After losing the context, call wisp_forget_context, destroy the
// renderer and create a new one.
typedef struct wisp_renderer wisp_renderer;

// A pointer to an OpenGL function of any type.
typedef void (*wisp_gl_function)(void);

// The parameters of wisp_create_renderer.
typedef struct wisp_renderer_desc {
    wisp_library *library; // must outlive the renderer
    // Returns the address of an OpenGL function, as SDL_GL_GetProcAddress does. It must find the
    // functions of OpenGL 1.1 too. It is called only during wisp_create_renderer.
    wisp_gl_function (*load_gl)(void *user, const char *name);
    void *user; // passed to the two callbacks
    // The width of an atlas page in texels: a multiple of 4 from 64 up, or 0 for the default. It is
    // reduced if the driver's textures are too small.
    uint32_t page_side;
    // Optional, for a host with workers. It is called on one of them at a time, to make current a
    // second context that shares objects with the renderer's, and then to release it. Large
    // textures are then allocated and deleted there, which saves a software renderer long frames.
    // It returns false if it fails. The renderer's OpenGL functions must work in that context too.
    bool (*use_shared_context)(void *user, bool is_current);
    uint32_t reserved[12];
} wisp_renderer_desc;

// The texture filters, which are the values of Quake's gl_texturemode.
typedef enum wisp_texture_mode {
    WISP_TEXTURE_NEAREST = 0,
    WISP_TEXTURE_NEAREST_MIPMAP_NEAREST = 1,
    WISP_TEXTURE_NEAREST_MIPMAP_LINEAR = 2,
    WISP_TEXTURE_LINEAR = 3,
    WISP_TEXTURE_LINEAR_MIPMAP_NEAREST = 4,
    WISP_TEXTURE_LINEAR_MIPMAP_LINEAR = 5,
} wisp_texture_mode;

// Selects which animations crossfade from each image to the next.
typedef enum wisp_interpolation {
    WISP_FADE_NEVER = 0,
    WISP_FADE_IF_SET = 1, // sprites with the `interpolate` setting
    WISP_FADE_ALWAYS = 2,
} wisp_interpolation;

// Selects which sprites are compressed to BC3 (DXT5), which takes a quarter of the memory. None is
// unless the driver has GL_EXT_texture_compression_s3tc and the page side is a multiple of 16.
typedef enum wisp_compression {
    WISP_COMPRESS_NEVER = 0,
    WISP_COMPRESS_TO_FIT = 1, // those over their budget, if that measures better than halving
    WISP_COMPRESS_ALWAYS = 2,
} wisp_compression;

// The largest value of wisp_options.shadow_lights.
enum { WISP_MAX_SHADOW_LIGHTS = 16 };

// A renderer's options. Start from wisp_default_options(). To remove a limit on memory, set it to
// UINT64_MAX and not to 0.
typedef struct wisp_options {
    wisp_texture_mode texture_mode; // for the world, and sprites with no `filter` setting
    wisp_interpolation interpolation;
    uint64_t sprite_memory; // the most bytes for a sprite; a larger one is reduced to fit
    // The most bytes for all sprites; the largest are reduced first. The pages that hold them, with
    // `spare_bytes`, take at most a quarter more and one page.
    uint64_t sprite_memory_total;
    bool shadows;                   // turns on the top-down shadow
    bool shadow_contact;            // adds a soft round shadow under each upright caster
    float shadow_pitch, shadow_yaw; // the direction of its light; a pitch of -90 is straight down
    float shadow_darkness;          // the fraction of the map's light that it removes, 0 to 1
    float shadow_max_depth;         // how far it reaches beyond its caster, in world units
    // How many of the nearest lights with `shadow` get a shadow map, up to WISP_MAX_SHADOW_LIGHTS.
    uint32_t shadow_lights;
    // The width in texels of each of the top-down shadow's three maps, from 128 to 4096. Each of a
    // light's six cube faces is half as wide. It is reduced if the driver's textures are too small.
    uint32_t shadow_size;
    // How many bytes of texels a frame may upload or generate mipmaps from, or 0 for no limit.
    // Until all of a sprite is uploaded, it draws its earlier version or nothing. A frame begins at
    // each wisp_prepare_frame, and at a wisp_draw_2d if no frame was prepared since the last one.
    uint64_t upload_bytes;
    // How many bytes of the atlas wisp_sync_sprites keeps free for sprites that are loaded later.
    // Growing the atlas takes one driver call that cannot be spread over frames, and a software
    // renderer is slow at it.
    uint64_t spare_bytes;
    // Says that the host sets its own OpenGL state again after wisp's calls. wisp then neither
    // reads nor restores it, so a frame asks the driver nothing, and needs wisp_view.framebuffer.
    // embedding.md lists the state that changes.
    bool host_resets_state;
    // It leaves out sprites with WISP_LOAD_FULL_SIZE, and those whose `compress` setting is false.
    wisp_compression sprite_compression;
    // The way in which the map's light shines on sprites that have a normal map, as from a sun. Its
    // length does not matter, and with all zeros that light is even.
    float map_light_direction[3];
    // In a multisampled view, gives cut-outs smooth outlines by alpha to coverage.
    bool smooth_cutouts;
    uint32_t reserved[26];
} wisp_options;

// Quake's fog, which leaves exp(-(density * depth / 64)^2) of a colour. A density of 0 turns it
// off.
typedef struct wisp_fog {
    float color[3];
    float density;
} wisp_fog;

// Entities that stay on the GPU from frame to frame; see set.h.
typedef struct wisp_set wisp_set;

// The most parts that the map's light at one point can have.
enum { WISP_MAX_LIGHT_PARTS = 4 };

// The share of the map's light at a point that follows one light style.
typedef struct wisp_light_part {
    float color[3]; // while the style is at 1; up to 2, where 1 is full light
    uint32_t style; // an index into wisp_view.light_styles; one out of range is steady
    uint32_t reserved[4];
} wisp_light_part;

// The camera, clock and lights of one frame, and the facts about the framebuffer that wisp needs.
typedef struct wisp_view {
    // World to eye, column-major. The eye may look along any axis, as wisp goes by the product of
    // the two matrices.
    float view[16];
    float projection[16]; // perspective or orthographic, column-major
    int32_t viewport[4];  // x and y from the bottom left, width, height
    double time;          // the game clock, in seconds
    wisp_fog fog;
    const wisp_light *lights; // dynamic lights, besides those that entities carry
    size_t light_count;
    // Optional. Writes the map's light at a lit sprite's origin to `rgb`, where 1 is full light.
    // Without it every sprite gets full light.
    void (*map_light)(void *user, const float origin[3], float rgb[3]);
    void *user; // passed to map_light and styled_light
    // Optional. A GL_TEXTURE_2D that holds the framebuffer's depth, pixel for pixel, at the time
    // that soft sprites or wisp_darken_frame draw. It must be a copy, and not the attachment
    // itself. Without it wisp makes the copy.
    uint32_t depth_texture;
    bool reversed_depth;    // nearer surfaces have greater depth values
    bool depth_zero_to_one; // glClipControl is GL_ZERO_TO_ONE; its origin must be the lower left
    bool multisampled;      // the framebuffer is multisampled; wisp does not ask OpenGL
    // Lets a frame of tens of thousands of sprites be prepared through wisp_host.run_jobs.
    // map_light or styled_light is then called from several threads at once.
    bool use_jobs;
    // The framebuffer object that is bound for drawing, or 0 for the window. It is read only with
    // wisp_options.host_resets_state, to return to it from wisp's own framebuffers.
    uint32_t framebuffer;
    wisp_set *const *sets; // to draw as well as the entities that are passed with the view
    uint32_t set_count;
    uint32_t light_style_count;
    const float *light_styles; // the red, green and blue of each style at `time`; 1 is normal
    // Optional. Does the job of map_light for a map whose light flickers: writes the parts of the
    // light at a point, and returns their number. A set's members keep those parts, and follow the
    // styles. With both functions, sets use this one and other entities use map_light.
    uint32_t (*styled_light)(void *user, const float origin[3],
                             wisp_light_part parts[WISP_MAX_LIGHT_PARTS]);
    // If fog_end is greater than fog_start, the fog is linear: it leaves all of a colour at the
    // first distance and none at the second. fog.density is then not used.
    float fog_start, fog_end;
    bool radial_fog; // the fog goes by the distance from the eye, and not by the depth in front of
                     // it
    uint64_t reserved[9];
} wisp_view;

// The bits of wisp_entity.flags.
enum {
    WISP_ENTITY_ONCE = 1 << 0, // plays once from animation.start, and then stays at its end
    WISP_ENTITY_NO_SHADOW = 1 << 1,
    WISP_ENTITY_OWN_LIGHT = 1 << 2, // uses `light` in place of wisp_view.map_light
    WISP_ENTITY_ADDITIVE = 1 << 3,  // overrides the sprite's blend, as Half-Life's render modes do
    WISP_ENTITY_MIRRORED = 1 << 4,  // flips the image about its origin
    // Half-Life's glow mode. The sprite is added over everything, but only while its origin is in
    // sight. It keeps the size on the screen that it has at 200 units, and dims with distance.
    WISP_ENTITY_FLARE = 1 << 5,
    WISP_ENTITY_NO_FALLOFF = 1 << 6, // a flare keeps its size in the world, and its brightness
};

// One sprite in the world. The host passes its entities in each frame, or adds them to a set. Start
// from wisp_make_entity().
typedef struct wisp_entity {
    wisp_animation animation;
    float origin[3];
    float angles[3]; // pitch, yaw and roll
    float scale;     // multiplies the sprite's scale; at 0 or less nothing is drawn
    float tint[3];   // multiplies the colour
    float alpha;     // at 0 or less nothing is drawn; under 1 even alphaTest blends
    uint32_t flags;  // WISP_ENTITY_*
    float light[3];  // the map's light at its origin, with WISP_ENTITY_OWN_LIGHT
    int32_t skin;    // the number of a skin; one out of range picks the first
    uint32_t reserved[8];
} wisp_entity;

// One image drawn on the screen. wisp_make_picture, in hud.h, fills one from an animation.
typedef struct wisp_picture {
    wisp_sprite sprite;        // null fills the rectangle with `color`
    uint32_t image;            // the number of an image; one out of range picks the first
    wisp_rect source;          // the part to draw, in its pixels; all zero for the whole image
    float x, y, width, height; // the destination, in pixels from the viewport's top left
    float color[4];            // tint and straight alpha; {1, 1, 1, 1} changes nothing
    // The image to crossfade into, if wisp_options.interpolation allows it. It is drawn at its own
    // size, with the same top left corner, scale and `source`.
    uint32_t next_image;
    float fade;    // the weight of the next image, from 0 to 1
    bool mirrored; // flips each image, or its `source`, within the destination
    uint32_t reserved[7];
} wisp_picture;

// How wisp_draw_weighted weighs a pixel, which must be as the host does for its own. The weight is
// scale * alpha^alpha_power / (0.00001 + (depth / distance)^depth_power), kept from `least` to
// `most`.
typedef struct wisp_weighting {
    float scale, alpha_power, distance, depth_power, least, most;
    uint32_t reserved[6];
} wisp_weighting;

// Counts of a renderer's work and memory, from wisp_get_stats.
typedef struct wisp_stats {
    // These count from the start of the last wisp_prepare_frame.
    uint32_t sprites; // the entities in view; a large set counts whole clusters
    uint32_t sprite_draws, shadow_draws, hud_draws, world_draws;
    // These describe the atlas as it is now.
    uint32_t pages;            // the number of atlas pages
    uint64_t texture_bytes;    // used by the sprites under the budget, with mipmaps and padding
    uint64_t allocated_bytes;  // the size of all pages
    uint32_t uploading;        // sprites that wait for a worker or for wisp_options.upload_bytes
    uint32_t compressed_pages; // a part of `pages`; each takes a quarter of the memory
    bool is_settled;           // no upload and no repack is left to do
} wisp_stats;

// The texture memory of one sprite, from wisp_get_sprite_memory.
typedef struct wisp_sprite_memory {
    uint64_t bytes;    // includes mipmaps, padding and images shared with other sprites
    uint32_t halvings; // how many times its resolution was halved to fit the budget
    bool compressed;
    uint32_t reserved[4];
} wisp_sprite_memory;

// Where an entity is drawn, from wisp_get_entity_quad. The corners are the image's top left, top
// right, bottom right and bottom left, in that order.
typedef struct wisp_quad {
    float corners[4][3]; // the corners of the untrimmed image, in the world
    float visible[4][3]; // the corners around its visible pixels; all equal if it has none
    uint32_t image;      // the number of the image that is drawn
    bool mirrored;
    uint32_t reserved[6];
} wisp_quad;

// A rectangle of an atlas page that holds an image, or one tile of a large image.
typedef struct wisp_atlas_slot {
    float x, y, width, height; // as wisp_draw_atlas shows it, in pixels from the top left
    uint32_t page, image;
    uint32_t halvings; // above 0 for a reduced version, such as a large image has for the distance
    uint32_t reserved[5];
} wisp_atlas_slot;

// Creates a renderer for the current context, with the default options. If the context is older
// than OpenGL 3.3, it logs the version and returns WISP_ERROR_OPENGL.
WISP_API wisp_status wisp_create_renderer(const wisp_renderer_desc *desc, wisp_renderer **renderer);
// Frees the renderer and its OpenGL objects. Destroy its worlds first. The renderer may be null.
WISP_API void wisp_destroy_renderer(wisp_renderer *renderer);

// Tells the renderer that its context no longer exists. The renderer and its worlds can then only
// be destroyed, which frees their memory without calling OpenGL.
WISP_API void wisp_forget_context(wisp_renderer *renderer);

// Returns the options that a new renderer has.
WISP_API wisp_options wisp_default_options(void);
// Replaces the options. A value out of range gives WISP_ERROR_ARGUMENT, and nothing changes.
WISP_API wisp_status wisp_set_options(wisp_renderer *renderer, const wisp_options *options);

// Uploads the sprites that the library has loaded, frees those that it has unloaded, and applies
// the memory budget. Drawing does this a little at a time, so call it only to have it all done at
// once, such as at the end of a level's load. A sprite that the driver has no memory for is logged
// and draws as a placeholder. The call that tried to upload it does the rest of its work, and then
// returns WISP_ERROR_MEMORY.
WISP_API wisp_status wisp_sync_sprites(wisp_renderer *renderer);

// Returns an entity at the world's origin, with a scale, tint and alpha of 1, whose animation
// starts at `time`.
WISP_API wisp_entity wisp_make_entity(wisp_sprite sprite, double time);

// Culls, lights and sorts the entities and the view's sets for the passes. The view and the
// entities are not needed after it returns. Do not load, poll, unload, sync or set options until
// the frame's sprites are drawn.
//
// It is safe to go on after WISP_ERROR_MEMORY. Either one sprite could not be uploaded and the rest
// of the frame can be drawn, or there is no frame and the passes return WISP_ERROR_ARGUMENT.
WISP_API wisp_status wisp_prepare_frame(wisp_renderer *renderer, const wisp_view *view,
                                        const wisp_entity *entities, size_t count);
// Returns the prepared frame's dynamic lights, including those that entities carry, for a host that
// lights its own world. `host_number` tells its own from the others. They are in no particular
// order, and last until the next frame is prepared.
WISP_API const wisp_light *wisp_get_lights(const wisp_renderer *renderer, size_t *count);

// Every pass returns WISP_ERROR_ARGUMENT if no frame is prepared. After WISP_ERROR_MEMORY or
// WISP_ERROR_OPENGL, some or all of that pass is missing, and the other passes may still be drawn.
// Whatever the driver refuses is logged once.

// Draws the opaque alphaTest sprites, which write depth. Drawing them before the world saves
// shading the parts of it that they hide.
WISP_API wisp_status wisp_draw_cutouts(wisp_renderer *renderer);
// Draws all sprites that are not cut-outs, from far to near. Call it after everything opaque is
// drawn.
WISP_API wisp_status wisp_draw_blended(wisp_renderer *renderer);

// Draws those of them whose origins are at least `nearest` and less than `farthest` in front of the
// eye, so that a host can draw its own glass and water between slices. Go from far to near,
// starting at INFINITY. The slice whose `nearest` is 0 also has those behind the eye, and ends the
// frame.
WISP_API wisp_status wisp_draw_blended_slice(wisp_renderer *renderer, float nearest,
                                             float farthest);
// Draws the blended sprites that are not additive into a host's pass for weighted blended
// order-independent transparency. Draw buffer 0 gains the premultiplied colour and the alpha, times
// the weight. Draw buffer 1 is multiplied by 1 minus the alpha. A null weighting is {0.03, 1, 2000,
// 4, 0.01, 3000}. Once the host has composed those buffers, call wisp_draw_additive.
WISP_API wisp_status wisp_draw_weighted(wisp_renderer *renderer, const wisp_weighting *weighting);
// Draws the additive sprites alone, and ends the frame.
WISP_API wisp_status wisp_draw_additive(wisp_renderer *renderer);

// Draws the pictures in order, in one draw call and without a depth test. It needs no prepared
// frame.
WISP_API wisp_status wisp_draw_2d(wisp_renderer *renderer, const int32_t viewport[4],
                                  const wisp_picture *pictures, size_t count);
// Draws the atlas pages side by side, scaled to fit the viewport, for debugging.
WISP_API wisp_status wisp_draw_atlas(wisp_renderer *renderer, const int32_t viewport[4]);

// Returns the renderer's statistics. The pointer lasts as long as the renderer, which keeps the
// numbers up to date.
WISP_API const wisp_stats *wisp_get_stats(const wisp_renderer *renderer);
// Fills in the sprite's use of texture memory. It returns WISP_ERROR_NOT_LOADED until a sync or a
// frame has seen the sprite's current version.
WISP_API wisp_status wisp_get_sprite_memory(const wisp_renderer *renderer, wisp_sprite sprite,
                                            wisp_sprite_memory *memory);
// Fills in where the prepared frame draws the entity, or would draw it if it were in view. It
// returns WISP_ERROR_NOT_LOADED for an entity that draws nothing.
WISP_API wisp_status wisp_get_entity_quad(const wisp_renderer *renderer, const wisp_entity *entity,
                                          wisp_quad *quad);
// Returns how many atlas slots the sprite has, and fills in the first `capacity` of them as
// wisp_draw_atlas shows them in that viewport. Equal images, of one sprite or of several, may share
// a slot.
WISP_API size_t wisp_get_atlas_slots(const wisp_renderer *renderer, wisp_sprite sprite,
                                     const int32_t viewport[4], wisp_atlas_slot *slots,
                                     size_t capacity);

// Replaces the built-in shaders with files that it reads through the host, such as
// FOLDER/sprite.frag. They have the names of the files in wisp's shaders/ folder, and any that is
// missing stays built in. If one does not compile, that is logged and nothing changes. A null
// folder restores the built-in shaders. Shaders are not part of the stable interface, so the files
// must be for this version of wisp.
WISP_API wisp_status wisp_reload_shaders(wisp_renderer *renderer, const char *folder);

#endif
