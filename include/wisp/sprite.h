// Loads sprites and answers questions about them. Nothing here needs OpenGL, so a server can use
// it.
#ifndef WISP_SPRITE_H
#define WISP_SPRITE_H

#include <wisp/core.h>

// A set of loaded sprites.
typedef struct wisp_library wisp_library;

// The handle of a sprite. Zero is the null handle. A handle goes stale when its sprite is unloaded,
// and is still safe to pass after that.
typedef struct wisp_sprite {
    uint32_t id;
} wisp_sprite;

// How a sprite is combined with what is behind it.
typedef enum wisp_blend {
    WISP_BLEND_ALPHA_TEST = 0,
    WISP_BLEND_ALPHA = 1,
    WISP_BLEND_ADDITIVE = 2,
} wisp_blend;

// How a sprite turns to face the view. The numbers are those of a .spr file's header.
typedef enum wisp_orientation {
    WISP_ORIENT_PARALLEL_UPRIGHT = 0,
    WISP_ORIENT_FACING_UPRIGHT = 1,
    WISP_ORIENT_PARALLEL = 2,
    WISP_ORIENT_ORIENTED = 3,
    WISP_ORIENT_PARALLEL_ORIENTED = 4,
} wisp_orientation;

// How a sprite's texels are sampled.
typedef enum wisp_filter {
    WISP_FILTER_DEFAULT = 0, // follows wisp_options.texture_mode
    WISP_FILTER_NEAREST = 1,
    WISP_FILTER_LINEAR = 2,
    WISP_FILTER_SHARP = 3, // hard texels, whose edges are smoothed over one pixel of the screen
} wisp_filter;

// The clock that a sprite's animation follows.
typedef enum wisp_phase {
    WISP_PHASE_SPAWN = 0,  // counts from wisp_animation.start
    WISP_PHASE_GLOBAL = 1, // the game clock itself
    WISP_PHASE_RANDOM = 2, // the game clock plus an offset from wisp_animation.seed
} wisp_phase;

// The order in which a sequence plays its steps.
typedef enum wisp_direction {
    WISP_PLAY_FORWARD = 0,
    WISP_PLAY_REVERSE = 1,
    WISP_PLAY_PINGPONG = 2,
    WISP_PLAY_PINGPONG_REVERSE = 3,
} wisp_direction;

// A rectangle, in pixels from the top left of an image.
typedef struct wisp_rect {
    int32_t x, y, width, height;
} wisp_rect;

// How far a sprite reaches from its origin, in world units. It covers all of the images before they
// are trimmed, with `scale` and `aspect` applied.
typedef struct wisp_bounds {
    float left, right, up, down;
    float radius; // of a sphere around the origin that holds the sprite in any orientation
} wisp_bounds;

// A dynamic light. It adds color * (1 - distance / radius) to what it reaches.
typedef struct wisp_light {
    float origin[3];
    float radius;
    float color[3]; // 1 is full light
    bool shadow;
    // Only wisp_get_lights sets this: to 1 plus the light's index in wisp_view.lights, or to 0 for
    // a light that an entity carries.
    uint32_t host_number;
    uint32_t reserved[3];
} wisp_light;

// A loaded sprite, with its settings applied.
typedef struct wisp_sprite_info {
    const char *name;
    const char *format; // such as "gif", "apng", "aseprite", "frames" or "wad"
    wisp_blend blend;
    wisp_orientation orientation;
    wisp_filter filter;
    wisp_phase phase;
    double scale;     // the width of an image's pixel in world units
    double soft;      // it fades out within this many world units of what is behind it
    wisp_light light; // the light that its entities carry; none if the radius is 0
    bool interpolate, lit, shadow, receive_shadow;
    bool damaged; // the file breaks off, and these are the images before the break
    wisp_bounds bounds;
    uint32_t image_count, sequence_count, region_count, layer_count, skin_count;
    const char *const *skins; // the names of the skins
    uint32_t warning_count;
    const char *const *warnings; // as they were logged
    // The name of its settings file, whether or not that exists. It is null if the settings were
    // skipped, or if the JSON of a sheet has that name.
    const char *settings_file;
    double aspect; // a pixel's height over its width, so it is scale * aspect world units high
    // Like `bounds`, but around the visible pixels alone. A side is negative if they all lie beyond
    // the origin the other way. `up` and `down` also leave out rows that are too faint to see. If
    // no pixel is visible, it equals `bounds`.
    wisp_bounds visible;
    bool has_own_size;   // its settings give it a `scale` or a `height`
    bool compress;       // wisp_options.sprite_compression applies to it
    bool contact_shadow; // it has a soft round shadow under its feet
    double depth_bias;   // it is tested against the depth this many world units nearer
    double lean;         // how far an upright sprite tilts back toward an eye above it, from 0 to 1
} wisp_sprite_info;

