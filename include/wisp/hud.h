// Animated sprites on the screen. A playback is a clock of its own over a sprite's images; each
// frame the host turns the ones it shows into pictures for wisp_draw_2d. None of this needs OpenGL.
#ifndef WISP_HUD_H
#define WISP_HUD_H

#include <wisp/renderer.h>

// A set of playbacks, and the two clocks that they run on.
typedef struct wisp_hud wisp_hud;

// Zero is null. A handle goes stale when its playback is destroyed, and is safe to pass after that:
// calls then give WISP_ERROR_NOT_LOADED.
typedef struct wisp_playback {
    uint32_t id;
} wisp_playback;

typedef enum wisp_clock {
    WISP_CLOCK_GAME = 0, // stops while the game is paused
    WISP_CLOCK_REAL = 1,
} wisp_clock;

typedef struct wisp_playback_info {
    wisp_sprite sprite;
    wisp_clock clock;
    int32_t frame; // the number of the sequence that plays
    uint32_t view; // the rotation that shows
    double speed;
    bool paused;
    bool finished;   // an endless sequence never is, and a still is at once
    double position; // seconds into the sequence, as it would play at speed 1
    double duration; // seconds with repeats, at this speed: INFINITY when endless, 0 for a still
    uint32_t image;  // that shows now
    int32_t width, height; // of that image, in its own pixels
} wisp_playback_info;

// How a host's coordinates lie in the viewport. Make one with wisp_fit_screen.
typedef struct wisp_screen {
    float width, height; // of the safe area, which always shows
    float scale;         // pixels for each unit
    // The units that show beyond the safe area on each side, so the viewport's top left corner is
    // at (-margin_x, -margin_y).
    float margin_x, margin_y;
    uint32_t reserved[3];
} wisp_screen;

// One draw of a playback. Start from wisp_make_element().
typedef struct wisp_element {
    float x, y;         // of the untrimmed image's top left corner, or the region's
    float scale;        // times the sprite's own
    const char *region; // null for the whole image
    float tint[3];
    float alpha;
    uint32_t reserved[8];
} wisp_element;

// The library must outlive it. Both clocks start at 0.
WISP_API wisp_status wisp_create_hud(const wisp_library *library, wisp_hud **hud);
WISP_API void wisp_destroy_hud(wisp_hud *hud);

// Call it once a frame, before the other calls, with both clocks' readings in seconds.
WISP_API void wisp_set_hud_time(wisp_hud *hud, double game_time, double real_time);
// For a new map: the game clock now reads `game_time`, and every playback keeps its position.
WISP_API void wisp_restart_hud_clock(wisp_hud *hud, double game_time);

// It starts now, on the first sequence. It does not keep the sprite loaded.
WISP_API wisp_status wisp_create_playback(wisp_hud *hud, wisp_sprite sprite, wisp_clock clock,
                                          wisp_playback *playback);
WISP_API void wisp_destroy_playback(wisp_hud *hud, wisp_playback playback);

// These start a sequence over, by number or by name, and end any pause.
// An unknown one is logged, and gives WISP_ERROR_ARGUMENT.
// A sprite that is not ready yet gives WISP_ERROR_NOT_LOADED.
WISP_API wisp_status wisp_play(wisp_hud *hud, wisp_playback playback, int32_t frame);
WISP_API wisp_status wisp_play_named(wisp_hud *hud, wisp_playback playback, const char *name);

// These keep the position. The speed is a factor of 0 or more, and the view wraps.
WISP_API wisp_status wisp_pause_playback(wisp_hud *hud, wisp_playback playback, bool paused);
WISP_API wisp_status wisp_set_playback_speed(wisp_hud *hud, wisp_playback playback, double speed);
WISP_API wisp_status wisp_set_playback_view(wisp_hud *hud, wisp_playback playback, int32_t view);

// Null if the handle is stale or the sprite is not loaded. It lasts until the next call on the hud.
WISP_API const wisp_playback_info *wisp_get_playback(wisp_hud *hud, wisp_playback playback);

// Scales a virtual screen to fit the viewport, and centres it. With `whole_multiples` the scale is
// a whole number, unless even 1 is too large. A virtual size of 0 gives the viewport's own pixels.
WISP_API wisp_screen wisp_fit_screen(int32_t viewport_width, int32_t viewport_height,
                                     float virtual_width, float virtual_height,
                                     bool whole_multiples);

// At that place in the screen's units, with scale, tint and alpha 1.
WISP_API wisp_element wisp_make_element(float x, float y);

// What the playback shows now, placed by the element. A null screen means pixels. An unknown region
// is logged once, with the known ones. On any failure the picture is still safe to draw: it shows
// the placeholder for a sprite that failed to load, and otherwise nothing.
WISP_API wisp_status wisp_make_picture(wisp_hud *hud, wisp_playback playback,
                                       const wisp_screen *screen, const wisp_element *element,
                                       wisp_picture *picture);

#endif
