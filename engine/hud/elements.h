// The 2D elements that `draw` has put on the screen. They outlast the map.
#ifndef ENGINE_HUD_ELEMENTS_H
#define ENGINE_HUD_ELEMENTS_H

#include "engine/base/index_list.h"
#include "engine/hud/overlay.h"

#include <wisp/hud.h>

typedef struct ElementKeys {
    const char *frame;  // a name or a number; may be null
    const char *region; // null for the whole image
    int32_t view;
    double speed;
    wisp_clock clock;
    bool is_paused, is_overlay;
} ElementKeys;

typedef struct HudElement {
    Hash name; // the name_key of its name
    wisp_sprite sprite;
    ElementKeys keys; // owns its strings
    wisp_playback playback;
    wisp_element placement;
} HudElement;

// A zeroed struct with the library and the hud set is an empty list.
typedef struct Elements {
    const wisp_library *library;
    wisp_hud *hud;
    ARRAY(HudElement) list; // in the order of drawing, with gaps that are all zero
    Index by_name, by_sprite;
    size_t gaps;
    float virtual_width, virtual_height; // 0 for the window's pixels
    bool has_integer_scale;
} Elements;

// Adds an element, or replaces the one of that name and keeps its place in the drawing order. The
// old playback goes on if the sprite, frame and clock are the same. `entity` gives the sprite,
// frame, origin, scale, tint and alpha. An unknown frame or region is logged, and changes nothing.
bool elements_set(Elements *elements, const char *name, const wisp_entity *entity,
                  ElementKeys keys);
// Works as entities_replace_sprite does. An element whose sprite or frame changes restarts.
void elements_replace_sprite(Elements *elements, wisp_sprite old, wisp_sprite sprite);
// Returns false if no element has that name.
bool elements_remove(Elements *elements, const char *name);
void elements_clear(Elements *elements);
void elements_free(Elements *elements);

// Adds the elements whose `overlay` key equals `is_overlay`.
void elements_draw(const Elements *elements, Overlay *overlay, bool is_overlay);

#endif