// One image of a sprite.
typedef struct wisp_image_info {
    int32_t width, height;
    double origin[2]; // pixels from the top left
    double duration_ms;
    const uint8_t *pixels; // RGBA, straight alpha, top row first; needs WISP_LOAD_KEEP_PIXELS
    // The name of its frame in an atlas, or of its own file or lump. It is null if it has none.
    const char *name;
} wisp_image_info;

// One animation of a sprite. An entity's `frame` is the number of a sequence.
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
    // With `mirror`, the views past the halfway one are drawn flipped. If this is set, those
    // between the front and the halfway one are flipped instead.
    bool mirrors_first_half;
} wisp_sequence_info;

// A named rectangle of a sprite, for drawing in 2D.
typedef struct wisp_region_info {
    const char *name;
    wisp_rect rect;
} wisp_region_info;

// One layer of an Aseprite file.
typedef struct wisp_layer_info {
    const char *name;
    bool is_group, is_visible, is_reference;
} wisp_layer_info;

// The animation state of one entity. The host keeps it from frame to frame, and a zeroed one is a
// valid start.
typedef struct wisp_animation {
    wisp_sprite sprite;
    int32_t frame; // picks a sequence; one out of range picks the first
    double start;  // game time in seconds at which that sequence began
    uint32_t seed; // any number that differs between entities, such as the entity's index
    uint32_t reserved;
} wisp_animation;

// The flags of wisp_load_sprite.
enum {
    WISP_LOAD_NO_SETTINGS = 1 << 0, // skip NAME.json, until a load comes without this flag
    WISP_LOAD_KEEP_PIXELS = 1 << 1, // keep wisp_image_info.pixels; see also wisp_read_images
    WISP_LOAD_FULL_SIZE = 1 << 2,   // exempt it from the memory budget, as for a font
    WISP_LOAD_ON_DEMAND = 1 << 3,   // return at once; wisp_poll_load tells how it went
};

// How far the load of a sprite has come.
typedef enum wisp_state {
    WISP_STATE_NONE = 0,    // the handle is null or stale
    WISP_STATE_LOADING = 1, // draws nothing
    WISP_STATE_READY = 2,   // it stays ready while it is refreshed
    WISP_STATE_FAILED = 3,  // draws as a placeholder
} wisp_state;

// The report that a background load has ended.
typedef struct wisp_load_event {
    wisp_sprite sprite;
    wisp_status status; // a failure has been logged
    bool was_ready;     // the load was of a new version; if it failed, the old one stays
    bool is_setting;    // no file was read: it is the outcome of wisp_request_setting
    uint32_t reserved[5];
} wisp_load_event;

// What a name appears to stand for. Later versions may add kinds.
typedef enum wisp_name_kind {
    WISP_NAME_OTHER = 0,      // nothing that the library reads
    WISP_NAME_SPRITE = 1,     // a sprite's file, any JSON file, or a sprite in a collection
    WISP_NAME_COLLECTION = 2, // a file that holds many sprites, such as a Doom WAD or a pk3
    // Art that the library does not read, such as a video. Loading it fails, and the logged error
    // says what the file is and how to convert it.
    WISP_NAME_UNSUPPORTED = 3,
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
    double minimum, maximum; // for a number or an integer; both are allowed
    // The words that a choice takes, or that a point or a file takes in place of its usual value.
    // The list ends in null.
    const char *const *choices;
    // As JSON, the value that holds when neither the settings nor the sprite's own file give one.
    // It is null if there is no such fixed value.
    const char *default_value;
    bool changes_pixels; // setting it makes the library decode the file again
    bool is_resolved;    // wisp_format_setting gives the value in force, wherever that came from
    // The key of the setting that decides the same thing in another way, as `height` does for
    // `scale`, or null. An editor that saves one of the two should remove the other.
    const char *alternative;
} wisp_setting_info;

