// Loading sprites and asking about them. Nothing here needs OpenGL, so a server can use it.
#ifndef WISP_SPRITE_H
#define WISP_SPRITE_H

#include <wisp/core.h>

// A set of loaded sprites.
typedef struct wisp_library wisp_library;

// Zero is null. A handle goes stale when its sprite is unloaded, and is safe to pass after that.
typedef struct wisp_sprite {
    uint32_t id;
} wisp_sprite;

typedef enum wisp_blend {
    WISP_BLEND_ALPHA_TEST = 0,
    WISP_BLEND_ALPHA = 1,
    WISP_BLEND_ADDITIVE = 2,
} wisp_blend;

// Numbered as in a .spr header.
typedef enum wisp_orientation {
    WISP_ORIENT_PARALLEL_UPRIGHT = 0,
    WISP_ORIENT_FACING_UPRIGHT = 1,
    WISP_ORIENT_PARALLEL = 2,
    WISP_ORIENT_ORIENTED = 3,
    WISP_ORIENT_PARALLEL_ORIENTED = 4,
} wisp_orientation;

typedef enum wisp_filter {
    WISP_FILTER_DEFAULT = 0, // follows wisp_options.texture_mode
    WISP_FILTER_NEAREST = 1,
    WISP_FILTER_LINEAR = 2,
} wisp_filter;

typedef enum wisp_phase {
    WISP_PHASE_SPAWN = 0,  // counts from wisp_animation.start
    WISP_PHASE_GLOBAL = 1, // the game clock itself
    WISP_PHASE_RANDOM = 2, // the game clock plus an offset from wisp_animation.seed
} wisp_phase;

typedef enum wisp_direction {
    WISP_PLAY_FORWARD = 0,
    WISP_PLAY_REVERSE = 1,
    WISP_PLAY_PINGPONG = 2,
    WISP_PLAY_PINGPONG_REVERSE = 3,
} wisp_direction;

// In pixels from an image's top left.
typedef struct wisp_rect {
    int32_t x, y, width, height;
} wisp_rect;

// The reach from the origin in world units, over all untrimmed images, with `scale` applied.
typedef struct wisp_bounds {
    float left, right, up, down;
    float radius; // holds the sprite in any orientation
} wisp_bounds;

// A dynamic light adds color * (1 - distance / radius).
typedef struct wisp_light {
    float origin[3];
    float radius;
    float color[3]; // 1 is full light
    bool shadow;
    uint32_t reserved[4];
} wisp_light;

typedef struct wisp_sprite_info {
    const char *name;
    const char *format; // such as "gif", "apng", "aseprite" or "wad"
    wisp_blend blend;
    wisp_orientation orientation;
    wisp_filter filter;
    wisp_phase phase;
    double scale;     // world units per pixel
    double soft;      // the distance from what is behind it at which it begins to fade
    wisp_light light; // that its entities carry, if the radius is above 0
    bool interpolate, lit, shadow, receive_shadow;
    bool damaged; // the file breaks off, and these are the images before the break
    wisp_bounds bounds;
    uint32_t image_count, sequence_count, region_count, layer_count, skin_count;
    const char *const *skins; // their names
    uint32_t warning_count;
    const char *const *warnings; // as they were logged
    // Where its settings are, or would be. Null if they were skipped, or a sheet's JSON has that
    // name.
    const char *settings_file;
} wisp_sprite_info;

typedef struct wisp_image_info {
    int32_t width, height;
    double origin[2]; // pixels from the top left
    double duration_ms;
    const uint8_t *pixels; // RGBA, straight alpha, top row first; needs WISP_LOAD_KEEP_PIXELS
} wisp_image_info;

