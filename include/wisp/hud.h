// Animated sprites on the screen. A playback plays one sprite's animation with its own position and
// speed. Each frame, the host turns the playbacks that it shows into pictures for wisp_draw_2d.
// Nothing in this header needs OpenGL.
#ifndef WISP_HUD_H
#define WISP_HUD_H

#include <wisp/renderer.h>

// A set of playbacks, and the two clocks that they run on.
typedef struct wisp_hud wisp_hud;

// The handle of a playback. Zero is null. A handle becomes stale when its playback is destroyed. It
// is still safe to pass then, and calls return WISP_ERROR_NOT_LOADED.
typedef struct wisp_playback {
    uint32_t id;
} wisp_playback;

// The clock that a playback runs on. The host sets both with wisp_set_hud_time.
typedef enum wisp_clock {
    WISP_CLOCK_GAME = 0, // stops while the game is paused
    WISP_CLOCK_REAL = 1,
} wisp_clock;

// The state of a playback, from wisp_get_playback.
typedef struct wisp_playback_info {
    wisp_sprite sprite;
    wisp_clock clock;
    int32_t frame; // the number of the sequence that plays
    uint32_t view; // the rotation that shows
    double speed;
    bool paused;
    bool finished;   // never true for an endless sequence, and always true for a still
    double position; // seconds into the sequence, as it would play at speed 1
    double duration; // seconds with repeats, at this speed: INFINITY when endless, 0 for a still
    uint32_t image;  // the number of the image that shows now
    int32_t width, height; // the size of that image, in its own pixels
} wisp_playback_info;

// A virtual screen, which maps the host's 2D units to the viewport's pixels. Make one with
// wisp_fit_screen.
typedef struct wisp_screen {
    float width, height; // the size of the safe area, which is always visible
    float scale;         // pixels for each unit
    // How many units are visible beyond the safe area on each side. The viewport's top left corner
    // is at (-margin_x, -margin_y).
    float margin_x, margin_y;
    uint32_t reserved[3];
} wisp_screen;

// Where and how to draw a playback. Start from wisp_make_element().
typedef struct wisp_element {
    float x, y;         // the top left corner of the untrimmed image, or of the region
    float scale;        // multiplies the sprite's scale
    const char *region; // the name of a region, or null for the whole image
    float tint[3];
    float alpha;
    uint32_t reserved[8];
} wisp_element;

// Creates a hud with no playbacks and both clocks at 0. The library must outlive it.
WISP_API wisp_status wisp_create_hud(const wisp_library *library, wisp_hud **hud);
// Frees the hud and all of its playbacks. The hud may be null.
WISP_API void wisp_destroy_hud(wisp_hud *hud);

// Sets both clocks, in seconds. Call it once a frame, before the other calls on the hud.
WISP_API void wisp_set_hud_time(wisp_hud *hud, double game_time, double real_time);
// Sets the game clock to `game_time` without moving any playback. Call it when a new map resets the
// game's time.
WISP_API void wisp_restart_hud_clock(wisp_hud *hud, double game_time);

// Creates a playback that starts the sprite's first sequence now. It does not keep the sprite
// loaded.
WISP_API wisp_status wisp_create_playback(wisp_hud *hud, wisp_sprite sprite, wisp_clock clock,
                                          wisp_playback *playback);
// Destroys a playback. A null or stale handle is ignored.
WISP_API void wisp_destroy_playback(wisp_hud *hud, wisp_playback playback);

// Plays the sequence with this number from its start, and ends any pause. An unknown number is
// logged and gives WISP_ERROR_ARGUMENT. A sprite that is not ready yet gives WISP_ERROR_NOT_LOADED.
WISP_API wisp_status wisp_play(wisp_hud *hud, wisp_playback playback, int32_t frame);
// Does the same as wisp_play for the sequence with this name.
WISP_API wisp_status wisp_play_named(wisp_hud *hud, wisp_playback playback, const char *name);

// Pauses or resumes the playback at its current position.
WISP_API wisp_status wisp_pause_playback(wisp_hud *hud, wisp_playback playback, bool paused);
// Sets the speed, as a factor of 0 or more, and keeps the current position.
WISP_API wisp_status wisp_set_playback_speed(wisp_hud *hud, wisp_playback playback, double speed);
// Selects which rotation shows, and keeps the current position. The number wraps around.
WISP_API wisp_status wisp_set_playback_view(wisp_hud *hud, wisp_playback playback, int32_t view);

// Returns the playback's state, or null if the handle is stale or the sprite is not loaded. The
// pointer lasts until the next call on the hud.
WISP_API const wisp_playback_info *wisp_get_playback(wisp_hud *hud, wisp_playback playback);

// Scales a virtual screen to fit the viewport, and centres it. With `whole_multiples` the scale is
// a whole number, unless even 1 is too large. A virtual size of 0 gives the viewport's own pixels.
WISP_API wisp_screen wisp_fit_screen(int32_t viewport_width, int32_t viewport_height,
                                     float virtual_width, float virtual_height,
                                     bool whole_multiples);

// Returns an element at that position in the screen's units, with a scale, tint and alpha of 1.
WISP_API wisp_element wisp_make_element(float x, float y);

// Fills in a picture of what the playback shows now, placed by the element. With a null screen the
// element's units are pixels. An unknown region is logged once, with the names of the known ones.
// After any failure the picture is still safe to draw: it shows the placeholder for a sprite that
// failed to load, and otherwise nothing.
WISP_API wisp_status wisp_make_picture(wisp_hud *hud, wisp_playback playback,
                                       const wisp_screen *screen, const wisp_element *element,
                                       wisp_picture *picture);

#endif