// Creates an empty library. The host is copied.
WISP_API wisp_status wisp_create_library(const wisp_host *host, wisp_library **library);

// Unloads every sprite and frees the library. Destroy its renderers first. It accepts null.
WISP_API void wisp_destroy_library(wisp_library *library);

// Loads the file `name` with its settings, or takes another reference to it if it is loaded
// already. Names are compared exactly. Where no file has the name, it may be a folder of numbered
// frames, a pattern such as boom_####.png, or a Doom sprite as in doom2.wad:TROO, mod.pk3:TROO or
// FOLDER:TROO. A file
// that fails is logged once and still gets a handle, which draws as a placeholder, and loading it
// again tries again. Pair each handle that is not null with one wisp_unload_sprite. Without
// WISP_LOAD_ON_DEMAND the call blocks until the sprite is ready or has failed, even if a background
// load of it was under way.
WISP_API wisp_status wisp_load_sprite(wisp_library *library, const char *name, uint32_t flags,
                                      wisp_sprite *sprite);

// Drops one reference, and frees the sprite with its last one. It never waits: a load that is under
// way is abandoned.
WISP_API void wisp_unload_sprite(wisp_library *library, wisp_sprite sprite);

// Reads the sprite's files again on this thread, and forgets the values from wisp_set_setting. If a
// file is now broken or cut short, the sprite stays as it was.
WISP_API wisp_status wisp_reload_sprite(wisp_library *library, wisp_sprite sprite);

// Reloads the sprite in the background, in place of any load of it that is under way. This also
// retries a sprite that failed. If its files have not changed, nothing happens. The values from
// wisp_set_setting stay unless the settings file has changed.
WISP_API wisp_status wisp_refresh_sprite(wisp_library *library, wisp_sprite sprite);

// Refreshes every sprite that read or looked for that file, or of which it would be a new frame.
// The name matches in any letter case and with either slash. The name of a folder or an archive
// stands for all that is in it, and null stands for every file. A load that is under way starts
// again if it turns out to have used the file.
WISP_API void wisp_file_changed(wisp_library *library, const char *name);

// Lists the names that the sprite's last load gave to read_file, found or not, and returns null
// past the last one. The folders that it listed are among them, and end in a slash. A name lasts
// until the next call that takes a library which is not const.
WISP_API const char *wisp_get_file(const wisp_library *library, wisp_sprite sprite, uint32_t index);

// Installs the result of one background load that has ended, and describes it in *event unless that
// is null. Returns false when there is none. Call it until it returns false, once a frame and
// before drawing. If the host has no workers, this call does the loading itself, and returns false
// after a few milliseconds of that.
WISP_API bool wisp_poll_load(wisp_library *library, wisp_load_event *event);

// Helps with the background loads, and returns once all their results are installed. wisp_poll_load
// still reports their events.
WISP_API void wisp_finish_loads(wisp_library *library);

// Returns how many sprites are being loaded or refreshed in the background.
WISP_API uint32_t wisp_count_pending_loads(const wisp_library *library);

// Tells whether a sprite is loading, is ready or has failed.
WISP_API wisp_state wisp_get_state(const wisp_library *library, wisp_sprite sprite);

// Overrides one setting of the sprite's settings file. `json` is the value as JSON text, such as
// `2`, `[8, 16]` or `"additive"`, and a null pointer removes the override. The text `null` hides
// the key in the settings file. A bad value is logged and refused, and the sprite stays as it was.
// A valid one that has no effect on this sprite is kept, with a warning. A value other than `null`
// also removes the override of the setting's `alternative`.
WISP_API wisp_status wisp_set_setting(wisp_library *library, wisp_sprite sprite, const char *key,
                                      const char *json);

