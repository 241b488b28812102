// The 2D elements that `draw` has put on the screen. They outlast the map.
#ifndef ENGINE_HUD_ELEMENTS_H
#define ENGINE_HUD_ELEMENTS_H

#include "engine/base/index_list.h"
#include "engine/view/overlay.h"

#include <wisp/hud.h>

typedef struct ElementKeys {
    const char *frame;  // a name or a number; may be null
    const char *region; // null for the whole image
    int32_t view;
    double speed;
    wisp_clock clock;
    bool is_paused, is_overlay;
} ElementKeys;

typedef struct Element {
    Hash name; // its key
    wisp_sprite sprite;
    ElementKeys keys; // owns its strings
    wisp_playback playback;
    wisp_element look;
} Element;

// Zero, with the library and the hud set, is an empty one.
typedef struct Elements {
    const wisp_library *library;
    wisp_hud *hud;
    ARRAY(Element) list; // in the order of drawing, with gaps that are all zero
    Index by_name, by_sprite;
    size_t gaps;
    float virtual_width, virtual_height; // 0 for the window's pixels
    bool scales_by_wholes;
} Elements;

// Adds it, or replaces the one of that name in its place; that one's playback goes on if the
// sprite, frame and clock are the same. Of `entity` it takes the sprite, frame, origin, scale, tint
// and alpha. False, with the cause logged and nothing changed, for an unknown frame or region.
bool elements_set(Elements *elements, const char *name, const wisp_entity *entity,
                  ElementKeys keys);
// As entities_replace_sprite does. One that comes to another sprite or frame starts anew.
void elements_replace_sprite(Elements *elements, wisp_sprite old, wisp_sprite sprite);
// False if there is none of that name.
bool elements_remove(Elements *elements, const char *name);
void elements_clear(Elements *elements);
void elements_free(Elements *elements);

// Those of one layer.
void elements_draw(const Elements *elements, Overlay *overlay, bool is_overlay);

#endif