typedef struct wisp_sequence_info {
    const char *name;  // may be empty
    uint32_t from, to; // the first and the last image that it shows
    wisp_direction direction;
    uint32_t repeat; // number of plays; 0 is endless
    uint32_t rotations;
    bool mirror;
    uint32_t steps;  // images in each view
    double fps;      // 0 leaves the images their own durations
    double cycle;    // seconds of one play
    double duration; // seconds with repeats: INFINITY when endless, 0 for a still
} wisp_sequence_info;

typedef struct wisp_region_info {
    const char *name;
    wisp_rect rect;
} wisp_region_info;

// One of an Aseprite file's, bottom first.
typedef struct wisp_layer_info {
    const char *name;
    bool is_group, is_visible, is_reference;
} wisp_layer_info;

// What must last between frames for one entity. The host keeps it; zero is a valid start.
typedef struct wisp_animation {
    wisp_sprite sprite;
    int32_t frame; // picks a sequence; one out of range picks the first
    double start;  // game time in seconds at which that sequence began
    uint32_t seed; // any number that differs between entities, such as the entity's own
    uint32_t reserved;
} wisp_animation;

enum {
    WISP_LOAD_NO_SETTINGS = 1 << 0, // skip NAME.json; a later load without this applies it
    WISP_LOAD_KEEP_PIXELS = 1 << 1, // keep wisp_image_info.pixels
    WISP_LOAD_FULL_SIZE = 1 << 2,   // stand outside the memory budget, as a font should
    WISP_LOAD_ON_DEMAND = 1 << 3,   // return at once; wisp_poll_load tells how it went
};

typedef enum wisp_state {
    WISP_STATE_NONE = 0,    // the handle is null or stale
    WISP_STATE_LOADING = 1, // draws nothing
    WISP_STATE_READY = 2,   // and stays so while it is refreshed
    WISP_STATE_FAILED = 3,  // draws as a placeholder
} wisp_state;

// The end of a load in the background.
typedef struct wisp_load_event {
    wisp_sprite sprite;
    wisp_status status; // a failure has been logged
    bool was_ready;     // it is a new version; if that failed, the old one stays
    uint32_t reserved[5];
} wisp_load_event;

// What a name appears to stand for. Later versions may add kinds.
typedef enum wisp_name_kind {
    WISP_NAME_OTHER = 0,      // nothing that the library reads
    WISP_NAME_SPRITE = 1,     // a sprite's file, any JSON file, or a sprite in a collection
    WISP_NAME_COLLECTION = 2, // a file that holds many sprites, such as a Doom WAD
} wisp_name_kind;

// The kind of value that a setting takes. Later versions may add kinds.
typedef enum wisp_setting_type {
    WISP_SETTING_SWITCH = 0,  // true or false
    WISP_SETTING_NUMBER = 1,  // from `minimum` to `maximum`
    WISP_SETTING_INTEGER = 2, // a whole number from `minimum` to `maximum`
    WISP_SETTING_CHOICE = 3,  // one of the strings in `choices`
    WISP_SETTING_FILE = 4,    // the name of a file
    WISP_SETTING_POINT = 5,   // [x, y], in pixels
    WISP_SETTING_LIST = 6,    // a list, whose form `help` describes
    WISP_SETTING_OBJECT = 7,  // an object, whose form `help` describes
} wisp_setting_type;

// One key of a settings file, with all that an editor needs to offer it.
typedef struct wisp_setting_info {
    const char *key;
    const char *help;
    wisp_setting_type type;
    double minimum, maximum;    // for a number or an integer; both are allowed
    const char *const *choices; // for a choice; the list ends in null
    // As JSON, the value that holds when neither the settings nor the sprite's own file give one.
    // It is null if there is no such fixed value.
    const char *default_value;
    bool changes_pixels; // setting it makes the library decode the file again
    bool is_resolved;    // wisp_format_setting gives the value in force, wherever that came from
} wisp_setting_info;

// The host is copied.
WISP_API wisp_status wisp_create_library(const wisp_host *host, wisp_library **library);
// Unloads every sprite. Destroy the library's renderers first.
WISP_API void wisp_destroy_library(wisp_library *library);