// Does the same without holding up a frame. If the setting changes the pixels of a large sprite, a
// worker decodes it, and the sprite stays as it was until wisp_poll_load reports the outcome. A
// request also waits for any earlier one, and for a refresh. Any other takes effect at once, with
// no event. wisp_set_setting and wisp_finish_loads complete the requests that wait.
WISP_API wisp_status wisp_request_setting(wisp_library *library, wisp_sprite sprite,
                                          const char *key, const char *json);

// Lists the overrides as they were given to wisp_set_setting, and returns false past the last one.
// The strings last until the next call that takes a library which is not const.
WISP_API bool wisp_get_setting(const wisp_library *library, wisp_sprite sprite, uint32_t index,
                               const char **key, const char **json);

// Returns the handle of a name that has been loaded, without taking a reference, or else the null
// handle.
WISP_API wisp_sprite wisp_find_sprite(const wisp_library *library, const char *name);

// Describes a sprite, or returns null if it is not ready. The result lasts until that sprite is
// next loaded, reloaded, given a setting or unloaded, or the result of a background load of it is
// installed.
WISP_API const wisp_sprite_info *wisp_get_sprite(const wisp_library *library, wisp_sprite sprite);

// Describes one image, or returns null if the sprite is not ready or the index is out of range. The
// result lasts as long as that of wisp_get_sprite.
WISP_API const wisp_image_info *wisp_get_image(const wisp_library *library, wisp_sprite sprite,
                                               uint32_t index);

// Takes one image of a sprite, with its `pixels`, all of which last only for this call. It returns
// false if it wants no more.
typedef bool wisp_image_reader(void *user, uint32_t index, const wisp_image_info *image);

// Calls `read` with each of the sprite's images in order, on this thread. Unless the sprite has
// WISP_LOAD_KEEP_PIXELS, this decodes it again one image at a time, so it suits an animation of any
// length. `read` may make only those calls that take a const library. It is no failure if `read`
// stops early.
WISP_API wisp_status wisp_read_images(const wisp_library *library, wisp_sprite sprite,
                                      wisp_image_reader *read, void *user);

// Describes one region, or returns null if the sprite is not ready or the index is out of range.
// The result lasts as long as that of wisp_get_sprite.
WISP_API const wisp_region_info *wisp_get_region(const wisp_library *library, wisp_sprite sprite,
                                                 uint32_t index);

// Describes one layer, counting from the bottom, or returns null if the sprite is not ready or the
// index is out of range. The result lasts as long as that of wisp_get_sprite.
WISP_API const wisp_layer_info *wisp_get_layer(const wisp_library *library, wisp_sprite sprite,
                                               uint32_t index);

// Describes one sequence. A frame that is out of range gives the first sequence, so this returns
// null only if the sprite is not ready. The result lasts as long as that of wisp_get_sprite.
WISP_API const wisp_sequence_info *wisp_get_sequence(const wisp_library *library,
                                                     wisp_sprite sprite, int32_t frame);

// Sets *frame to the number of the first sequence with exactly that name, or to -1 for a name that
// is unknown or empty.
WISP_API wisp_status wisp_find_sequence(const wisp_library *library, wisp_sprite sprite,
                                        const char *name, int32_t *frame);

// Returns the number of the image that a sequence shows for one view at one step, or -1 if there is
// no such view or step. In a sequence with `mirror`, the views past the halfway one draw their
// image flipped about its origin, or those before it if `mirrors_first_half` is set.
WISP_API int32_t wisp_get_sequence_image(const wisp_library *library, wisp_sprite sprite,
                                         int32_t frame, uint32_t view, uint32_t step);

// Sets *skin to the number of the skin with exactly that name, or to -1.
WISP_API wisp_status wisp_find_skin(const wisp_library *library, wisp_sprite sprite,
                                    const char *name, int32_t *skin);

