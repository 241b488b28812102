// The glue that every descendant of Quake needs, so that a port only has to say where each call
// goes. It owns a library and a renderer, and names none of an engine's types.
//
//   At start-up        wisp_quake_create, and register the cvars and commands
//   Loading a model    wisp_quake_takes_model, and then wisp_quake_precache
//   After precaching   wisp_quake_new_map, and then wisp_quake_add_static
//   Each view          wisp_quake_add_entity and wisp_quake_add_light, wisp_quake_prepare_frame,
//                      the world, wisp_quake_draw_opaque, and last wisp_quake_draw_blended
//   A video restart    wisp_quake_stop_video
//
// The host's file sprites.json can replace any model with a sprite.
#ifndef WISP_QUAKE_H
#define WISP_QUAKE_H

#include <wisp/renderer.h>

// The sprites of one game.
typedef struct wisp_quake wisp_quake;

// The parameters of wisp_quake_create. The callbacks here get host->user too.
typedef struct wisp_quake_desc {
    const wisp_host *host; // is copied
    // As in wisp_renderer_desc, but called whenever a frame is first prepared in a new context. A
    // dedicated server leaves it null.
    wisp_gl_function (*load_gl)(void *user, const char *name);
    // Optional. As wisp_view.map_light, for views that have none of their own.
    void (*map_light)(void *user, const float origin[3], float rgb[3]);
    // Optional. Returns the value of a cvar from wisp_quake_get_cvar. Without it all have their
    // defaults.
    double (*read_cvar)(void *user, const char *name);
    void *reserved[8];
} wisp_quake_desc;

// An entity in Quake's terms. As there, 0 means the default, so set only what the engine has.
typedef struct wisp_quake_entity {
    const char *model;
    // The entity's number, from 1, by which its animation restarts when its model or frame changes.
    // With 0 the animation counts from `start`.
    uint32_t number;
    int32_t frame, skin; // the frame picks a sequence
    float origin[3];
    float angles[3];
    float scale, alpha; // 0 is 1
    float tint[3];      // all 0 is white
    uint32_t flags;     // WISP_ENTITY_*, except WISP_ENTITY_OWN_LIGHT
    double start;       // game time in seconds
    uint32_t reserved[8];
} wisp_quake_entity;

// An eye in Quake's terms.
typedef struct wisp_quake_eye {
    float origin[3];
    float angles[3];  // pitch, yaw and roll; used only if the axes are all 0
    float axes[3][3]; // forward, left and up, as in Quake III
    // The fields of view in degrees. If one is 0, it follows from the other and the viewport.
    float fov_x, fov_y;
    // Those of the engine's own projection. A near plane of 0 is 4, and a far one of 0 is at
    // infinity.
    float near_plane, far_plane;
    int32_t viewport[4];
    double time;
    uint32_t reserved[8];
} wisp_quake_eye;

// A cvar for the host to register, unless it has one of that name already.
typedef struct wisp_quake_cvar_info {
    const char *name, *default_value, *help;
} wisp_quake_cvar_info;

// A console command for the host to register.
typedef struct wisp_quake_command_info {
    const char *name, *help;
} wisp_quake_command_info;

// Creates the glue and its library, and reads sprites.json. It needs no OpenGL.
WISP_API wisp_status wisp_quake_create(const wisp_quake_desc *desc, wisp_quake **quake);
// Frees everything. If the context is gone, call wisp_quake_stop_video first. It accepts null.
WISP_API void wisp_quake_destroy(wisp_quake *quake);

// Returns the library, for any other call on the sprites.
WISP_API wisp_library *wisp_quake_library(wisp_quake *quake);
// Returns the renderer, for other passes and for wisp_get_lights. It is null until a frame has been
// prepared, and again after wisp_quake_stop_video.
WISP_API wisp_renderer *wisp_quake_renderer(wisp_quake *quake);
// Returns the options, which the host may change at any time. The cvars overwrite some of them.
WISP_API wisp_options *wisp_quake_options(wisp_quake *quake);

// Says which value in the framebuffer shows as full white, for an engine that draws darker and has
// a gamma ramp brighten the screen. It is 1 at first.
WISP_API void wisp_quake_set_white(wisp_quake *quake, float white);

// Frees the OpenGL objects. Call it before the context is destroyed, or afterwards with
// `is_context_gone`. The next frame makes them again, and nothing else is lost.
WISP_API void wisp_quake_stop_video(wisp_quake *quake, bool is_context_gone);

// Tells whether wisp draws a model: if sprites.json replaces it, or wisp_takes_file says so. `head`
// is the file's first bytes, or null to judge by the name and by what the host has.
WISP_API bool wisp_quake_takes_model(wisp_quake *quake, const char *name, const void *head,
                                     size_t size);
// Tells whether sprites.json replaces a model, for an engine that goes on drawing its own .spr
// files.
WISP_API bool wisp_quake_is_replaced(const wisp_quake *quake, const char *name);
// Loads a model for the map that is starting. Unless `mins` and `maxs` are null, they get a box
// that holds it at any angle. A failure is logged, and the model draws as a placeholder. A model
// that was not precached loads when it is first drawn.
WISP_API wisp_status wisp_quake_precache(wisp_quake *quake, const char *name, float mins[3],
                                         float maxs[3]);
// Begins a map. It unloads the models that have not been precached since the last call, and forgets
// all entities. Sprites from the command wisp_spawn stay if the map has the same name as the last.
WISP_API void wisp_quake_new_map(wisp_quake *quake, const char *name);

// Adds an entity that stays as it is until the next map, such as a torch. These live in a sprite
// set.
WISP_API wisp_status wisp_quake_add_static(wisp_quake *quake, const wisp_quake_entity *entity);
// Adds an entity to the next frame that is prepared.
WISP_API wisp_status wisp_quake_add_entity(wisp_quake *quake, const wisp_quake_entity *entity);
// Adds a dynamic light to the next frame. As in Quake, it adds its radius less the distance, where
// 128 is full light. `color` may be null for white.
WISP_API wisp_status wisp_quake_add_light(wisp_quake *quake, const float origin[3], float radius,
                                          const float color[3]);

// Returns the view of that eye. The host may then add fog, or put in its own projection. A null eye
// gives a zeroed view.
WISP_API wisp_view wisp_quake_make_view(const wisp_quake_eye *eye);

// Applies the cvars, installs the files that have loaded, and prepares a frame of the static
// entities and of all that was added since the last call. The view's own lights and sets are not
// used.
WISP_API wisp_status wisp_quake_prepare_frame(wisp_quake *quake, const wisp_view *view);
// Darkens the world by the sprites' shadows, and draws the cut-outs. Call it after the opaque
// world. Like the next call, it does nothing if the frame could not be prepared.
WISP_API wisp_status wisp_quake_draw_opaque(wisp_quake *quake);
// Draws the other sprites. Call it with the engine's own translucent things.
WISP_API wisp_status wisp_quake_draw_blended(wisp_quake *quake);

// Describes the cvars, and returns null past the last one. The result lasts forever.
WISP_API const wisp_quake_cvar_info *wisp_quake_get_cvar(uint32_t index);
// Describes the commands in the same way.
WISP_API const wisp_quake_command_info *wisp_quake_get_command(uint32_t index);
// Runs one of those commands, whose name is the first word. What it has to say goes to the log.
WISP_API wisp_status wisp_quake_run_command(wisp_quake *quake, const char *const *words,
                                            uint32_t count);

#endif