// Loads the file `name` with its settings, or takes another reference to it if it is loaded.
// Names are compared exactly. A sprite in a Doom WAD is named as doom2.wad:TROO.
// A file that fails is logged once and still gets a handle, which draws as a placeholder; loading
// it again tries again. Pair each handle that is not null with one wisp_unload_sprite.
// Without WISP_LOAD_ON_DEMAND the load is required: it blocks, even on a load that is under way.
WISP_API wisp_status wisp_load_sprite(wisp_library *library, const char *name, uint32_t flags,
                                      wisp_sprite *sprite);
// Never waits: a load that is under way is dropped.
WISP_API void wisp_unload_sprite(wisp_library *library, wisp_sprite sprite);

// Reads the file and its settings again, and forgets wisp_set_setting. If the file is now broken
// or cut short, the sprite stays as it was.
WISP_API wisp_status wisp_reload_sprite(wisp_library *library, wisp_sprite sprite);

// Reloads in the background, or retries a sprite that failed, in place of any load under way. If
// its files are as they were, nothing happens. wisp_set_setting holds unless the settings file has
// changed.
WISP_API wisp_status wisp_refresh_sprite(wisp_library *library, wisp_sprite sprite);
// Refreshes every sprite that read or looked for that file, in any letter case and with either
// slash, and those still loading once they turn out to have. Null stands for every file.
WISP_API void wisp_file_changed(wisp_library *library, const char *name);
// The names that the sprite's last load gave to read_file, found or not; null past the last one.
// They last until the next call that takes a library which is not const.
WISP_API const char *wisp_get_file(const wisp_library *library, wisp_sprite sprite, uint32_t index);

// Takes in one background load that has ended; false when there is none. Call it until then, once
// a frame and before drawing. Without the host's workers it does the loading itself, and gives
// false after a few milliseconds of that.
WISP_API bool wisp_poll_load(wisp_library *library, wisp_load_event *event);
// Helps with the background loads until all are taken in. wisp_poll_load still reports them.
WISP_API void wisp_finish_loads(wisp_library *library);
// How many sprites are being loaded or refreshed.
WISP_API uint32_t wisp_count_pending_loads(const wisp_library *library);
WISP_API wisp_state wisp_get_state(const wisp_library *library, wisp_sprite sprite);

// Lays one setting over the settings file. `json` is its value: "2", "[8, 16]", "\"additive\"";
// null takes it off again. A bad one is logged and refused, and the sprite stays as it was.
WISP_API wisp_status wisp_set_setting(wisp_library *library, wisp_sprite sprite, const char *key,
                                      const char *json);
// Lists what wisp_set_setting has laid on, in its own terms: false past the last one. The strings
// last as wisp_get_file's do.
WISP_API bool wisp_get_setting(const wisp_library *library, wisp_sprite sprite, uint32_t index,
                               const char **key, const char **json);

// The handle of a name that has been loaded, without a new reference; else null.
WISP_API wisp_sprite wisp_find_sprite(const wisp_library *library, const char *name);

// These return null for a sprite that is not loaded or an index out of range. What they point to
// lasts until that sprite is next loaded, reloaded, given a setting or unloaded, or a background
// load of it is taken in.
WISP_API const wisp_sprite_info *wisp_get_sprite(const wisp_library *library, wisp_sprite sprite);
WISP_API const wisp_image_info *wisp_get_image(const wisp_library *library, wisp_sprite sprite,
                                               uint32_t index);
WISP_API const wisp_region_info *wisp_get_region(const wisp_library *library, wisp_sprite sprite,
                                                 uint32_t index);
WISP_API const wisp_layer_info *wisp_get_layer(const wisp_library *library, wisp_sprite sprite,
                                               uint32_t index);
// Null only for a sprite that is not loaded: a frame out of range gives the first sequence.
WISP_API const wisp_sequence_info *wisp_get_sequence(const wisp_library *library,
                                                     wisp_sprite sprite, int32_t frame);