// Composes a skin now, which would otherwise happen when an entity first uses it. A number that is
// out of range means the first skin. If `skinned` is not null, it gets a handle with which to query
// or draw that skin. That handle needs no unloading, and may go stale when the sprite next changes.
// A skin that has failed returns WISP_ERROR_NOT_LOADED until the sprite changes.
WISP_API wisp_status wisp_load_skin(wisp_library *library, wisp_sprite sprite, int32_t skin,
                                    wisp_sprite *skinned);

// Judges a name by its ending, in any letter case, and reads no file. This is for a host that lists
// or watches folders: wisp_load_sprite goes by a file's content, whatever it is called.
WISP_API wisp_name_kind wisp_classify_name(const char *name);

// Tells a model loader whether to hand a file to wisp. `head` holds the file's first bytes, of
// which 16 are enough, or is null. A file counts if it has the signature of a GIF, PNG, WebP, JPEG,
// .spr or .sp2, or if wisp_classify_name takes it for a sprite or for art that loading would
// explain.
WISP_API bool wisp_takes_file(const char *name, const void *head, size_t size);

// Judges a name by what the host really has, and logs nothing. A sprite is a file of any kind that
// the two other kinds do not cover, a pattern that some file fits, or a folder of numbered frames.
// A collection is a WAD, an archive or a folder of Doom lumps. If nothing has the name, the result
// is WISP_NAME_OTHER. It lists folders and checks that files exist, but decodes nothing.
WISP_API wisp_name_kind wisp_inspect_name(const wisp_library *library, const char *name);

// Tells which sprites some files are parts of, so that a host can show files that have arrived or
// were dropped as one sprite. It calls `found` with the index of each file that is part of a sprite
// of another name: a numbered frame, a Doom lump, a page of an atlas, a frame of an .sp2, a
// replacement image of a .spr, or the settings file of a folder. `sprite` lasts for that call.
// Neither `root`, such as "gfx/", nor a folder outside it is taken for one sprite of frames.
// The call lists each folder once and reads a few of its files, so pass a whole batch together.
// Without the host's list_folder it finds nothing.
WISP_API wisp_status wisp_find_owners(const wisp_library *library, const char *root,
                                      const char *const *files, uint32_t count,
                                      void (*found)(void *user, uint32_t index, const char *sprite),
                                      void *user);

// For a sprite in a collection, such as doom2.wad:TROO, mod.pk3:TROO or FOLDER:TROO, returns the
// part of `name` that follows the colon. The collection is the part before it. Returns null for any
// other name.
WISP_API const char *wisp_inner_name(const char *name);

// Lists the extensions, such as ".png", of the formats that can serve as a plain picture, in the
// order in which to try them when only a stem is known. Returns null past the last one.
WISP_API const char *wisp_picture_extension(uint32_t index);

// Calls `found` with the four letters of each sprite in a Doom WAD, a pk3 or a mod's folder, in
// alphabetical order.
WISP_API wisp_status wisp_list_collection(const wisp_library *library, const char *name,
                                          void (*found)(void *user, const char *inner_name),
                                          void *user);

// The same as wisp_list_collection, under its first name.
WISP_API wisp_status wisp_list_wad(const wisp_library *library, const char *name,
                                   void (*found)(void *user, const char *prefix), void *user);

// Gives the animation a sprite and a frame. It restarts the animation at `time` only if one of them
// has changed, so it is safe to call every frame.
WISP_API void wisp_animate(wisp_animation *animation, wisp_sprite sprite, int32_t frame,
                           double time);

// Fills `rgb` with the 256 colours of the host's gfx/palette.lmp, or with Quake's standard ones if
// there is no such file.
WISP_API void wisp_read_palette(const wisp_library *library, uint8_t rgb[768]);

// Returns the word that settings files use for a blend mode, such as "additive".
WISP_API const char *wisp_blend_name(wisp_blend blend);

// Returns the word that settings files use for an orientation, such as "parallelUpright".
WISP_API const char *wisp_orientation_name(wisp_orientation orientation);

// Returns the word that settings files use for a filter, such as "nearest".
WISP_API const char *wisp_filter_name(wisp_filter filter);

// Returns the word that settings files use for a phase, such as "random".
WISP_API const char *wisp_phase_name(wisp_phase phase);

// Returns the word that settings files use for a direction, such as "pingpong".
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
