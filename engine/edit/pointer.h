// The state of the mouse, while it is free to point at things.
#ifndef ENGINE_EDIT_POINTER_H
#define ENGINE_EDIT_POINTER_H

#include "engine/level/entities.h"

typedef enum PointerEventKind {
    POINTER_MOVE,
    POINTER_PRESS, // of the left button, as the right one always turns the camera
    POINTER_RELEASE,
    POINTER_WHEEL,
} PointerEventKind;

typedef struct PointerEvent {
    PointerEventKind kind;
    vec2s position;  // in the framebuffer's pixels, from the top left
    int32_t notches; // of the wheel; positive is away from the user
    bool has_shift, has_control;
} PointerEvent;

// A press on a sprite, which becomes a drag once the pointer has moved far enough.
typedef struct Drag {
    EntityId entity; // 0 unless the button went down on a sprite
    vec2s last;      // where it went down, and then where the entity last followed it to
    vec2s offset;    // in pixels, from the pointer to the point that follows the map's surfaces
    bool is_moving, lifts, copies;
} Drag;

typedef struct Pointer {
    bool is_free; // the mouse points, and does not turn the camera or shoot
    vec2s position;
    Drag drag;
    double wheel_time;     // Log.time at the last notch
    EntityId wheel_entity; // the one that it changed
} Pointer;

#endif