// Sets *frame to the first sequence with exactly that name; -1 for an unknown or empty name.
WISP_API wisp_status wisp_find_sequence(const wisp_library *library, wisp_sprite sprite,
                                        const char *name, int32_t *frame);

// The image that a sequence shows for one view at one step; -1 if there is no such thing. The
// later views of a sequence with `mirror` show theirs flipped about the origin.
WISP_API int32_t wisp_get_sequence_image(const wisp_library *library, wisp_sprite sprite,
                                         int32_t frame, uint32_t view, uint32_t step);

// Sets *skin to the number of the skin with exactly that name, or to -1.
WISP_API wisp_status wisp_find_skin(const wisp_library *library, wisp_sprite sprite,
                                    const char *name, int32_t *skin);
// Composes a skin now, and not when an entity first wears it; one out of range is the first. If
// `skinned` is not null it gets a handle to ask about or draw that skin with, which needs no
// unloading and may go stale when the sprite is next changed. Until then a skin that has failed
// gives WISP_ERROR_NOT_LOADED.
WISP_API wisp_status wisp_load_skin(wisp_library *library, wisp_sprite sprite, int32_t skin,
                                    wisp_sprite *skinned);

// Judges a name by its ending, in any letter case, and reads no file. This is for a host that lists
// or watches folders: wisp_load_sprite goes by a file's content, whatever it is called.
WISP_API wisp_name_kind wisp_classify_name(const char *name);
// For a sprite in a collection, such as doom2.wad:TROO, returns the part of `name` that follows the
// colon. The collection's file is the part before it. Returns null for any other name.
WISP_API const char *wisp_inner_name(const char *name);
// Lists the extensions, such as ".png", of the formats that can serve as a plain picture, in the
// order in which to try them when only a stem is known. Returns null past the last one.
WISP_API const char *wisp_picture_extension(uint32_t index);

// Calls `found` with the four letters of each sprite in a Doom WAD, in the alphabet's order.
WISP_API wisp_status wisp_list_wad(const wisp_library *library, const char *name,
                                   void (*found)(void *user, const char *prefix), void *user);

// Restarts the animation at `time` if the sprite or the frame differs, so call it every frame.
WISP_API void wisp_animate(wisp_animation *animation, wisp_sprite sprite, int32_t frame,
                           double time);

// Fills 256 RGB colours from the host's gfx/palette.lmp, else with Quake's standard ones.
WISP_API void wisp_read_palette(const wisp_library *library, uint8_t rgb[768]);

// The words that settings files use for these values.
WISP_API const char *wisp_blend_name(wisp_blend blend);
WISP_API const char *wisp_orientation_name(wisp_orientation orientation);
WISP_API const char *wisp_filter_name(wisp_filter filter);
WISP_API const char *wisp_phase_name(wisp_phase phase);
WISP_API const char *wisp_direction_name(wisp_direction direction);

// Describes the settings in the order of the manual, and returns null past the last one. The result
// lasts forever. A setting's index may differ between versions, so identify it by its key.
WISP_API const wisp_setting_info *wisp_get_setting_info(uint32_t index);
// Writes the value of one of a sprite's settings as JSON, in the manner of snprintf: it writes at
// most `size` bytes with the terminator, and returns the length of the whole text. `buffer` may be
// null, to measure. A setting that `is_resolved` always has a value, which is null for no `light`.
// Any other has the value that wisp_set_setting or else the settings file gave it, valid or not.
// The length is 0 if there is no value, no such key or no such sprite, or if memory runs out.
WISP_API size_t wisp_format_setting(const wisp_library *library, wisp_sprite sprite,
                                    const char *key, char *buffer, size_t size);
// Gives only the key and the help of wisp_get_setting_info. Returns false past the last setting.
WISP_API bool wisp_describe_setting(uint32_t index, const char **key, const char **help);

#endif
