// Version 8 of the interface between ioquake3 and a renderer that it loads, declared as far as this
// plug-in uses it. The order and the sizes of the fields are the engine's. The names are wisp's.
#ifndef ADAPTERS_IOQUAKE3_INTERFACE_H
#define ADAPTERS_IOQUAKE3_INTERFACE_H

#include <stdint.h>

enum { Q3_INTERFACE_VERSION = 8 };

typedef int32_t Q3Bool;
typedef int32_t Q3Model; // 0 is none
// A function that the plug-in only passes on.
typedef void (*Q3Unused)(void);

enum { Q3_ENTITY_MODEL = 0, Q3_ENTITY_SPRITE = 2 }; // Q3Entity.type
enum { Q3_ONLY_IN_MIRRORS = 2, Q3_NO_SHADOW = 64 }; // Q3Entity.flags
enum { Q3_SCENE_HAS_NO_WORLD = 1 };                 // Q3Scene.flags
enum { Q3_CVAR_IS_SAVED = 1 };
enum { Q3_PRINT_ALWAYS = 0, Q3_ERROR_FATAL = 0 };

typedef struct Q3Entity {
    int32_t type, flags;
    Q3Model model;
    float lighting_origin[3], shadow_plane;
    float axes[3][3]; // forward, left and up, which may be scaled
    Q3Bool has_scale;
    float origin[3];
    int32_t frame;
    float old_origin[3];
    int32_t old_frame;
    float back_lerp;
    int32_t skin, custom_skin, custom_shader;
    uint8_t color[4];
    float texture_offset[2];
    float start_seconds;
    float radius, rotation;
} Q3Entity;

// Only the start of it.
typedef struct Q3Scene {
    int32_t x, y, width, height; // from the top left
    float fov_x, fov_y;
    float origin[3], axes[3][3];
    int32_t milliseconds;
    int32_t flags;
} Q3Scene;

typedef struct Q3Tag {
    float origin[3], axes[3][3];
} Q3Tag;

// Only the start of it.
typedef struct Q3Video {
    char strings[3 * 1024 + 8192];
    int32_t limits_and_driver[7];
    Q3Bool has_gamma;
    int32_t texture_abilities[2];
    int32_t width, height;
    float aspect;
    int32_t refresh_hz;
    Q3Bool is_fullscreen;
} Q3Video;

// Only the start of it.
typedef struct Q3Cvar {
    const char *name, *text, *reset_text, *latched_text;
    int32_t flags;
    Q3Bool is_modified;
    int32_t modification_count;
    float value;
} Q3Cvar;

// What a renderer gives the engine.
typedef struct Q3Renderer {
    void (*shut_down)(Q3Bool destroys_window);
    void (*begin_registration)(Q3Video *video);
    Q3Model (*register_model)(const char *name);
    Q3Unused register_skin;
    int32_t (*register_shader)(const char *name);
    Q3Unused register_unfiltered_shader;
    void (*load_world)(const char *name);
    Q3Unused set_visibility;
    void (*end_registration)(void);
    void (*clear_scene)(void);
    void (*add_entity)(const Q3Entity *entity);
    Q3Unused add_polygon;
    Q3Bool (*light_for_point)(const float point[3], float ambient[3], float directed[3],
                              float direction[3]);
    void (*add_light)(const float origin[3], float radius, float red, float green, float blue);
    void (*add_additive_light)(const float origin[3], float radius, float red, float green,
                               float blue);
    void (*render_scene)(const Q3Scene *scene);
    Q3Unused drawing_in_2d[4], begin_frame, end_frame, mark_fragments;
    Q3Bool (*find_tag)(Q3Tag *tag, Q3Model model, int32_t from, int32_t to, float fraction,
                       const char *name);
    void (*model_bounds)(Q3Model model, float mins[3], float maxs[3]);
    Q3Unused register_font, remap_shader, next_entity_token, is_in_pvs, take_video_frame;
} Q3Renderer;

// What the engine gives a renderer.
typedef struct Q3Engine {
    void (*print)(int32_t level, const char *format, ...);
    void (*fail)(int32_t level, const char *format, ...);
    Q3Unused clock, memory[5];
    Q3Cvar *(*get_cvar)(const char *name, const char *default_value, int32_t flags);
    Q3Unused set_cvars[3];
    void (*describe_cvar)(Q3Cvar *cvar, const char *help);
    int32_t (*cvar_integer)(const char *name);
    void (*add_command)(const char *name, void (*run)(void));
    void (*remove_command)(const char *name);
    int32_t (*word_count)(void);
    const char *(*word)(int32_t index);
    Q3Unused execute, collision[2], is_in_pack;
    // With a null `data`, it gives only the size. That is -1 for a missing file.
    long (*read_file)(const char *name, void **data);
    void (*free_file)(void *data);
    char **(*list_files)(const char *folder, const char *ending, int32_t *count);
    void (*free_list)(char **list);
    Q3Unused write_file, file_exists, cinematics[3], write_video_frame, input[3], float_to_long,
        system[3];
    Q3Bool (*is_memory_low)(void);
} Q3Engine;

typedef const Q3Renderer *Q3EntryPoint(int32_t version, const Q3Engine *engine);

// The one function that a plug-in exports. It returns null for another version.
__attribute__((visibility("default"))) Q3EntryPoint GetRefAPI;

#endif
